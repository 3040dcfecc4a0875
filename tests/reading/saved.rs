//! Cross tables and frequencies as pandas, R and databases save them.

use latentable::data::LeftOut;
use serde_json::json;

use crate::support::*;

/// Bars stand for the tabs of a clipboard.
#[track_caller]
fn assert_reads_as(text: &str, rows: &str, columns: &str, cells: &[u32]) {
    let text = text.replace('|', "\t");
    let table = counts(&text);
    assert_eq!((table.rows.labels.join(","), table.columns.labels.join(",")), (rows.into(), columns.into()), "{text}");
    assert_eq!((table.counts, doubts(&text)), (cells.iter().copied().map(f64::from).collect(), vec![]), "{text}");
}

#[test]
fn several_levels_of_columns_become_one_label() {
    let columns = "no - 1,no - 2,yes - 1,yes - 2";
    for text in [
        "smoker,no,no,yes,yes\nsize,1,2,1,2\nsex,,,,\nf,10,12,3,4\nm,11,14,7,8",
        "smoker|no||yes|\nsize|1|2|1|2\nsex||||\nf|10|12|3|4\nm|11|14|7|8",
        "smoker,no,no,yes,yes,All\nsize,1,2,1,2,\nsex,,,,,\nf,10,12,3,4,29\nm,11,14,7,8,40\nAll,21,26,10,12,69",
        ",smoker,no,,yes,\n,size,1,2,1,2\nsex,,,,,\nf,,10,12,3,4\nm,,11,14,7,8",
    ] {
        assert_reads_as(text, "f,m", columns, &[10, 12, 3, 4, 11, 14, 7, 8]);
        assert_eq!(counts(&text.replace('|', "\t")).columns.name.as_deref(), Some("smoker - size"));
    }
    let both = "smoker,,no,no,yes,yes\nsize,,1,2,1,2\nsex,class,,,,\nf,1,10,12,3,4\nf,2,9,8,7,6\nm,1,11,14,7,8";
    assert_reads_as(both, "f - 1,f - 2,m - 1", columns, &[10, 12, 3, 4, 9, 8, 7, 6, 11, 14, 7, 8]);
    assert_eq!(as_counts(read_with(both, json!({"headerRows": 3}))), counts(both));
    assert_eq!(try_read(both).unwrap().layout.header_rows, 3);
}

#[test]
fn the_counted_column_of_a_pivot_table_is_no_level() {
    for text in [",id,id\nclass,1,2\nsex,,\nf,30,20\nm,15,25", "|id|\nclass|1|2\nsex||\nf|30|20\nm|15|25"] {
        assert_reads_as(text, "f,m", "1,2", &[30, 20, 15, 25]);
    }
}

#[test]
fn the_sizes_of_groups_are_counts() {
    assert_reads_as("sex|class|0\nf|1|30\n|2|20\nm|1|15\n|2|25", "f,m", "1,2", &[30, 20, 15, 25]);
    assert_eq!(doubts("sex,smokes,value\nf,no,20\nf,yes,12\nf,NA,3\nm,no,15\nm,yes,25\nm,NA,4"), ["countColumn"]);
    assert_eq!(doubts("sex,class,len\nf,1,30\nm,2,25\nf,2,20\nm,1,15"), ["countColumn"]);
}

#[test]
fn a_heading_under_a_total_is_no_row_of_names() {
    let table = counts(",a,b,c\nTotal,45,45,45\nSex,,,\nf,30,20,5\nm,15,25,40");
    assert_eq!((table.columns.labels.join(""), table.counts.iter().sum()), ("abc".into(), 135.0));
}

#[test]
fn nested_labels_may_be_numbers() {
    let cells = [10, 120, 20, 80, 80, 45, 90, 17];
    for (text, rows) in [
        ("sex,class,no,yes\nf,1,10,120\nf,2,20,80\nm,1,80,45\nm,2,90,17", "f - 1,f - 2,m - 1,m - 2"),
        ("sex,class,no,yes\nf,1.0,10,120\nf,2.0,20,80\nm,1.0,80,45\nm,2.0,90,17", "f - 1.0,f - 2.0,m - 1.0,m - 2.0"),
        ("class|sex|no|yes\n1|f|10|120\n|m|20|80\n2|f|80|45\n|m|90|17", "1 - f,1 - m,2 - f,2 - m"),
        (
            "year,class,no,yes,All\n2019,1,10,120,130\n2019,2,20,80,100\n2020,1,80,45,125\n2020,2,90,17,107\nAll,,200,262,462",
            "2019 - 1,2019 - 2,2020 - 1,2020 - 2",
        ),
    ] {
        assert_reads_as(text, rows, "no,yes", &cells);
    }
    assert_eq!(doubts("site,year,owls,mice\na,1,10,120\na,2,20,80\nb,1,80,45\nb,2,90,17"), ["shapeGuessed"]);
    let trials = table("subject,trial,time,errors", 12, |row| format!("{},{},{},{row}", row / 3, row % 3, 400 + row));
    assert_eq!(records(&trials).cases(), 12.0);
    let visits =
        |rows| table("mouse,day,size,glucose", rows, |row| format!("{},{},{},NA", row / 4, row % 4 * 7, 70 + row));
    assert_eq!((records(&visits(200)).cases(), doubts(&visits(200))), (200.0, vec![]));
    assert_eq!(records("month,day,low,high\n1,1,31,45\n1,2,29,41\n2,1,35,52\n2,2,33,48").cases(), 4.0);
}

#[test]
fn the_row_numbers_of_a_data_frame_are_no_labels() {
    assert_reads_as("\"\",sex,no,yes\n1,f,30,20\n2,m,15,25", "f,m", "no,yes", &[30, 20, 15, 25]);
    assert_reads_as(",sex,0,1\n0,f,30,20\n1,m,15,25", "f,m", "0,1", &[30, 20, 15, 25]);
    let nested = ",cyl,sex,no,yes\n0,4,f,30,20\n1,4,m,15,25\n2,8,f,7,9\n3,8,m,12,11";
    assert_reads_as(nested, "4 - f,4 - m,8 - f,8 - m", "no,yes", &[30, 20, 15, 25, 7, 9, 12, 11]);
    assert_eq!(doubts(",town,shops,schools\n1,Ely,30,12\n2,Rye,15,25"), ["shapeGuessed"]);
    for text in [",a,b,c\n1,30,20,5\n2,31,25,9", ",a,b,c\n1,10,20,15\n2,20,25,19\n3,30,14,12"] {
        assert_eq!(counts(text).columns.labels, ["a", "b", "c"]);
    }
    assert_eq!(doubts("No,Yes\n30,20\n15,25\n40,12\n17,19\n22,31"), ["shapeGuessed"]);
}

#[test]
fn sums_among_frequencies_are_left_out() {
    let cells = "f,no,20\nf,yes,10\nm,no,15\nm,yes,25";
    for sums in [
        "f,NULL,30\nm,NULL,40\nNULL,NULL,70",
        "f,,30\nm,,40\n,no,35\n,yes,35\n,,70",
        "f,All,30\nm,All,40\nAll,no,35\nAll,yes,35\nAll,All,70",
        "All adults,no,35\nAll adults,yes,35",
        "Total,-,70",
    ] {
        let text = format!("sex,smokes,n\n{cells}\n{sums}");
        let found = records(&text);
        assert_eq!((found.cases(), doubts(&text)), (70.0, vec![]), "{text}");
        assert_eq!(found.variable("sex").unwrap().summary.levels, [("f".into(), 30.0), ("m".into(), 40.0)], "{text}");
        assert!(as_records(choose(&text, "totals")).cases() > 70.0);
    }
    let partial = format!("sex,smokes,n\n{cells}\nTotal,no,50\nTotal,yes,60");
    assert_eq!((records(&partial).cases(), doubts(&partial)), (70.0, vec!["totals"]));
    let rounded = format!("sex,smokes,n\n{cells}\nAll,no,35\nAll,yes,35.4");
    assert_eq!((records(&rounded).left_out(5), doubts(&rounded)), (Some(LeftOut::Total), vec!["totals"]));
}

#[test]
fn answers_and_blanks_that_are_no_sums_stay() {
    assert_eq!(records("sex,reads,n\nf,Some,20\nf,None,10\nf,All,30\nm,Some,15\nm,None,25\nm,All,4").cases(), 104.0);
    assert_eq!(records("sex,smokes,n\nf,no,20\nf,yes,10\nf,NA,30\nm,no,15\nm,yes,25\nm,NA,2").cases(), 102.0);
    assert_eq!(doubts("device,n\nPhone,50\nTablet,20\nLaptop,30\nAll of the above,100"), ["totals"]);
    assert_eq!(doubts("pet,n\ncat,1\ndog,2\nNA,3"), ["totals"]);
}

#[test]
fn sections_under_two_rows_of_headers_stay_sections() {
    let table = counts(
        ",f,,m,\n,Yes,No,Yes,No\nEast,,,,\nYoung,10,20,12,22\nOld,5,6,7,8\nWest,,,,\nYoung,1,2,3,4\nOld,9,8,7,6",
    );
    assert_eq!(table.rows.labels, ["East - Young", "East - Old", "West - Young", "West - Old"]);
}

#[test]
fn a_pivot_table_with_repeated_labels_loses_its_subtotals() {
    let text = "area,sex,Count\nN,f,30\nN,m,20\nN Total,,50\nS,f,15\nS,m,25\nS Total,,40\nGrand Total,,90";
    assert_reads_as(text, "N,S", "f,m", &[30, 20, 15, 25]);
}

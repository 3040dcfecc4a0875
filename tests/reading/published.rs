//! Cross tables as statistics programs and survey reports lay them out, with more in them than counts.

use latentable::data::ReadError;
use serde_json::json;

use crate::support::*;

/// Bars stand for the tabs of a clipboard.
fn pasted(text: &str) -> String {
    text.replace('|', "\t")
}

#[track_caller]
fn assert_is_the_table(text: &str) {
    let (text, table) = (pasted(text), counts(&pasted(text)));
    assert_eq!((table.counts, doubts(&text)), (vec![30.0, 20.0, 15.0, 25.0], vec![]), "{text}");
    assert_eq!((table.rows.labels.join(" "), table.columns.labels.join(" ")), ("f m".into(), "a b".into()), "{text}");
}

#[test]
fn rows_of_statistics_are_left_out() {
    for text in [
        "|||q||Total\n|||a|b|\nsex|f|Count|30|20|50\n||Expected Count|25.0|25.0|50.0\n||% within sex|60.0%|40.0%|100.0%\n||Adjusted Residual|2.1|-2.1|\n\
         |m|Count|15|25|40\n||Expected Count|20.0|20.0|40.0\n||% within sex|37.5%|62.5%|100.0%\n||Adjusted Residual|-2.1|2.1|\nTotal||Count|45|45|90",
        "sex||a|b|Total\nf|Observed|30|20|50\n|Expected|25|25|50\nm|Observed|15|25|40\n|Expected|20|20|40",
        "||合計|a|b\n全体|%|100.0|50.0|50.0\n|度数|90|45|45\nf|%|100.0|60.0|40.0\n|度数|50|30|20\nm|%|100.0|37.5|62.5\n|度数|40|15|25",
        "|調査数|a|b\nf|50|30|20\n|100.0|60.0|40.0\nm|40|15|25\n|100.0|37.5|62.5",
        "|全体|a|b\nf|50|30|20\n|1|0.6|0.4\nm|40|15|25\n|1|0.375|0.625",
        "|a|b\nf|30|20\n|60|40\nm|15|25\n|38|62",
        "|Total|a|b\nBase|90|45|45\nf|50|30|20\n|56%|67%|44%\nm|40|15|25\n|44%|33%|56%",
    ] {
        assert_is_the_table(text);
    }
}

#[test]
fn columns_of_statistics_are_left_out() {
    for text in [
        "|a||b||Total|Weighted Average\nf|60.00%|30|40.00%|20|50|1.4\nm|37.50%|15|62.50%|25|40|1.63",
        "|a||b|\nf|30|0.6|20|0.4\nm|15|0.375|25|0.625",
        "||q||||Total|\n||a||b|||\n||N|%|N|%|N|%\nsex|f|30|66.7%|20|44.4%|50|55.6%\n|m|15|33.3%|25|55.6%|40|44.4%\nTotal||45|100.0%|45|100.0%|90|100.0%",
        "|Column Labels|||\n|a||b|\nRow Labels|Count of ID|Average of Age|Count of ID|Average of Age\nf|30|41|20|38\nm|15|44|25|36",
        "q|a|b|Grand Total\nsex|ID (Count All)||\nf|30|20|50\nm|15|25|40\nGrand Total|45|45|90",
        "|a|b|Mean\nf|30|20|1.40\nm|15|25|1.63",
        "|a|b|sum of age\nf|30|20|1204.5\nm|15|25|988.5",
        "|n|a|b\n全体|(90)|45|45\nf|(50)|30|20\nm|(40)|15|25",
    ] {
        assert_is_the_table(text);
    }
    let with_mean = pasted("|a|b|Mean\nf|30|20|1.40\nm|15|25|1.63");
    assert_eq!(as_counts(choose(&with_mean, "statisticsIgnored")).counts.len(), 6);
    let coded = counts(
        "時間軸 コード,時間軸,地域 コード,地域,総数,男,女\n2020,今年,00,全国,90,45,45\n2020,今年,01,北,50,30,20\n2020,今年,02,南,40,15,25",
    );
    assert_eq!(coded.counts, [30.0, 20.0, 15.0, 25.0]);
}

#[test]
fn answers_and_measurements_that_are_named_like_statistics_stay() {
    for (text, cells) in
        [("|n|Poor|Average|Good\nf|60|30|20|10\nm|80|15|25|40", 6), ("|Worse|Expected|Better\nf|3|20|9\nm|15|25|4", 6)]
    {
        assert_eq!((counts(&pasted(text)).counts.len(), doubts(&pasted(text))), (cells, vec![]), "{text}");
    }
    assert_eq!(counts(",N,S,E\nx,30,20,5\ny,35,25,9").columns.labels, ["N", "S", "E"]);
    assert_eq!(counts(",a,b\nTV,10,5\nInternet,10,5\nRadio,3,4").rows.labels.len(), 3);
    let towns =
        table("town,people,shops,rate", 40, |row| format!("t{row},{},{},{}.5", 900 + 7 * row, 20 + row, row % 9));
    assert_eq!((records(&towns).variables().len(), doubts(&towns)), (4, vec![]));
}

#[test]
fn percentages_with_their_base_become_counts() {
    for text in [
        "|n|a|b\n全体|90|50.0|50.0\nf|50|60.0|40.0\nm|40|37.5|62.5",
        "|a|b|N\nf|60%|40%|50\nm|38%|62%|40",
        "|n|a|b\nf|50|0.6|0.4\nm|40|0.375|0.625",
        "|a|b\nBase|45|45\nf|66.7%|44.4%\nm|33.3%|55.6%",
        "|該当者数|a|b\n|人|%|%\nf|50|60.0|40.0\nm|40|37.5|62.5",
    ] {
        assert_is_the_table(text);
    }
    let rounded = pasted("|n|a|b\nf|600|67|33\nm|800|19|81");
    assert_eq!(
        (counts(&rounded).counts, doubts(&rounded)),
        (vec![402.0, 198.0, 152.0, 648.0], vec!["countsFromShares"])
    );
    // Several answers each: the percentages add up to no whole.
    assert!(matches!(try_read(&pasted("|n|a|b\nf|50|80%|70%\nm|40|50%|90%")), Err(ReadError::Percentages(_))));
    assert_eq!(counts(",n,a,b\nf,100,60,40\nm,100,38,62").counts, [60.0, 40.0, 38.0, 62.0]);
}

#[test]
fn subtotals_go_wherever_they_stand() {
    let cases = [
        (
            "|n|a|b\n全体|180|98|82\n男性 計|90|45|45\n男性20代|50|30|20\n男性30代|40|15|25\n女性 計|90|53|37\n女性20代|40|22|18\n女性30代|50|31|19",
            180.0,
        ),
        ("|全体|満足|やや満足|やや不満|不満|満足・計|不満・計\nf|90|30|31|19|10|61|29\nm|110|15|35|30|30|50|60", 200.0),
        ("|good|fair|poor|NET: not poor\nf|30|20|10|50\nm|15|25|40|40", 140.0),
        ("地域|男|女\n全国|1,020|1,080\n北|480|520\n中|290|310\n南|250|250", 2100.0),
        ("年齢|男|女\n総数|730|770\n0～14歳|250|250\n15歳以上|480|520\n（再掲）75歳以上|130|170", 1500.0),
        (
            "Count of ID||q||\nSex|Age|a|b|Grand Total\nf||45|45|90\n|18-39|30|20|50\n|40+|15|25|40\nm||53|37|90\n|18-39|22|18|40\n|40+|31|19|50\nGrand Total||98|82|180",
            180.0,
        ),
        ("Q1|title||\n|単一回答|n|%\n|全体|140|100.0\n1|満足|70|50.0\n2|普通|28|20.0\n3|不満|42|30.0", 140.0),
        (
            "Row Labels|Count of Brand|Count of Brand2\nx|70|50.00%\ny|28|20.00%\nz|42|30.00%\nGrand Total|140|100.00%",
            140.0,
        ),
        ("Opinion|Frequency|Percent|Cumulative Frequency\nx|70|50.00|70\ny|28|20.00|98\nz|42|30.00|140", 140.0),
        ("sex,b,1,2,3\nF,0,9,13,12\nF,1,10,14,15\nM,0,11,10,13\nM,1,9,18,11", 145.0),
    ];
    for (text, cases) in cases.map(|(text, cases)| (pasted(text), cases)) {
        assert_eq!((try_read(&text).unwrap().cases(), doubts(&text)), (cases, vec![]), "{text}");
    }
}

#[test]
fn cases_that_are_counted_twice_are_asked_about() {
    for text in [
        "||n|a|b\n全体||90|45|45\n性別|f|50|30|20\n|m|40|15|25\n年代|20代|30|10|20\n|30代|60|35|25",
        "|n|a|b\n全体|90|45|45\nf|50|30|20\nm|40|15|25\n20代|30|10|20\n30代|60|35|25",
        "|Total|Sex||Age|\n||f|m|young|old\nx|50|30|20|10|40\ny|40|15|25|22|18",
    ] {
        assert_eq!(doubts(&pasted(text)), ["repeatedCases"], "{text}");
        assert_eq!(as_counts(choose(&pasted(text), "repeatedCases")).counts, [30.0, 20.0, 15.0, 25.0], "{text}");
    }
    let several = pasted("|n|LINE|X|Instagram\nf|60|50|35|20\nm|80|70|30|50");
    assert_eq!((counts(&several).columns.labels.len(), doubts(&several)), (3, vec!["totalsDiffer"]));
    assert_eq!(as_counts(read_with(&several, json!({ "totals": false }))).columns.labels.len(), 4);
}

#[test]
fn a_row_of_means_under_records_is_no_case() {
    let text = table("id,sex,q", 30, |row| format!("{},{},{}", row + 1, ["f", "m"][row % 2], row % 5));
    assert_eq!(records(&format!("{text}Average,,2.0\n")).len(), 30);
}

#[test]
fn a_name_alone_takes_no_level_away() {
    for name in [
        "Answered",
        "Skipped",
        "Residual disease",
        "Cumulative trauma",
        "累積警告",
        "Under 10 %",
        "Percentage",
        "PCT",
        "N",
        "設計",
    ] {
        let text = format!(",a,b\nx,7,4\n{name},30,21\ny,15,25\nz,5,3");
        assert_eq!((counts(&text).rows.labels[1].as_str(), doubts(&text)), (name, vec![]));
    }
    assert_eq!(counts(",x\n営業,20\n設計,12\n総務,7\n経理,5").rows.labels.len(), 4);
    assert_eq!(counts(",P,N,Total\nx,30,20,50\ny,15,25,40").columns.labels, ["P", "N"]);
    assert_eq!(counts(",Poor,Average,Good\nx,30,20.5,5\ny,15,25,4").columns.labels.len(), 3);
    for text in [
        ",Drug n (%),Placebo n (%),Total\nx,30 (60),20 (40),50\ny,15 (38),25 (62),40",
        ",a,b\n\"Male, n (%)\",30 (60),20 (40)\n\"Female, n (%)\",15 (38),25 (62)\nTotal,45,45",
    ] {
        assert_eq!(counts(text).counts, [30.0, 20.0, 15.0, 25.0], "{text}");
    }
    let rated = table("rating,age", 20, |row| format!("{},{}", ["Good", "Poor"][row % 2], 20 + row));
    assert_eq!(records(&format!("{rated}Average,44\n")).len(), 21);
}

#[test]
fn records_whose_first_row_adds_up_by_chance_stay_records() {
    let text = table("member,q1,q2\nN,3,3\nY,1,2\nY,2,1", 40, |row| {
        format!("{},{},{}", ["Y", "N"][row % 2], row % 5, row % 3)
    });
    assert_eq!(records(&text).len(), 43);
}

#[test]
fn whole_numbers_that_add_up_to_100_are_percentages_only_if_the_user_agrees() {
    let several = ",n,a,b,c\nf,60,45,40,15\nm,80,50,30,20";
    assert_eq!(doubts(several), ["countsFromShares"]);
    assert_eq!(as_counts(choose(several, "countsFromShares")).counts[..3], [45.0, 40.0, 15.0]);
    assert_eq!(doubts(",a,b,Total\nx,30,70,110\ny,45,55,100"), ["totalsDiffer"]);
    let listed = records("Answer,Frequency,Percent\nYes,20,40\nNo,30,60");
    assert_eq!((listed.cases(), listed.proposed_items().0), (50.0, vec!["Answer".into()]));
}

#[test]
fn a_first_row_that_is_the_sum_of_the_others_is_asked_about() {
    let text = ",a,b\nBritain,102,108\nEngland,48,52\nScotland,29,31\nWales,25,25";
    assert_eq!((counts(text).rows.labels.len(), doubts(text)), (3, vec!["totals"]));
    assert_eq!(as_counts(choose(text, "totals")).rows.labels.len(), 4);
}

#[test]
fn flags_of_significance_are_ignored() {
    for text in [
        "|||q||Total\n|||a|b|\nsex|f|Count|30a|20b|50\n||% within sex|60.0%|40.0%|100.0%\n|m|Count|15a|25a, b|40\n\
         ||% within sex|37.5%|62.5%|100.0%\nTotal||Count|45|45|90",
        "|a|b\nf|30*|20\nm|15|25**\n* p < .05",
        "|a|b\nf|30▲|20▽\nm|15▽|25▲",
        "sex|a|b\nf|30*|20*\nm|15|25",
        "|a|b\nf|30 B|20\nm|15|25 A",
        "|a|b\nf|30 (60%)†|20 (40%)\nm|15 (37.5%)|25 (62.5%)",
    ] {
        assert_is_the_table(text);
    }
    let seats = "team,class,seat\nRed,5a,12b\nBlue,5b,14a\nGold,6a,3c";
    assert_eq!(
        (records(seats).categories("class").unwrap().labels[0].as_str(), doubts(seats)),
        ("5a", vec!["shapeGuessed"])
    );
    let thousands = table(",users,buyers", 12, |row| format!("m{row},{}k,{row}k", 10 + row));
    assert_eq!(records(&thousands).cases(), 12.0);
}

#[test]
fn the_numbers_of_options_are_no_counts() {
    for text in [
        "||1|2\n|全体|a|b\n全体|90|45|45\nf|50|30|20\nm|40|15|25",
        "Q1 Which one?\n|(1)|(2)\n|a|b\nf|30|20\nm|15|25",
        "|a|b\n|1|2\nf|30|20\nm|15|25",
    ] {
        assert_is_the_table(text);
    }
    assert_eq!(counts(",1,,2,\nsex,n,%,n,%\nf,30,60.0,20,40.0\nm,15,37.5,25,62.5").columns.labels, ["1", "2"]);
    let numbered = table("1,2,3\nsex,age,q", 30, |row| format!("{},{},{}", ["f", "m"][row % 2], 20 + row, 1 + row % 5));
    assert_eq!(names(&records(&numbered)), ["sex", "age", "q"]);
}

#[test]
fn money_and_measurements_are_asked_about() {
    for text in [
        ",age,age\nsex,f,m\narea,,\nN,51,44\nS,39,47",
        "Product,Q1,Q2\nA,$1200,$3400\nB,$900,$2800",
        "Team,Height (cm),Reach (cm)\nRed,170,160\nBlue,182,185",
        "県,人口（千人）,面積（km2）\n東京,14000,2194\n大阪,8800,1905",
        "Student,Maths,English\nAnn,78,85\nBob,62,70\nCy,91,66\nDi,55,80",
        "Sum of Sales|Column Labels||\nRow Labels|a|b|Grand Total\nf|30|20|50\nm|15|25|40\nGrand Total|45|45|90",
    ] {
        assert_eq!(doubts(&pasted(text)), ["mayBeAmounts"], "{text}");
        assert!(choose(&pasted(text), "mayBeAmounts").unwrap().records().is_some());
    }
    for text in [
        "Reason,Cost,Taste,Habit\nf,30,20,9\nm,15,25,12",
        "Income,Under $50k,Over $50k\nf,30,20\nm,15,25",
        "Sum of Freq|Column Labels||\nRow Labels|a|b|Grand Total\nf|30|20|50\nm|15|25|40\nGrand Total|45|45|90",
    ] {
        assert_eq!((counts(&pasted(text)).rows.labels.len(), doubts(&pasted(text))), (2, vec![]), "{text}");
    }
}

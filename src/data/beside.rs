//! Takes out what published tables show beside their counts: percentages, expected counts, means and codes.

use super::number::{has_decimals, is_number, is_share, parse_any, without_share};
use super::region::{Region, Row};
use super::stub::Stub;
use super::text::label;
use super::words::{self, Statistic};
use super::{ReadNotice, counts};

/// A region with its counts alone.
pub(super) struct Bare<'a> {
    pub region: Region<'a>,
    pub notices: Vec<ReadNotice>,
    /// Whether records could as well have had the columns that were taken out.
    pub is_doubtful: bool,
}

/// A row or a column.
struct Line<'a> {
    /// Its innermost label.
    name: &'a str,
    /// Whether some label of it is no statistic's name, but an answer or a group.
    is_level: bool,
    statistic: Option<Statistic>,
    /// Whether its place shows that it is what its name says.
    is_evident: bool,
    cells: Vec<&'a str>,
}

impl<'a> Line<'a> {
    fn new(names: Vec<&'a str>, mut cells: Vec<&'a str>) -> Line<'a> {
        cells.retain(|cell| !cell.is_empty() && !words::is_dash(cell));
        let word = cells.first().filter(|cell| !words::is_value(cell));
        let name = names.iter().rfind(|name| !name.is_empty()).or(word).copied().unwrap_or_default();
        let is_level = names.iter().any(|name| !name.is_empty() && words::statistic(name).is_none());
        // `n (%)` heads counts that each have their share.
        let statistic = words::statistic(name).filter(|_| cells.iter().all(|&cell| without_share(cell) == cell));
        let is_answer = name.eq_ignore_ascii_case("p") && cells.iter().any(|cell| parse_any(cell) > Some(1.0));
        let statistic = statistic.filter(|_| !is_answer);
        let is_evident = word == Some(&name) || statistic == Some(Statistic::Share) && name.contains(['%', '％']);
        Line { name, is_level, statistic, is_evident, cells }
    }

    fn has_decimals(&self) -> bool {
        self.cells.iter().any(|cell| has_decimals(without_share(cell)))
    }

    fn holds_shares(&self) -> bool {
        self.cells.first().is_some_and(|first| is_share(first))
            && self.cells.iter().all(|cell| is_share(cell) || !is_number(without_share(cell)))
    }

    /// As a spreadsheet stores its percentages.
    fn holds_fractions(&self) -> bool {
        self.cells.iter().all(|cell| parse_any(cell).is_some_and(|value| value <= 1.0))
            && (self.has_decimals() || self.cells.iter().all(|&cell| cell == "1"))
    }

    /// With or without a total of their own.
    fn adds_up_to_100(&self) -> bool {
        let sum: f64 = self.cells.iter().filter_map(|cell| parse_any(cell)).sum();
        [100.0, 200.0].iter().any(|whole| (sum - whole).abs() <= 2.0)
    }
}

/// Whether each line is called a statistic or a total, as in `Count`, `Expected`, `%`.
fn are_statistics(lines: &[Line]) -> bool {
    lines.iter().any(|line| line.statistic == Some(Statistic::Count))
        && lines.iter().all(|line| line.statistic.is_some() || words::is_plain_total(line.name))
}

/// Which lines hold counts.
fn to_keep(lines: &[Line], by_name: bool) -> Vec<bool> {
    if lines.iter().all(|line| line.statistic.is_none() && !line.name.is_empty() && !line.holds_shares()) {
        return vec![true; lines.len()];
    }
    let (named, unnamed): (Vec<&Line>, Vec<&Line>) =
        lines.iter().filter(|line| !line.cells.is_empty()).partition(|line| !line.name.is_empty());
    let has_decimals = lines.iter().any(Line::has_decimals);
    let are_whole = named.iter().all(|line| line.statistic > Some(Statistic::Count) || !line.has_decimals());
    let are_tiers = unnamed.len() >= named.len().max(3) - 1
        && !named.is_empty()
        && unnamed.iter().all(|line| line.has_decimals() || line.holds_fractions() || line.adds_up_to_100())
        && are_whole;
    let are_statistics = are_statistics(lines);
    let is_plain = |line: &Line| line.statistic.is_none() && !line.name.is_empty() && !words::may_be_total(line.name);
    let levels = lines.iter().position(is_plain).unwrap_or(0)..lines.iter().rposition(is_plain).unwrap_or(0);
    // A name alone is not enough: `Skipped`, `Residual disease` and `Percentage` can all be answers.
    let is_beside = |(at, line): (usize, &Line)| match line.statistic {
        Some(Statistic::Share) => {
            let comes_again = || lines.iter().filter(|other| other.name == line.name).count() > 1;
            line.is_evident || are_statistics || line.has_decimals() || comes_again()
        }
        Some(Statistic::Other) => {
            by_name && (line.is_evident || are_statistics || !levels.contains(&at) && line.has_decimals() && are_whole)
        }
        Some(Statistic::Count) => are_statistics && line.holds_fractions() && has_decimals,
        None => are_tiers && line.name.is_empty() && !line.cells.is_empty(),
    };
    let keep: Vec<bool> = lines.iter().enumerate().map(|line| !is_beside(line) && !line.1.holds_shares()).collect();
    // Percentages alone are refused later, or turned into counts by the one line that is their base.
    let is_answer = |line: &Line| line.is_level && (line.statistic == Some(Statistic::Share) || line.holds_shares());
    match keep.iter().filter(|&&keep| keep).count() {
        0 => vec![true; lines.len()],
        1 if lines.iter().filter(|line| is_answer(line)).count() > 1 => {
            lines.iter().zip(keep).map(|(line, keep)| keep || is_answer(line)).collect()
        }
        _ => keep,
    }
}

impl<'a> Bare<'a> {
    /// `by_name` also takes out what only its name shows to be no count.
    #[inline(never)]
    pub fn of(region: &Region<'a>, stub: &Stub, by_name: bool) -> Option<Bare<'a>> {
        let first = *stub.counts.first()?;
        let mut labels: Vec<usize> = (region.left..first).collect();
        labels.retain(|place| !stub.remarks.contains(place));
        let rows: Vec<Line> =
            region.body.iter().map(|row| Line::new(row.pick(&labels), row.pick(&stub.counts))).collect();
        let keep_rows = to_keep(&rows, by_name);
        let mut kept: Vec<&Row> = region.body.iter().collect();
        counts::retain(&mut kept, &keep_rows);
        let column = |&place: &usize| {
            let cells = kept.iter().map(|row| row.cell(place)).collect();
            let mut line = Line::new(region.header.iter().map(|row| row.cell(place)).collect(), cells);
            let is_named_next =
                kept.iter().all(|row| !words::is_value(row.cell(place + 1))) && place + 1 < region.width;
            if words::is_code_name(line.name) && is_named_next {
                (line.statistic, line.is_evident) = (Some(Statistic::Other), true);
            }
            line
        };
        let columns: Vec<Line> = stub.counts.iter().map(column).collect();
        let keep_columns = to_keep(&columns, by_name);

        // Labels such as `Count` under each level say nothing once they are all that is left.
        let spare_label = labels.last().filter(|_| labels.len() > 1 && are_statistics(&rows));
        let is_spare_header = region.header.len() > 1 && {
            let lowest = region.header[region.header.len() - 1].pick(&stub.counts);
            lowest.iter().any(|name| !name.is_empty())
                && lowest.iter().all(|name| name.is_empty() || words::statistic(name).is_some())
                && lowest.iter().any(|name| words::statistic(name) == Some(Statistic::Count))
        };
        if !keep_rows.contains(&false) && !keep_columns.contains(&false) && spare_label.is_none() && !is_spare_header {
            return None;
        }

        let mut bare = Bare { region: region.clone(), notices: Vec::new(), is_doubtful: false };
        bare.report(&rows, &keep_rows);
        bare.report(&columns, &keep_columns);
        bare.drop_rows(&keep_rows, &labels);
        if is_spare_header {
            bare.clear_lowest_header(&stub.counts);
        }
        let dropped = stub.counts.iter().zip(keep_columns).filter(|(_, keep)| !keep).map(|(place, _)| place);
        spare_label.into_iter().chain(dropped).rev().for_each(|&place| bare.drop_column(place, place >= first));
        Some(bare)
    }

    fn report(&mut self, lines: &[Line], keep: &[bool]) {
        let mut names = Vec::new();
        for (line, _) in lines.iter().zip(keep).filter(|(_, keep)| !**keep) {
            if line.statistic <= Some(Statistic::Share) {
                self.notices.retain(|notice| *notice != ReadNotice::PercentagesIgnored);
                self.notices.push(ReadNotice::PercentagesIgnored);
            } else if !names.contains(&label(line.name)) {
                names.push(label(line.name));
            }
        }
        if !names.is_empty() {
            self.is_doubtful |= !are_statistics(lines);
            self.notices.push(ReadNotice::StatisticsIgnored { names });
        }
    }

    /// A row that goes hands its outer labels to the next.
    fn drop_rows(&mut self, keep: &[bool], labels: &[usize]) {
        let body = &mut self.region.body;
        for at in (1..body.len()).filter(|&at| !keep[at - 1]) {
            for &place in &labels[..labels.len().max(1) - 1] {
                if body[at].first().0 > place {
                    body[at].cells[place] = body[at - 1].cell(place).to_string().into();
                }
            }
        }
        counts::retain(body, keep);
    }

    fn clear_lowest_header(&mut self, places: &[usize]) {
        let Some(mut lowest) = self.region.header.pop() else { return };
        lowest.cells.truncate(places[0]);
        self.region.header.extend((lowest.reach() > 0).then_some(lowest));
    }

    /// A column of numbers that goes hands its headings to the next, which they span.
    fn drop_column(&mut self, place: usize, hands_on: bool) {
        let region = &mut self.region;
        region.caption.take_if(|caption| region.header.iter().any(|row| row.cell(place) == caption));
        for row in region.header.iter_mut().filter(|row| row.cells.len() > place) {
            let is_heading = hands_on && words::statistic(row.cell(place)).is_none() && row.cell(place + 1).is_empty();
            let spare = if is_heading && place + 1 < row.cells.len() { place + 1 } else { place };
            row.cells.remove(spare);
        }
        region.body.iter_mut().filter(|row| row.cells.len() > place).for_each(|row| _ = row.cells.remove(place));
        (region.needed, region.width) = (region.needed - usize::from(place < region.needed), region.width - 1);
    }
}

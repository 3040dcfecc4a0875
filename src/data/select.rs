//! Which rows are in use and for how many cases, and what each column holds over those rows.

use super::column::Values;
use super::recode::Codes;
use super::records::{Amounts, Origin};
use super::{Filter, Kind, LeftOut, ReadError, ReadNotice, ReadSettings, Records, Summary, Variable};

const LARGEST_AMOUNT: f64 = 1e18;

impl Records {
    #[inline(never)]
    pub(super) fn select(
        mut variables: Vec<Variable>,
        left_out: Vec<Option<LeftOut>>,
        origin: Origin,
        count: Option<&str>,
        settings: &ReadSettings,
        notices: &mut Vec<ReadNotice>,
    ) -> Result<Records, ReadError> {
        variables.iter_mut().try_for_each(|variable| variable.arrange(settings))?;
        let mut records = Records { variables, left_out, count: None, weight: None, cases: 0.0, origin };
        let mut filtered = 0;
        for filter in &settings.filters {
            let passed = passes(records.variable(&filter.column)?, filter)?;
            filtered += records.leave_out(LeftOut::Filtered, &|row| !passed[row]);
        }
        let (without_count, without_weight);
        (records.count, without_count) = records.amounts(count, LeftOut::ZeroCount)?;
        (records.weight, without_weight) = records.amounts(settings.weight.as_deref(), LeftOut::NoWeight)?;
        if filtered + without_count + without_weight > 0 {
            notices.push(ReadNotice::RowsLeftOut { filtered, without_count, without_weight });
        }
        let frequencies: Vec<f64> = (0..records.len()).map(|row| records.frequency(row)).collect();
        records.cases = frequencies.iter().sum();
        if records.cases == 0.0 {
            return Err(ReadError::NoRowsLeft);
        }
        records.variables.iter_mut().for_each(|variable| variable.summary = summarise(variable, &frequencies));
        Ok(records)
    }

    /// Returns how many rows in use it left out.
    fn leave_out(&mut self, reason: LeftOut, test: &dyn Fn(usize) -> bool) -> usize {
        let rows = self.left_out.iter_mut().enumerate().filter(|(row, left_out)| left_out.is_none() && test(*row));
        rows.map(|(_, left_out)| *left_out = Some(reason)).count()
    }

    /// Reads a column of counts or weights, and leaves out the rows that have none. Also returns how many of
    /// them are worth a notice: a count of 0 is just a pattern that nobody gave.
    fn amounts(&mut self, column: Option<&str>, reason: LeftOut) -> Result<(Option<Amounts>, usize), ReadError> {
        let Some(column) = column else { return Ok((None, 0)) };
        let mut values = self.numbers(column)?.into_owned();
        let is_bad = |&row: &usize| self.left_out[row].is_none() && (values[row] < 0.0 || values[row] > LARGEST_AMOUNT);
        if let Some(row) = (0..self.len()).find(is_bad) {
            return Err(ReadError::BadAmount { column: column.into(), row: self.source_row(row), value: values[row] });
        }
        let blank = self.leave_out(reason, &|row| values[row].is_nan());
        let zero = self.leave_out(reason, &|row| values[row] == 0.0);
        values.iter_mut().for_each(|value| *value = value.max(0.0));
        let position = self.position(column)?;
        self.variables[position].kind = Kind::Ignored;
        Ok((
            Some(Amounts { column: column.into(), values }),
            blank + if reason == LeftOut::NoWeight { zero } else { 0 },
        ))
    }
}

fn passes(variable: &Variable, filter: &Filter) -> Result<Vec<bool>, ReadError> {
    let keep = filter.keep.as_ref().map(|codes| Codes::new(codes.iter()));
    let in_range =
        |number: f64| filter.min.is_none_or(|min| number >= min) && filter.max.is_none_or(|max| number <= max);
    match &variable.values {
        Values::Coded(coded) => {
            let passes =
                |level| keep.as_ref().is_none_or(|keep| keep.has(level)) && in_range(level.number.unwrap_or(f64::NAN));
            let passed: Vec<bool> = coded.levels.iter().map(passes).collect();
            Ok(coded.codes.iter().map(|&code| passed.get(code as usize) == Some(&true)).collect())
        }
        Values::Numbers { values, .. } => {
            let passes = |&value: &f64| {
                !value.is_nan() && in_range(value) && keep.as_ref().is_none_or(|keep| keep.has_number(value))
            };
            Ok(values.iter().map(passes).collect())
        }
        Values::Text { .. } => Err(ReadError::TooManyLevels { column: variable.name.clone() }),
    }
}

#[inline(never)]
fn summarise(variable: &Variable, frequencies: &[f64]) -> Summary {
    let mut summary = Summary::default();
    let (mut cases, mut sum, mut first) = (0.0, 0.0, None);
    let mut add = |value: f64, frequency: f64| {
        (cases, sum) = (cases + frequency, sum + frequency * value);
        frequency > 0.0 && *first.get_or_insert(value) != value
    };
    match &variable.values {
        Values::Coded(coded) => {
            // The last place gathers the missing answers.
            let mut counts = vec![0.0; coded.levels.len() + 1];
            for (&code, frequency) in coded.codes.iter().zip(frequencies) {
                counts[usize::from(code).min(coded.levels.len())] += frequency;
            }
            summary.missing = counts.pop().unwrap_or(0.0);
            summary.varies = counts.iter().filter(|&&count| count > 0.0).count() > 1;
            for (level, count) in coded.levels.iter().zip(counts) {
                level.number.map(|number| add(number, count));
                summary.levels.push((level.label.clone(), count));
            }
        }
        Values::Numbers { values, strays } => {
            for (&value, &frequency) in values.iter().zip(frequencies) {
                match value.is_nan() {
                    true => summary.missing += frequency,
                    false => summary.varies |= add(value, frequency),
                }
            }
            summary.missing -=
                strays.iter().flat_map(|stray| &stray.rows).map(|&row| frequencies[row as usize]).sum::<f64>();
        }
        Values::Text { filled } => {
            summary.missing = filled
                .iter()
                .zip(frequencies)
                .filter(|(filled, _)| !**filled)
                .fold(0.0, |sum, (_, frequency)| sum + frequency);
            summary.varies = true;
        }
    }
    summary.mean = (variable.kind == Kind::Numeric && cases > 0.0).then(|| sum / cases);
    summary
}

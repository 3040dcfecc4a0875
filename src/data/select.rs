//! Which rows are in use and for how many cases, and what each column holds over those rows.

use super::column::{MISSING, Values};
use super::recode::Codes;
use super::records::{Amounts, Origin};
use super::{Code, Filter, Kind, LeftOut, ReadError, ReadNotice, ReadSettings, Records, Summary, Variable};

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
            let passed = passes(records.variable(&filter.column)?, filter, settings)?;
            filtered += records.leave_out(LeftOut::Filtered, &|row| !passed[row]);
        }
        let (without_count, without_weight);
        (records.count, without_count) = records.amounts(count, LeftOut::ZeroCount)?;
        (records.weight, without_weight) = records.amounts(settings.weight.as_deref(), LeftOut::NoWeight)?;
        if without_count > 0 {
            notices.push(ReadNotice::EmptyAsZero { cells: without_count, sure: settings.empty_as_zero });
        }
        if filtered + without_weight > 0 {
            notices.push(ReadNotice::RowsLeftOut { filtered, without_weight });
        }
        // Blank rows hold nothing, so without counts or rows set aside, every answer counts once.
        let is_plain = count.is_none() && filtered + without_weight == 0;
        let frequencies: Option<Vec<f64>> =
            (!is_plain).then(|| (0..records.len()).map(|row| records.frequency(row)).collect());
        records.cases = match &frequencies {
            Some(frequencies) => frequencies.iter().sum(),
            None => records.left_out.iter().filter(|left_out| left_out.is_none()).count() as f64,
        };
        if records.cases == 0.0 {
            return Err(ReadError::NoRowsLeft);
        }
        for variable in &mut records.variables {
            variable.summary = summarise(variable, frequencies.as_deref(), records.cases);
        }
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

/// A filter follows its levels: a label that has since been renamed or merged stands for the new one.
fn current_codes(variable: &Variable, codes: &[Code], settings: &ReadSettings) -> Vec<Code> {
    let (Values::Coded(coded), Some(chosen)) = (&variable.values, settings.variables.get(&variable.name)) else {
        return codes.to_vec();
    };
    let current = |code: &Code| {
        let label = code.to_string();
        let renamed = chosen.levels.merge.get(&label).filter(|_| coded.levels.iter().all(|level| level.label != label));
        renamed.map_or(code.clone(), |new| Code::Text(new.clone()))
    };
    codes.iter().map(current).collect()
}

fn passes(variable: &Variable, filter: &Filter, settings: &ReadSettings) -> Result<Vec<bool>, ReadError> {
    let keep = filter.keep.as_ref().map(|codes| Codes::new(current_codes(variable, codes, settings).iter()));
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

/// Without frequencies, each row that has an answer counts once.
#[inline(never)]
fn summarise(variable: &Variable, frequencies: Option<&[f64]>, cases: f64) -> Summary {
    let frequency = |row: usize| frequencies.map_or(1.0, |frequencies| frequencies[row]);
    let (mut numbers, mut sum, mut summary) = (0.0, 0.0, Summary::default());
    let answers = match &variable.values {
        Values::Coded(coded) => {
            let mut counts: Vec<f64> = coded.tally.iter().map(|&rows| rows as f64).collect();
            if let Some(frequencies) = frequencies {
                counts.fill(0.0);
                for (&code, frequency) in coded.codes.iter().zip(frequencies).filter(|(code, _)| **code != MISSING) {
                    counts[usize::from(code)] += frequency;
                }
            }
            summary.varies = counts.iter().filter(|&&count| count > 0.0).count() > 1;
            for (level, &count) in coded.levels.iter().zip(&counts) {
                if let Some(number) = level.number {
                    (numbers, sum) = (numbers + count, sum + count * number);
                }
                summary.levels.push((level.label.clone(), count));
            }
            counts.iter().sum()
        }
        Values::Numbers { values, strays, spread } => {
            let given = || values.iter().enumerate().filter(|(_, value)| !value.is_nan());
            match frequencies {
                None => (numbers, sum) = (spread.count as f64, spread.sum),
                Some(all) => {
                    given().for_each(|(row, value)| (numbers, sum) = (numbers + all[row], sum + all[row] * value))
                }
            }
            let mut in_use = given().filter(|&(row, _)| frequency(row) > 0.0).map(|(_, value)| value);
            summary.varies = in_use.next().is_some_and(|first| in_use.any(|value| value != first));
            numbers + strays.iter().flat_map(|stray| &stray.rows).map(|&row| frequency(row as usize)).sum::<f64>()
        }
        Values::Text { filled } => {
            summary.varies = true;
            (0..filled.len()).filter(|&row| filled[row]).map(frequency).sum()
        }
    };
    // Fractional counts leave dust when they are summed in another order.
    summary.missing = if cases - answers > 1e-12 * cases { cases - answers } else { 0.0 };
    summary.mean = (variable.kind == Kind::Numeric && numbers > 0.0).then(|| sum / numbers);
    summary
}

//! One column against all the others, ranked, with an allowance for the number of tables.

use serde::Serialize;

use super::independence::{g_squared, simulate};
use super::tabulate::{Side, categorical_names, count, sides};
use super::{Table, TableSettings, scaled_chi_square_ln_p};
use crate::data::Records;
use crate::failure::Failure;
use crate::stats::{Level, Sampling, descending, holm};

#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Scanned {
    pub column: String,
    pub n: f64,
    /// From 0 to 1, less what noise alone would give.
    pub strength: f64,
    /// Cohen's w, by which its strength is put in words.
    #[serde(skip)]
    pub effect_size: f64,
    /// After Holm's adjustment.
    pub log_p: f64,
    pub associated: bool,
}

impl Scanned {
    pub(crate) fn unadjusted(column: &str, n: f64, [strength, effect_size]: [f64; 2], log_p: f64) -> Self {
        Scanned { column: column.into(), n, strength, effect_size, log_p, associated: false }
    }

    /// Adjusts for the number of columns; the associated ones come first, strongest first.
    pub(crate) fn rank(mut columns: Vec<Scanned>, level: Level) -> Vec<Scanned> {
        let adjusted = holm(&columns.iter().map(|column| column.log_p).collect::<Vec<_>>());
        for (column, log_p) in columns.iter_mut().zip(adjusted) {
            (column.log_p, column.associated) = (log_p, level.is_beyond(log_p.exp()));
        }
        let keys: Vec<f64> =
            columns.iter().map(|column| column.strength + 2.0 * f64::from(column.associated)).collect();
        descending(&keys).into_iter().map(|index| columns[index].clone()).collect()
    }
}

/// Columns that make no table with `rows`, such as constants, are passed over.
pub fn scan(records: &Records, settings: &TableSettings, sampling: Sampling) -> Result<Vec<Scanned>, Failure> {
    let (rows, _) = sides(records, settings)?;
    let against = |name: &str| {
        let columns = Side::new(records, name, settings.blanks).ok()?;
        let table = Table::new(&count(records, &rows, &columns, |_| true), &mut Vec::new()).ok()?;
        let effective = table.effective_cases();
        let null = simulate(
            &effective,
            (20_000 / table.counts.len()).clamp(199, 999),
            sampling.seed.named("scan").named(name),
        );
        Some(Scanned::unadjusted(
            name,
            table.total,
            [table.strength(), table.effect_size()],
            scaled_chi_square_ln_p(g_squared(&effective), &null.whole),
        ))
    };
    Ok(Scanned::rank(
        categorical_names(records).filter(|&name| name != rows.name).filter_map(against).collect(),
        sampling.level,
    ))
}

//! Reads any bytes, then takes some of the choices that the page would offer. Nothing may panic or hang, and
//! whatever is read must be finite and survive an extract.
#![no_main]

use std::panic;

use latentable::data::{Content, Dataset, Opened, ReadSettings, Source, read};
use latentable::report::Language;
use latentable::report::reading::{describe, preview, refusal};
use latentable::study::Settings;

libfuzzer_sys::fuzz_target!(init: let_file_libraries_panic(), |bytes: &[u8]| read_and_choose(bytes));

/// A panic inside one of these ends only the readers' module, which the page and the command report as a damaged file.
fn let_file_libraries_panic() {
    const LIBRARIES: [&str; 3] = ["/ambers-", "/calamine-", "/dta-"];
    let abort = panic::take_hook();
    panic::set_hook(Box::new(move |info| {
        if !info.location().is_some_and(|at| LIBRARIES.iter().any(|library| at.file().contains(library))) {
            abort(info);
        }
    }));
}

fn read_and_choose(bytes: &[u8]) {
    let source = match Source::open(bytes.to_vec()) {
        Ok(Opened::Source(source)) => Ok(source),
        Ok(Opened::NeedsReaders(bytes)) => match panic::catch_unwind(|| latentable_readers::read_file(&bytes, None)) {
            Ok(converted) => Source::from_readers(converted),
            Err(_) => return,
        },
        Err(error) => Err(error),
    };
    let Ok(source) = source else { return };
    let mut settings = ReadSettings::default();
    for &pick in bytes.iter().rev().take(3) {
        let decisions = match read(&source, &settings) {
            Ok(dataset) => {
                check(&source, &dataset);
                let settings = Settings { reading: settings.clone(), ..Settings::default() };
                preview(&source, &dataset, &settings, Language::En).notices
            }
            Err(error) => vec![refusal(&error, &settings, Language::Ja)],
        };
        let mut choices: Vec<_> = decisions.into_iter().flat_map(|decision| decision.choices).collect();
        if choices.is_empty() {
            return;
        }
        settings = choices.swap_remove(usize::from(pick) % choices.len()).settings;
    }
}

fn check(source: &Source, dataset: &Dataset) {
    assert!(describe(dataset)["n"].is_number());
    let mut columns = Vec::new();
    if let Content::Records(records) = &dataset.content {
        let mut rows = 0;
        records.original_rows(source, |_| rows += 1);
        assert_eq!(rows, records.len() + 1);
        assert!(records.variables().iter().filter_map(|variable| variable.summary.mean).all(f64::is_finite));
        let (categorical, numeric) = records.proposed_items();
        columns = [categorical, numeric].concat();
    }
    if let Ok((extract, settings)) = dataset.extract(&columns) {
        let again = read(&extract, &settings).expect("an extract can be read");
        assert!((again.cases() - dataset.cases()).abs() <= 1e-9 * dataset.cases());
    }
}

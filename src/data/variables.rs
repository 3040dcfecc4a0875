//! Turns drafts into variables: asks what is doubtful, applies what was chosen, and settles each type.

use super::coding::{Coding, SplitOption};
use super::column::Values;
use super::kinds::{self, Context};
use super::levels::Draft;
use super::limits::MOST_CELLS;
use super::number::is_number;
use super::recode::{self, Codes};
use super::text::make_distinct;
use super::{
    Kind, LevelSettings, Limit, ReadError, ReadNotice, ReadSettings, Summary, Unfit, Variable, order, suspects,
};

const MOST_OPTIONS: usize = 200;

/// What holds for all the columns of a table.
pub(super) struct Table<'a> {
    pub settings: &'a ReadSettings,
    pub count: Option<&'a str>,
    pub context: Context,
    /// Those that are not blank.
    pub rows: usize,
}

impl Table<'_> {
    #[inline(never)]
    pub fn variables(&self, drafts: Vec<Draft>, notices: &mut Vec<ReadNotice>) -> Result<Vec<Variable>, ReadError> {
        let boxes: Vec<Option<bool>> = drafts.iter().map(|draft| suspects::tick_box(draft, self.rows)).collect();
        let (mut variables, mut columns) = (Vec::new(), drafts.len());
        for (at, mut draft) in drafts.into_iter().enumerate() {
            let name = Some(draft.name.as_str());
            if name == self.count || name == self.settings.weight.as_deref() {
                draft.notices.retain(|notice| matches!(notice, ReadNotice::DecimalMark { .. }));
                if name != self.count {
                    draft.notices.push(ReadNotice::PossibleWeight { column: draft.name.clone(), applied: true });
                }
                draft.notices.drain(..).for_each(|notice| notice.add_to(notices));
                variables.push(Variable::new(draft.name, draft.question, Kind::Ignored, true, draft.values));
                continue;
            }
            // Tick boxes come in runs, so a neighbour vouches for one whose answer is only a 1 or a "yes".
            let neighbour = [at.wrapping_sub(1), at + 1].iter().any(|&other| matches!(boxes.get(other), Some(Some(_))));
            let is_box = boxes[at].is_some_and(|plain| plain || neighbour);
            let kind = self.examine(&mut draft, Context { is_first: at == 0, ..self.context }, is_box);
            draft.notices.drain(..).for_each(|notice| notice.add_to(notices));
            match (draft.chosen.split_at.as_deref(), &draft.values) {
                (Some(divider), Values::Coded(coded)) if !divider.is_empty() => {
                    let options = recode::options(coded, divider);
                    columns += options.len();
                    if options.len() > MOST_OPTIONS {
                        return Err(ReadError::TooManyOptions { column: draft.name, options: options.len() });
                    } else if columns as u64 * coded.codes.len() as u64 > MOST_CELLS as u64 {
                        return Err(ReadError::TooLarge(Limit::Cells));
                    }
                    for option in options {
                        let values = Values::Coded(recode::chose(coded, divider, &option));
                        let label = draft.question.as_ref().map(|question| format!("{question} - {option}"));
                        let variable =
                            Variable::new(format!("{} - {option}", draft.name), label, Kind::Categorical, true, values);
                        let option = SplitOption { column: draft.name.clone(), divider: divider.into(), name: option };
                        variables.push(Variable {
                            coding: Coding { option: Some(option), ..draft.coding.clone() },
                            ..variable
                        });
                    }
                }
                _ => {
                    let ordered = is_ordered(&draft);
                    let stated_order = draft.declared.ordinal.then_some(true);
                    variables.push(Variable {
                        stated_order,
                        coding: draft.coding,
                        ..Variable::new(draft.name, draft.question, kind, ordered, draft.values)
                    });
                }
            }
        }
        let mut names: Vec<String> = variables.iter().map(|variable| variable.name.clone()).collect();
        make_distinct(&mut names);
        variables.iter_mut().zip(names).for_each(|(variable, name)| variable.name = name);
        Ok(variables)
    }

    /// Applies the missing codes and tick boxes, notes the doubts, and gives the column's type.
    fn examine(&self, draft: &mut Draft, context: Context, is_box: bool) -> Kind {
        let (name, chosen) = (draft.name.clone(), draft.chosen);
        let missing = Codes::new(self.settings.missing.iter().chain(&chosen.missing));
        let (codes, texts) = (suspects::stray_numbers(draft), stray_texts(&draft.values));
        let divider = chosen.split_at.clone().or_else(|| suspects::option_divider(draft).map(String::from));
        missing.make_missing(&mut draft.values);
        draft.coding.missing.extend(self.settings.missing.iter().chain(&chosen.missing).cloned());

        let guess = match kinds::guess(draft, context) {
            Ok(_) | Err(Unfit::FreeText | Unfit::Identifier)
                if divider.is_some() && draft.sample.is_empty() && draft.texts().len() <= MOST_OPTIONS =>
            {
                Ok(Kind::Categorical)
            }
            guess => guess,
        };
        let is_weight = self.settings.weight.is_none() && !context.is_alone && suspects::is_weight(draft);
        let kind = chosen.kind.unwrap_or(if is_weight { Kind::Ignored } else { guess.unwrap_or(Kind::Ignored) });
        if kind == Kind::Ignored {
            draft.notices.clear();
        }
        let mut notices = Vec::new();
        match guess {
            _ if is_weight && chosen.kind.is_none() => {
                notices.push(ReadNotice::PossibleWeight { column: name.clone(), applied: false })
            }
            Err(reason) if chosen.kind.is_none() && chosen.split_at.is_none() => {
                notices.push(ReadNotice::ColumnsIgnored { reason, columns: vec![name.clone()] })
            }
            _ => {}
        }
        if let Some(split_at) = divider.filter(|_| {
            chosen.kind != Some(Kind::Ignored) && guess != Err(Unfit::Metadata) && guess != Err(Unfit::Date)
        }) {
            notices.push(ReadNotice::MultiSelect {
                column: name.clone(),
                split_at,
                applied: chosen.split_at.is_some(),
            });
        } else if kind != Kind::Ignored {
            for applied in [false, true] {
                let codes: Vec<f64> =
                    codes.iter().copied().filter(|&code| missing.has_number(code) == applied).collect();
                if !codes.is_empty() {
                    notices.push(ReadNotice::SuspectedCodes { codes: vec![(name.clone(), codes)], applied });
                }
                let texts: Vec<String> =
                    texts.iter().filter(|text| missing.has_text(text) == applied).cloned().collect();
                if kind == Kind::Numeric && !texts.is_empty() {
                    notices.push(ReadNotice::TextAmongNumbers { texts: vec![(name.clone(), texts)], applied });
                }
            }
            if is_box || chosen.tick_box {
                notices.push(ReadNotice::TickBoxes { columns: vec![name], applied: chosen.tick_box });
            }
        }
        for notice in &mut draft.notices {
            if let ReadNotice::MarkerIsAnswer { applied, .. } = notice {
                *applied = missing.has_text("NA");
            }
        }
        draft.notices.append(&mut notices);
        match &mut draft.values {
            Values::Coded(coded) if chosen.tick_box => (*coded, draft.coding.is_tick_box) = (recode::tick(coded), true),
            _ => {}
        }
        kind
    }
}

/// The texts of a column that would stop it from being read as numbers.
fn stray_texts(values: &Values) -> Vec<String> {
    match values {
        Values::Coded(coded) => {
            coded.levels.iter().filter(|level| level.number.is_none()).map(|level| level.label.clone()).collect()
        }
        Values::Numbers { strays, .. } => strays.iter().map(|stray| stray.text.clone()).collect(),
        Values::Text { .. } => Vec::new(),
    }
}

fn is_ordered(draft: &Draft) -> bool {
    let left_out = &draft.chosen.levels.leave_out;
    let labels: Vec<&str> =
        draft.texts().into_iter().filter(|label| !left_out.iter().any(|other| other == label)).collect();
    let is_code = |label: &&str| is_number(label);
    match &draft.values {
        // A scale with labels at its ends only.
        Values::Coded(coded)
            if coded.levels.iter().all(|level| level.number.is_some()) && labels.iter().any(is_code) =>
        {
            true
        }
        Values::Coded(_) => draft.declared.ordinal || order::are_in_order(&labels),
        Values::Numbers { strays, .. } => strays.is_empty(),
        Values::Text { .. } => false,
    }
}

impl Variable {
    #[inline(never)]
    pub(super) fn new(name: String, label: Option<String>, kind: Kind, ordered: bool, values: Values) -> Variable {
        Variable {
            name,
            label,
            kind,
            ordered,
            stated_order: None,
            summary: Summary::default(),
            values,
            coding: Coding::default(),
        }
    }

    /// Applies the user's type and arrangement of levels.
    pub(super) fn arrange(&mut self, settings: &ReadSettings) -> Result<(), ReadError> {
        let Some(chosen) = settings.variables.get(&self.name) else { return Ok(()) };
        self.kind = chosen.kind.unwrap_or(self.kind);
        self.stated_order = chosen.levels.ordered.or(self.stated_order);
        self.ordered = chosen.levels.ordered.unwrap_or(self.ordered);
        let rearranged = LevelSettings { ordered: None, ..chosen.levels.clone() } != LevelSettings::default();
        self.coding.changes.extend(rearranged.then(|| chosen.levels.clone()));
        if self.kind == Kind::Categorical || rearranged {
            // A column with too many values stays as it is; using it as categories then says why it cannot be.
            if let Some(std::borrow::Cow::Owned(coded)) = self.values.coded() {
                self.values = Values::Coded(coded);
            }
        }
        match &mut self.values {
            Values::Coded(coded) if rearranged => recode::rearrange_column(coded, &chosen.levels),
            _ if rearranged => return Err(ReadError::TooManyLevels { column: self.name.clone() }),
            _ => {}
        }
        Ok(())
    }
}

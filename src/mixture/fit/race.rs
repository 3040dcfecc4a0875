//! The race between the models, which decides how hard each is searched.
//!
//! Every model is sketched. The one with the lowest BIC leads, and the models next to it get a round of chains, in case
//! their sketches were poor. The leader is then finished, with any model that might still overtake it and any that the
//! user asked for. The rest stay rough. Efforts are decided only between heats, when every search is back, and no
//! search uses another's results. So a finished fit is the same however it came to be finished.

use super::found::{Effort, Found};
use super::plan::Plan;
use super::rivals::{Rival, Rivals};
use super::search::Search;
use super::subsamples::{RunResults, Runs, Subsamples, WHOLE};
use crate::mixture::spec::Spec;
use crate::stats::{Job, Seed};

/// What earns a model more effort: a BIC near the leader's, or so little cost that it is not worth saving.
#[derive(Clone, Copy)]
struct Claim {
    /// How far its BIC may be above the leader's. What a longer search gains grows with the parameters of a class.
    reach: f64,
    reach_per_parameter: f64,
    /// The nanoseconds of a pass for each model in the race, if all cost as much as this one.
    cheap: f64,
}

const TO_A_ROUND: Claim = Claim { reach: 20.0, reach_per_parameter: 1.0, cheap: 3e5 };
const TO_FINISH: Claim = Claim { reach: 8.0, reach_per_parameter: 0.25, cheap: 5e4 };

#[derive(Clone, Debug)]
pub struct Entry {
    pub found: Found,
    /// Whether it is to be finished, whatever its BIC.
    pub is_asked_for: bool,
    pub parameters: usize,
    /// Whether different parameters give different distributions. Only such a model can lead.
    pub is_identified: bool,
}

#[derive(Clone, Debug)]
pub struct Race {
    pub entries: Vec<Entry>,
    pub rivals: Rivals,
    plan: Plan,
    seed: Seed,
}

impl Race {
    pub fn new(subsamples: &Subsamples, specs: Vec<Spec>, rivals: Rivals, plan: Plan, seed: Seed) -> Self {
        let entry = |spec: Spec| {
            let model = subsamples.model(&spec);
            Entry {
                found: Found::nothing(spec),
                is_asked_for: false,
                parameters: model.parameters(),
                is_identified: model.is_identified(&subsamples.sample),
            }
        };
        Race { entries: specs.into_iter().map(entry).collect(), rivals, plan, seed }
    }

    fn leader(&self, subsamples: &Subsamples) -> &Entry {
        let by_bic = |a: &&Entry, b: &&Entry| a.bic(subsamples).total_cmp(&b.bic(subsamples));
        self.entries.iter().min_by(by_bic).expect("a race has a model")
    }

    /// The leader's rivals so far, and the next one to fit.
    fn contest(&self, subsamples: &Subsamples) -> (Vec<Rival>, Option<Spec>) {
        let leader = self.leader(subsamples);
        self.rivals.against(subsamples, &leader.found.spec, leader.bic(subsamples))
    }

    pub fn rivals(&self, subsamples: &Subsamples) -> Vec<Rival> {
        self.contest(subsamples).0
    }

    /// The models that the next heat takes further, each with the effort that it is to reach. The rivals come last,
    /// one at a time. There are none once the race is over.
    pub fn next_heat(&self, subsamples: &Subsamples) -> Vec<(Spec, Effort)> {
        let (leader, bic) = (self.leader(subsamples), |entry: &Entry| entry.bic(subsamples));
        let earns = |entry: &Entry, claim: Claim| {
            let (spec, models) = (&entry.found.spec, self.entries.len() as f64);
            let reach = claim.reach + claim.reach_per_parameter * entry.parameters as f64 / spec.classes as f64;
            let is_cheap = models * subsamples.pass_cost(spec, WHOLE) < claim.cheap;
            is_cheap || bic(entry) <= bic(leader) + reach
        };
        let deserves = |effort: Effort, entry: &Entry| match effort {
            Effort::None | Effort::Sketch => true,
            Effort::Round if entry.is_asked_for => false,
            Effort::Round => is_next_to(&entry.found.spec, &leader.found.spec) || earns(entry, TO_A_ROUND),
            Effort::Finished => entry.is_asked_for || earns(entry, TO_FINISH),
        };
        let heat = |effort: Effort| -> Vec<(Spec, Effort)> {
            let is_due = |entry: &&Entry| entry.found.effort < effort && deserves(effort, entry);
            self.entries.iter().filter(is_due).map(|entry| (entry.found.spec.clone(), effort)).collect()
        };
        let heat =
            [Effort::Sketch, Effort::Round, Effort::Finished].into_iter().map(heat).find(|heat| !heat.is_empty());
        heat.unwrap_or_else(|| Vec::from_iter(self.contest(subsamples).1.map(|rival| (rival, Effort::Finished))))
    }

    /// What has been found for a model or a rival.
    fn found(&mut self, spec: &Spec) -> &mut Found {
        if spec.traits > 0 && !self.rivals.searched.iter().any(|found| found.spec == *spec) {
            self.rivals.searched.push(Found::nothing(spec.clone()));
        }
        let mut all = self.entries.iter_mut().map(|entry| &mut entry.found).chain(&mut self.rivals.searched);
        all.find(|found| found.spec == *spec).expect("every search is for an entry or a rival")
    }
}

impl Entry {
    fn bic(&self, subsamples: &Subsamples) -> f64 {
        let best = self.found.maxima.first().filter(|_| self.is_identified);
        best.map_or(f64::INFINITY, |best| subsamples.bic(best.run.log_likelihood, self.parameters))
    }
}

/// Whether two models differ by one class, or else only in their structure or styles.
fn is_next_to(a: &Spec, b: &Spec) -> bool {
    a.classes == b.classes || (a.classes.abs_diff(b.classes) == 1 && a.choice().is_like(b.choice()))
}

/// The job that runs a race to its end.
pub struct Searches {
    pub(in crate::mixture) race: Race,
    heat: Vec<Search>,
    /// The parts of the progress at which this heat began and ends.
    span: (f64, f64),
    done: f64,
}

impl Searches {
    pub(in crate::mixture) fn new(subsamples: &Subsamples, race: Race) -> Self {
        let mut searches = Searches { race, heat: Vec::new(), span: (0.0, 0.0), done: 0.0 };
        searches.begin_heat(subsamples);
        searches
    }

    pub fn is_over(&self) -> bool {
        self.heat.is_empty()
    }

    fn begin_heat(&mut self, subsamples: &Subsamples) {
        let (plan, seed, heat) = (self.race.plan, self.race.seed, self.race.next_heat(subsamples));
        let is_long = plan.starts.is_some() || heat.iter().any(|&(_, effort)| effort == Effort::Finished);
        self.span = (self.span.1, self.span.1 + (1.0 - self.span.1) * if is_long { 0.8 } else { 0.2 });
        let search = |(index, (spec, effort)): (usize, (Spec, Effort))| {
            Search::new(subsamples, index, self.race.found(&spec).clone(), effort, plan, seed)
        };
        self.heat = heat.into_iter().enumerate().map(search).collect();
    }
}

impl Job<Subsamples> for Searches {
    fn next_task(&mut self, _: &Subsamples) -> Option<Runs> {
        self.heat.iter_mut().find_map(|search| search.waiting.pop_front())
    }

    fn accept(&mut self, subsamples: &Subsamples, outcome: RunResults) {
        let search = &mut self.heat[outcome.search];
        search.accept(subsamples, outcome);
        if search.is_over() {
            *self.race.found(&search.found.spec) = search.found.clone();
        }
        // The work grows about as the square of the classes, and one class takes almost none.
        let cost = |search: &Search| (search.found.spec.classes as f64).powi(2) - 0.9;
        let share = self.heat.iter().map(|search| cost(search) * search.progress()).sum::<f64>()
            / self.heat.iter().map(cost).sum::<f64>();
        self.done = self.done.max(self.span.0 + share * (self.span.1 - self.span.0));
        if self.heat.iter().all(Search::is_over) {
            self.begin_heat(subsamples);
        }
    }

    fn progress(&self) -> f64 {
        if self.is_over() { 1.0 } else { self.done }
    }
}

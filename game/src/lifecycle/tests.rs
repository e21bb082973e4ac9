//! Holds the ledger against a model that keeps one list and rescans it for everything.

use super::*;
use proptest::{
    prelude::*,
    test_runner::{Config, RngAlgorithm, TestRng, TestRunner},
};

const KINDS: [DecalKind; 2] = [DecalKind::Impact, DecalKind::Footprint];
const FADE_SPEED: f32 = 10.0;

#[derive(Clone, Debug)]
enum Action {
    Admit(Admission),
    Advance(f32),
    Remove(prop::sample::Index),
    SetBudget(DecalKind, Budget),
}

struct Mark {
    id: DecalId,
    terms: Admission,
    stage: Stage,
    age: f32,
    steps: u32,
    final_alpha: f32,
}

#[derive(Default)]
struct Model {
    /// Oldest first.
    marks: Vec<Mark>,
    budgets: [Budget; 2],
}

impl Mark {
    fn worn_alpha(&self, budget: Budget) -> f32 {
        match self.stage {
            Stage::Active => 1.0,
            Stage::Weathered => 1.0 - self.steps as f32 / (budget.weathered_limit + 1) as f32,
            Stage::Fading => self.final_alpha,
        }
    }

    fn start_fade(&mut self, budget: Budget) {
        self.final_alpha = self.worn_alpha(budget);
        self.stage = Stage::Fading;
    }
}

impl Model {
    fn in_stage(&mut self, kind: DecalKind, stage: Stage) -> Vec<&mut Mark> {
        let wanted = |m: &&mut Mark| m.terms.kind == kind && m.terms.weathering && m.stage == stage;
        self.marks.iter_mut().filter(wanted).collect()
    }

    fn enforce(&mut self, kind: DecalKind) {
        let budget = self.budgets[kind as usize];
        while self.in_stage(kind, Stage::Active).len() > budget.decal_limit as usize {
            if budget.weathered_limit == 0 {
                self.in_stage(kind, Stage::Active)[0].start_fade(budget);
                continue;
            }
            let mut weathered = self.in_stage(kind, Stage::Weathered);
            let is_full = weathered.len() == budget.weathered_limit as usize;
            if let Some(oldest) = weathered.first_mut() {
                if is_full || oldest.steps == budget.weathered_limit {
                    oldest.start_fade(budget);
                }
            }
            self.in_stage(kind, Stage::Active)[0].stage = Stage::Weathered;
            for mark in self.in_stage(kind, Stage::Weathered) {
                mark.steps += 1;
            }
        }
        while self.marks.iter().filter(|m| m.terms.kind == kind).count() > budget.cap() {
            let oldest = self.marks.iter().position(|m| m.terms.kind == kind);
            self.marks.remove(oldest.unwrap());
        }
    }

    fn set_budget(&mut self, kind: DecalKind, budget: Budget) {
        let old = std::mem::replace(&mut self.budgets[kind as usize], budget);
        for mark in self.in_stage(kind, Stage::Weathered) {
            if mark.steps > budget.weathered_limit {
                mark.start_fade(old);
            }
        }
        self.enforce(kind);
    }

    fn advance(&mut self, dt: f32) {
        self.marks.retain_mut(|mark| {
            mark.age += dt;
            if mark.stage == Stage::Fading {
                mark.final_alpha *= (-FADE_SPEED * dt).exp();
            }
            let expired = mark.terms.lifetime.is_some_and(|life| mark.age >= life);
            !expired && mark.final_alpha >= 1.0 / 255.0
        });
    }

    fn alpha(&self, mark: &Mark) -> f32 {
        let by_time = |life: f32| ((life - mark.age) / (0.2 * life)).min(1.0);
        let by_arrivals = mark.worn_alpha(self.budgets[mark.terms.kind as usize]);
        mark.terms.lifetime.map_or(1.0, by_time) * by_arrivals
    }
}

fn budget() -> impl Strategy<Value = Budget> {
    (0..7u32, 0..5u32, prop::option::of(0..16u32)).prop_map(|(active, weathered, hard_cap)| {
        Budget { hard_cap, ..Budget::new(active, weathered) }
    })
}

fn action() -> impl Strategy<Value = Action> {
    // Sixty-fourths add up exactly, so both sides agree on the tick in which a lifetime ends.
    let seconds = |most: u32| (0..most).prop_map(|ticks| ticks as f32 / 64.0);
    let kind = || prop_oneof![4 => Just(KINDS[0]), 1 => Just(KINDS[1])];
    let lifetime = prop::option::of(seconds(200).prop_map(|s| s + 0.25));
    let admission = (kind(), lifetime, prop::bool::weighted(0.9));
    prop_oneof![
        20 => admission.prop_map(|(kind, lifetime, weathering)| {
            Action::Admit(Admission { kind, lifetime, weathering })
        }),
        6 => seconds(20).prop_map(Action::Advance),
        3 => any::<prop::sample::Index>().prop_map(Action::Remove),
        1 => (kind(), budget()).prop_map(|(kind, budget)| Action::SetBudget(kind, budget)),
    ]
}

fn replay(first: Budget, actions: Vec<Action>) -> Result<(), TestCaseError> {
    let mut ledger = Ledger::new(FADE_SPEED);
    let mut model = Model::default();
    let (mut issued, mut retired) = (Vec::new(), Vec::new());
    let start = KINDS.map(|kind| Action::SetBudget(kind, first));
    for action in start.into_iter().chain(actions) {
        match action {
            Action::Admit(terms) => {
                let (id, _) = ledger.admit(terms, ());
                issued.push(id);
                let stage = Stage::Active;
                model.marks.push(Mark { id, terms, stage, age: 0.0, steps: 0, final_alpha: 1.0 });
                model.enforce(terms.kind);
            }
            Action::Advance(dt) => {
                ledger.advance(dt);
                model.advance(dt);
            }
            Action::Remove(_) if issued.is_empty() => {}
            Action::Remove(index) => {
                let id = *index.get(&issued);
                prop_assert_eq!(ledger.remove(id), model.marks.iter().any(|m| m.id == id));
                model.marks.retain(|mark| mark.id != id);
            }
            Action::SetBudget(kind, budget) => {
                ledger.set_budget(kind, budget);
                model.set_budget(kind, budget);
            }
        }

        while let Some(change) = ledger.next_change() {
            if let Change::Retired(id, ()) = change {
                prop_assert!(!retired.contains(&id), "retired twice");
                retired.push(id);
            }
        }
        prop_assert_eq!(retired.len() + model.marks.len(), issued.len());
        for mark in &model.marks {
            let stage = ledger.get(mark.id).map(|entry| entry.fade.wear.stage());
            prop_assert_eq!(stage, Some(mark.stage));
            prop_assert!((ledger.alpha(mark.id).unwrap() - model.alpha(mark)).abs() < 1e-4);
        }
        for kind in KINDS {
            let marks = || model.marks.iter().filter(|mark| mark.terms.kind == kind);
            let count = |stage| marks().filter(|mark| mark.stage == stage).count();
            let expected = StageCounts {
                active: count(Stage::Active),
                weathered: count(Stage::Weathered),
                fading: count(Stage::Fading),
            };
            prop_assert_eq!(ledger.counts(kind), expected);
        }
    }
    Ok(())
}

#[test]
fn the_ledger_agrees_with_a_naive_model() {
    let rng = TestRng::deterministic_rng(RngAlgorithm::ChaCha);
    let config = Config { cases: 500, failure_persistence: None, ..Config::default() };
    let scripts = (budget(), prop::collection::vec(action(), 0..300));
    let outcome = TestRunner::new_with_rng(config, rng).run(&scripts, |(b, a)| replay(b, a));
    outcome.unwrap();
}

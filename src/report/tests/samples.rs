//! Made-up findings of any shape.

use crate::rules::GameLength;
use std::sync::Arc;

use rand::{Rng, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;

use super::sample_play;
use crate::records::*;
use crate::rules::code::Per;
use crate::rules::{Measure, MeasureKind, Role};
use crate::scenario::{Better, ChartKind, ChartRequest, Name, Source, Span, VariantInfo};
use crate::stats::Estimate;

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Data {
    Exact,
    /// Few games, so wide intervals.
    Simulated,
    /// Exact but for every third variant.
    Mixed,
    Zeros,
    /// Means from minus to plus two thousand million.
    Vast,
}

#[derive(Debug, Clone)]
pub struct Sample {
    pub variants: usize,
    pub zones: usize,
    pub sides: usize,
    pub scenarios: usize,
    pub turns: u32,
    pub outcomes: usize,
    /// The number of values of each swept path.
    pub steps: usize,
    pub data: Data,
    /// Names the so-manieth thing of a kind.
    pub name: fn(&str, usize) -> String,
}

pub const ORDINARY: Sample = Sample {
    variants: 4,
    zones: 3,
    sides: 1,
    scenarios: 1,
    turns: 12,
    outcomes: 4,
    steps: 5,
    data: Data::Exact,
    name: |kind, number| format!("{kind} {}", number + 1),
};

pub fn exact(value: f64) -> Figure {
    Figure::exact(value)
}

pub fn simulated(value: f64, margin: f64) -> Figure {
    let low = if value >= 0.0 {
        (value - margin).max(0.0)
    } else {
        value - margin
    };
    let estimate = Estimate {
        value,
        low,
        high: value + margin,
        standard_error: margin / 2.0,
    };
    Figure::simulated(estimate, Some(1000))
}

pub fn measure(name: &str, label: &str, kind: MeasureKind, better: Option<Better>) -> Measure {
    Measure {
        name: name.into(),
        family: name.into(),
        zone: None,
        zone_name: None,
        label: label.into(),
        family_label: label.into(),
        about: None,
        per: Per::Turn,
        is_percentage: matches!(kind, MeasureKind::Chance | MeasureKind::Share),
        kind,
        better,
        published: None,
        role: Role::Own,
    }
}

pub fn result(measure: Measure, figure: Figure) -> MeasureResult {
    MeasureResult {
        measure: Arc::new(measure),
        figure,
        fraction: None,
        distribution: vec![],
        by_turn: vec![],
    }
}

/// The variants are called `baseline`, `a`, `b` and `c`.
pub fn case(variant: usize, measures: Vec<MeasureResult>) -> CaseResult {
    CaseResult {
        name: CaseName {
            variant,
            turns: GameLength::Fixed(24),
            ..CaseName::default()
        },
        is_reference: variant == 0,
        games: Some(1000),
        zones: vec![ZoneInfo {
            name: "army".into(),
            units: None,
        }],
        measures,
        spread: Vec::new(),
        play: None,
    }
}

fn variant(name: &str, about: Option<String>) -> VariantInfo {
    VariantInfo {
        name: name.into(),
        label: None,
        about,
    }
}

pub fn findings(cases: Vec<CaseResult>, charts: Vec<ChartRequest>) -> Findings {
    let scenario = ScenarioAsRun {
        name: "sample".into(),
        title: "Sample".into(),
        text: "turns = 24".into(),
        variants: ["baseline", "a", "b", "c"]
            .map(|name| variant(name, None))
            .into(),
        charts,
        gives_orders: true,
        ..ScenarioAsRun::default()
    };
    Findings {
        scenarios: vec![scenario],
        seed: 1,
        cases,
        ..Findings::default()
    }
}

pub fn name(text: &str) -> Name {
    Name::new(
        text,
        Span {
            source: Arc::new(Source {
                name: String::new(),
                text: String::new(),
            }),
            range: 0..0,
        },
    )
}

pub fn request(called: &str, kind: ChartKind, show: &[&str]) -> ChartRequest {
    let show = show.iter().map(|measure| name(measure)).collect();
    ChartRequest {
        name: name(called),
        kind,
        show,
        variants: vec![],
        sides: vec![],
        sweep: None,
        title: None,
        subtitle: None,
        about: None,
    }
}

/// Makes up the figures of one case.
struct Dice {
    generator: Xoshiro256PlusPlus,
    data: Data,
}

impl Dice {
    fn share(&mut self) -> f64 {
        if self.data == Data::Zeros {
            0.0
        } else {
            f64::from(self.generator.next_u32() % 1000) / 1000.0
        }
    }

    fn figure(&self, value: f64) -> Figure {
        if self.data == Data::Simulated {
            simulated(value, 0.06 * value.abs().sqrt())
        } else {
            exact(value)
        }
    }

    fn figure_of(&mut self, measure: &Measure) -> Figure {
        let value = match (&measure.kind, self.data) {
            (MeasureKind::Word, _) | (MeasureKind::Share, Data::Zeros) => return Figure::default(),
            (MeasureKind::Chance | MeasureKind::Share, _) => self.share() * 0.9,
            (_, Data::Vast) => (self.share() - 0.5) * 4e9,
            _ => self.share() * 5.0,
        };
        self.figure(value)
    }

    /// So many chances that add up to 1.
    fn chances(&mut self, count: usize) -> Vec<Figure> {
        let weights: Vec<f64> = (0..count)
            .map(|place| self.share().powi(2) + if place == 0 { 0.2 } else { 0.0 })
            .collect();
        weights
            .iter()
            .map(|weight| self.figure(weight / weights.iter().sum::<f64>()))
            .collect()
    }
}

impl Sample {
    fn variant(&self, number: usize) -> String {
        if number == 0 {
            "baseline".into()
        } else {
            (self.name)("variant", number)
        }
    }

    fn side(&self, number: usize) -> Option<String> {
        (self.sides > 1).then(|| (self.name)("side", number))
    }

    fn dice(&self, seed: usize, variant: usize) -> Dice {
        let data = if self.data == Data::Mixed && variant % 3 == 1 {
            Data::Simulated
        } else {
            self.data
        };
        Dice {
            generator: Xoshiro256PlusPlus::seed_from_u64(seed as u64),
            data,
        }
    }

    fn measures(&self) -> Vec<Measure> {
        let own = |place, name: &str, kind, better| {
            measure(name, &(self.name)("measure", place), kind, better)
        };
        let built_in = |family: &str, label: &str, kind, better| Measure {
            role: match family {
                "orders" => Role::Orders,
                "stall" => Role::Stall,
                "results" => Role::Results,
                _ => Role::WorstDrought,
            },
            ..measure(family, label, kind, better)
        };
        let mut measures = vec![
            own(0, "hope", MeasureKind::Chance, Some(Better::Higher)),
            Measure {
                per: Per::Game,
                ..own(1, "fear", MeasureKind::Chance, Some(Better::Lower))
            },
            own(2, "score", MeasureKind::Number, None),
            own(3, "mood", MeasureKind::Word, None),
            own(4, "share", MeasureKind::Share, None),
            Measure {
                per: Per::Game,
                ..own(5, "time", MeasureKind::FirstTurn, Some(Better::Lower))
            },
            built_in("orders", "Orders", MeasureKind::Number, None),
            Measure {
                per: Per::Game,
                ..built_in(
                    "worst_drought",
                    "Longest wait",
                    MeasureKind::Number,
                    Some(Better::Lower),
                )
            },
        ];
        for zone in 0..self.zones {
            let outcomes = (0..self.outcomes).map(|place| (self.name)("outcome", place));
            let results = outcomes
                .map(|word| built_in("results", &word, MeasureKind::Result(word.clone()), None));
            let stall = built_in("stall", "Stalls", MeasureKind::Chance, Some(Better::Lower));
            for (place, family) in [
                stall,
                built_in("orders", "Orders", MeasureKind::Number, None),
            ]
            .into_iter()
            .chain(results)
            .enumerate()
            {
                let (name, label) = (
                    format!("{}.{zone}.{place}", family.name),
                    format!("{}: {}", family.label, (self.name)("zone", zone)),
                );
                measures.push(Measure {
                    name,
                    label,
                    zone: Some(zone),
                    zone_name: Some((self.name)("zone", zone)),
                    ..family
                });
            }
        }
        measures
    }

    fn result(&self, measure: Measure, dice: &mut Dice) -> MeasureResult {
        let outcomes: Vec<Outcome> = match (&measure.kind, dice.data) {
            (MeasureKind::Share | MeasureKind::Result(_), _) => Vec::new(),
            (MeasureKind::Chance, _) => (0..2).map(Outcome::Number).collect(),
            (MeasureKind::Word, _) => (0..self.outcomes)
                .map(|place| Outcome::Word((self.name)("word", place)))
                .collect(),
            (MeasureKind::FirstTurn, _) => (1..=i64::from(self.turns) + 1)
                .map(Outcome::Number)
                .collect(),
            (_, Data::Vast) => (-200..200)
                .map(|step| Outcome::Number(step * 9_999_999))
                .chain([Outcome::Other])
                .collect(),
            _ => (0..3 + self.steps.min(40) as i64)
                .map(Outcome::Number)
                .collect(),
        };
        let mut at_least = 1.0;
        let chances = dice.chances(outcomes.len());
        let row = |(outcome, chance): (Outcome, Figure)| {
            let row = DistributionRow {
                outcome,
                chance,
                at_least: Some(at_least),
                at_most: Some(1.0 - at_least + chance.value().unwrap()),
            };
            at_least -= chance.value().unwrap();
            row
        };
        let turns = if measure.per == Per::Turn && !measure.family.starts_with("results") {
            self.turns
        } else {
            0
        };
        MeasureResult {
            distribution: outcomes.into_iter().zip(chances).map(row).collect(),
            by_turn: (0..turns).map(|_| dice.figure_of(&measure)).collect(),

            ..result(measure.clone(), dice.figure_of(&measure))
        }
    }

    fn case(&self, scenario: usize, variant: usize, side: usize) -> CaseResult {
        let mut dice = self.dice(scenario * 1000 + variant * 10 + side, variant);
        let measures = self
            .measures()
            .into_iter()
            .map(|measure| self.result(measure, &mut dice))
            .collect();
        let mut chances = dice.chances(30);
        chances.sort_by(|a, b| b.value().unwrap().total_cmp(&a.value().unwrap()));
        let row = |chance| SpreadRow {
            orders: Some(
                (0..self.zones)
                    .map(|_| (dice.share() * 4.0) as i64)
                    .collect(),
            ),
            chance,
        };
        let mut case = CaseResult {
            name: CaseName {
                scenario,
                variant,
                side: self.side(side),
                setting: Vec::new(),
                turns: GameLength::Fixed(self.turns),
            },
            is_reference: scenario == 0 && variant == 0,
            zones: (0..self.zones)
                .map(|zone| ZoneInfo {
                    name: (self.name)("zone", zone),
                    units: Some(4),
                })
                .collect(),
            spread: chances.into_iter().map(row).collect(),
            ..case(variant, measures)
        };
        let goal = &self.measures()[if self.sides > 1 { 0 } else { 2 }];
        let mut ends = [(); 2].map(|()| dice.figure_of(goal).value().unwrap());
        ends.sort_by(|a, b| b.total_cmp(a));
        sample_play::play(&mut case, goal, true, ends);
        sample_play::choose(&mut case, &(self.name)("choice", variant));
        case
    }

    /// For each path, whether its values are words.
    fn sweep(&self, number: usize, paths: &[bool]) -> SweepResult {
        let path = |(place, &has_words): (usize, &bool)| {
            let value = |step: usize| {
                if has_words {
                    (self.name)("value", step)
                } else {
                    step.to_string()
                }
            };
            VariedPath {
                path: (self.name)("path", place),
                values: (0..self.steps).map(value).collect(),
                label: None,
            }
        };
        let measures: Vec<Arc<Measure>> =
            self.measures().into_iter().take(3).map(Arc::new).collect();
        let mut cells = Vec::new();
        for variant in 0..if paths.len() > 1 {
            self.variants.min(2)
        } else {
            self.variants
        } {
            let mut dice = self.dice(number * 100 + variant, variant);
            // Some cells are missing, as those that fail a check are.
            for cell in
                (0..self.steps.pow(paths.len() as u32)).filter(|cell| (cell + variant) % 11 != 10)
            {
                let at: Vec<usize> = (0..paths.len() as u32)
                    .rev()
                    .map(|path| cell / self.steps.pow(path) % self.steps)
                    .collect();
                let measures = measures
                    .iter()
                    .map(|measure| (measure.clone(), dice.figure_of(measure)))
                    .collect();
                cells.push(SweepCell {
                    variant,
                    side: self.side(0),
                    is_unchanged: at.iter().all(|&step| step == self.steps / 2),
                    at,
                    turns: GameLength::Fixed(self.turns),
                    empty_zones: Vec::new(),
                    games: Some(1000),
                    measures,
                });
            }
        }
        SweepResult {
            name: Some((self.name)("sweep", number)),
            about: None,
            paths: paths.iter().enumerate().map(path).collect(),
            cells,
        }
    }

    /// With a request for every kind of chart, so that even constant figures are drawn.
    pub fn findings(&self) -> Findings {
        let mut requests = vec![
            request("zones", ChartKind::Distribution, &[]),
            request(
                "each",
                ChartKind::Distribution,
                &["score", "mood", "time", "hope"],
            ),
            request("skill", ChartKind::Control, &[]),
            request("spreads", ChartKind::Spread, &[]),
            request("stalls", ChartKind::Variants, &[]),
            request(
                "mixed",
                ChartKind::Variants,
                &["hope", "fear", "share", "score"],
            ),
            request("pair", ChartKind::TradeOff, &["hope", "fear"]),
            request("loose pair", ChartKind::TradeOff, &["score", "time"]),
            request("outcomes", ChartKind::Results, &[]),
            request("zones by turn", ChartKind::ByTurn, &[]),
            request("score by turn", ChartKind::ByTurn, &["score"]),
        ];
        let sweep = |number| ChartRequest {
            sweep: Some(name(&(self.name)("sweep", number))),
            ..request("swept", ChartKind::Sweep, &["hope", "score"])
        };
        requests.extend((0..3).map(sweep));
        let scenario = |number: usize| ScenarioAsRun {
            sides: Vec::new(),
            is_battle: false,
            name: format!("sample {number}"),
            title: (self.name)("title", number),
            about: Some((self.name)("about", number)),
            text: format!("title = '{}'\n", (self.name)("title", number)),
            changes: Vec::new(),
            gives_orders: true,
            variants: (0..self.variants)
                .map(|index| variant(&self.variant(index), Some((self.name)("about", index))))
                .collect(),
            charts: if number == 0 {
                requests.clone()
            } else {
                Vec::new()
            },
        };
        let cases = (0..self.scenarios * self.variants * self.sides).map(|place| {
            self.case(
                place / self.sides / self.variants,
                place / self.sides % self.variants,
                place % self.sides,
            )
        });
        sample_play::with_players(Findings {
            scenarios: (0..self.scenarios).map(scenario).collect(),
            sweeps: vec![
                self.sweep(0, &[false]),
                self.sweep(1, &[true]),
                self.sweep(2, &[false, true]),
            ],
            ..findings(cases.collect(), Vec::new())
        })
    }
}

//! The reference's odds for a rule: from every way that it can go if those are few, or else from a
//! sample.

use std::collections::{BTreeMap, BTreeSet};

use super::halt::Halt;
use super::randomness::{NEGLIGIBLE, Randomness};
use super::reference::{MEASURE_LIMIT, Memory, Player, STEP_LIMIT, Scene};
use super::tree::*;

/// Turns and loop passes, for playing every way and again for a sample.
const MOST_PLAY: u32 = 20_000;
const MOST_READINGS: usize = 100_000;

pub type Chances = BTreeMap<Datum, f64>;

#[derive(Default)]
pub struct Odds {
    /// By a measure's name: its chances in each turn, or once for a game measure. They add up to the
    /// chance that it counts there. A share has its divisor under `NAME/`.
    pub measures: BTreeMap<String, Vec<Chances>>,
    /// The chance that each turn is played.
    pub played: Vec<f64>,
    /// How many were sampled. `None` if every way was played.
    pub games: Option<u64>,
    /// Whether some ways were too unlikely to follow.
    pub is_cut_short: bool,
    /// The earliest turn in which play went wrong. The measures then mean nothing.
    pub error: Option<Error>,
}

pub struct Error {
    pub turn: i64,
    pub chance: f64,
    /// `None` for an error outside the steps.
    pub steps: BTreeSet<Option<usize>>,
}

struct Question {
    /// `None` for a measure of another side, which is read only for its errors.
    name: Option<String>,
    side: usize,
    /// Whether a turn or game counts, if not all do.
    counts: Option<Expr>,
    zone: Option<Name>,
    value: Expr,
    is_per_game: bool,
}

pub fn odds(rule: &Rule, side: usize, seed: u64) -> Odds {
    let mut questions = questions(rule, side);
    for other in (0..rule.sides()).filter(|&other| other != side) {
        let is_own = |question: &Question| {
            question
                .name
                .as_ref()
                .is_some_and(|name| name.starts_with('m'))
        };
        let own = self::questions(rule, other).into_iter().filter(is_own);
        questions.extend(own.map(|question| Question {
            name: None,
            ..question
        }));
    }
    every_way(rule, &questions).unwrap_or_else(|| sample(rule, &questions, seed))
}

fn questions(rule: &Rule, side: usize) -> Vec<Question> {
    let mut questions = Vec::new();
    let mut ask = |name: String, zone, value: Expr, is_per_game| {
        let is_share = (rule.measures.iter())
            .any(|own| own.over.is_some() && name.split(['.', '/']).next() == Some(&own.name));
        let counts = match value.form {
            Form::SoFar("first") if rule.can_end && !is_share => {
                Some(infix(value.clone(), "<", number(rule.never())))
            }
            Form::BuiltIn("stall") if name.starts_with("stall") => Some(Expr {
                form: Form::BuiltIn("can_stall"),
                parts: value.parts.clone(),
            }),
            _ => None,
        };
        questions.push(Question {
            name: Some(name),
            side,
            counts,
            zone,
            value,
            is_per_game,
        })
    };
    for measure in built_in_measures(&rule.zones).iter().chain(&rule.measures) {
        let Measure { name, value, over } = measure;
        let is_per_game = value.is_per_game() || over.as_ref().is_some_and(Expr::is_per_game);
        let zones = rule
            .zones
            .iter()
            .map(|zone| Some(zone.name))
            .filter(|_| measure.is_per_zone());
        for zone in zones.chain((!measure.is_per_zone()).then_some(None)) {
            let name = zone.map_or(name.clone(), |zone| format!("{name}.{zone}"));
            if let Some(over) = over {
                ask(format!("{name}/"), zone, over.clone(), is_per_game);
            } else if value.form == Form::SoFar("first") {
                ask(
                    format!("{name}.never"),
                    zone,
                    infix(value.clone(), ">", number(rule.never() - 1)),
                    true,
                );
            }
            ask(name, zone, value.clone(), is_per_game);
        }
    }
    for (zone, mood) in rule
        .zones
        .iter()
        .flat_map(|zone| MOODS.map(|mood| (zone.name, mood)))
    {
        let count =
            Form::Variable("results").of([Form::Word(zone).alone(), Form::Word(mood).alone()]);
        ask(format!("results.{zone}.{mood}"), None, count, false);
    }
    let at_the_end = [
        ("length", "turn", rule.can_end),
        ("out_of_turns", "out_of_turns", rule.can_end),
        ("wins", "wins", rule.has_win()),
        ("drawn", "drawn", rule.has_win()),
    ];
    for (name, value, _) in at_the_end.into_iter().filter(|(.., is_asked)| *is_asked) {
        ask(name.into(), None, Form::BuiltIn(value).alone(), true);
    }
    ask(String::new(), None, Form::BuiltIn("idle").alone(), false);
    ask(
        "spread".into(),
        None,
        Form::BuiltIn("spread").alone(),
        false,
    );
    questions
}

impl Odds {
    fn note_error(&mut self, turn: i64, step: Option<usize>, chance: f64) {
        if self.error.as_ref().is_none_or(|error| turn < error.turn) {
            self.error = Some(Error {
                turn,
                chance: 0.0,
                steps: BTreeSet::new(),
            });
        }
        if let Some(error) = self.error.as_mut().filter(|error| error.turn == turn) {
            // Several measures may fail in one game.
            error.chance = if step.is_some() {
                error.chance + chance
            } else {
                error.chance.max(chance)
            };
            error.steps.insert(step);
        }
    }

    /// Reads a question at the end of a turn, and gives what there is to remember.
    fn read(
        &mut self,
        rule: &Rule,
        question: &Question,
        turn: i64,
        scene: &Scene,
        memory: Memory,
        chance: f64,
    ) -> Memory {
        let mut no_dice = Randomness::first_way();
        let mut player = Player::new(rule, turn, MEASURE_LIMIT, &mut no_dice);
        player.memory = memory;
        player
            .items
            .extend(question.zone.map(|zone| ("zone", Datum::Word(zone))));
        player.side = question.side;
        let is_due = if question.is_per_game {
            turn == rule.last_turn() || scene.ending.is_some()
        } else {
            !scene.armies[question.side].skips
        };
        let value = player.remember(&question.value, scene).and_then(|()| {
            let counts = match &question.counts {
                Some(counts) => {
                    player.remember(counts, scene)?;
                    is_due && player.holds(counts, scene)?
                }
                None => is_due,
            };
            counts
                .then(|| player.value(&question.value, scene))
                .transpose()
        });
        match value {
            Ok(value) => {
                if let Some(name) = &question.name {
                    let index = if question.is_per_game {
                        0
                    } else {
                        turn as usize - 1
                    };
                    let turns = self.measures.entry(name.clone()).or_default();
                    turns.resize(turns.len().max(index + 1), Chances::new());
                    if let Some(value) = value {
                        *turns[index].entry(value).or_default() += chance;
                    }
                }
            }
            Err(_) => self.note_error(turn, None, chance),
        }
        player.memory
    }
}

/// Exact odds, by playing every way that the dice can fall. `None` if that is too much work.
fn every_way(rule: &Rule, questions: &[Question]) -> Option<Odds> {
    let mut odds = Odds::default();
    let (mut played, mut read) = (0, 0);
    let mut starts = BTreeMap::from([(Scene::at_start(rule), 1.0)]);
    // For each question, the chance of each start (by its index among them) with each memory.
    let mut memories = vec![BTreeMap::from([((0, Memory::new()), 1.0)]); questions.len()];
    for turn in 1..=rule.last_turn() {
        let still_playing: f64 = starts.values().sum();
        if still_playing < NEGLIGIBLE {
            odds.is_cut_short |= !starts.is_empty();
            break;
        }
        odds.played.push(still_playing);
        // Play the turn in every way from each start, and merge equal endings.
        let mut next_starts: BTreeMap<Scene, f64> = BTreeMap::new();
        let mut endings = Vec::new();
        for (start, start_chance) in &starts {
            let mut ends: BTreeMap<Scene, f64> = BTreeMap::new();
            let mut randomness = Randomness::first_way();
            loop {
                let mut player = Player::new(rule, turn, STEP_LIMIT, &mut randomness);
                let end = player.play_turn(start.clone());
                played += 1 + player.passes;
                let (chance, has_more) = randomness.next_way();
                match end {
                    Ok(end) => *ends.entry(end).or_default() += chance,
                    Err((Halt::Negligible, _)) => odds.is_cut_short = true,
                    Err((_, step)) => odds.note_error(turn, step, start_chance * chance),
                }
                if played > MOST_PLAY {
                    return None;
                } else if !has_more {
                    break;
                }
            }
            for (end, chance) in ends.iter().filter(|(end, _)| end.ending.is_none()) {
                *next_starts.entry(end.cleared(rule)).or_default() += start_chance * chance;
            }
            endings.push(ends);
        }
        let indexes: BTreeMap<&Scene, usize> = next_starts.keys().zip(0..).collect();
        let endings: Vec<Vec<_>> = endings
            .iter()
            .map(|ends| {
                ends.iter()
                    .map(|(end, chance)| (end, indexes.get(&end.cleared(rule)).copied(), chance))
                    .collect()
            })
            .collect();
        // Read each question at each ending, and carry its memory on to the next start.
        for (question, memories) in questions.iter().zip(&mut memories) {
            for ((start, memory), start_chance) in std::mem::take(memories) {
                read += endings[start].len();
                if read > MOST_READINGS {
                    return None;
                }
                for &(end, next_start, chance) in &endings[start] {
                    let memory = odds.read(
                        rule,
                        question,
                        turn,
                        end,
                        memory.clone(),
                        start_chance * chance,
                    );
                    if let Some(next_start) = next_start {
                        *memories.entry((next_start, memory)).or_default() += start_chance * chance;
                    }
                }
            }
        }
        if odds.error.is_some() {
            break;
        }
        starts = next_starts;
    }
    Some(odds)
}

fn sample(rule: &Rule, questions: &[Question], seed: u64) -> Odds {
    let mut randomness = Randomness::seeded(seed);
    // A few trial turns show what a game costs, and so how many can be afforded.
    let mut trial = Player::new(rule, 1, STEP_LIMIT, &mut randomness);
    let trials = (0..10)
        .take_while(|_| trial.play_turn(Scene::at_start(rule)).is_ok())
        .count();
    let play_in_a_game = (5 + trial.passes / trials.max(1) as u32) * rule.turns as u32;
    let games = u64::from(MOST_PLAY / play_in_a_game).max(300);
    let (mut odds, share) = (
        Odds {
            games: Some(games),
            ..Odds::default()
        },
        1.0 / games as f64,
    );
    for _ in 0..games {
        let mut scene = Scene::at_start(rule);
        let mut memories = vec![Memory::new(); questions.len()];
        for turn in 1..=rule.last_turn() {
            if scene.ending.is_some() {
                break;
            }
            match Player::new(rule, turn, STEP_LIMIT, &mut randomness)
                .play_turn(scene.cleared(rule))
            {
                Ok(end) => scene = end,
                Err((_, step)) => odds.note_error(turn, step, share),
            }
            if odds.error.is_some() {
                return odds;
            }
            for (question, memory) in questions.iter().zip(&mut memories) {
                *memory = odds.read(rule, question, turn, &scene, std::mem::take(memory), share);
            }
        }
    }
    odds
}

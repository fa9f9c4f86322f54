//! A lowered case: its code, and the names that turn the engines' numbers back into words.

use std::borrow::Cow;
use std::ops::Range;

use indexmap::IndexSet;
use rustc_hash::FxHashMap;

use super::code::{Code, Fault, Per};
use super::length::GameLength;
use super::play::Play;
use super::prune::prune;
use super::second_form::SecondForm;
use crate::scenario::{Better, Mistake, Mistakes, Published};

#[derive(Debug, Clone)]
pub struct Program {
    pub code: Code,
    /// One for each of the code's readings, in the same order: the built-in ones, the file's, the
    /// results.
    pub measures: Vec<Measure>,
    /// The word that each number stands for. 0 is `none`, and the zones follow from 1.
    pub words: Vec<String>,
    /// Unless it is fixed, a whole `first(...)` measure is over the games in which it happened.
    pub length: GameLength,
    /// Only a whole program has it, as it comes from the compiler.
    pub play: Option<Play>,
    /// Whether some side plays its best, though the code still has it choose at random.
    pub awaits_play: bool,
    /// For each measure, what the search for best play has found of it.
    pub given: Vec<Option<Given>>,
    /// The side of the battle that each measure is of. 0 where there is no battle.
    pub(super) owners: Vec<usize>,
    /// For a message.
    pub case: String,
    pub(super) faults: Mistakes,
    pub(super) notes: Vec<Note>,
    /// For the simulator.
    pub(super) array_form: Option<SecondForm>,
    /// For the solver.
    pub(super) pool_form: Option<SecondForm>,
    /// Whether some pool is so large that the solver is far better off with it.
    pub(super) has_large_pool: bool,
    /// Whether some card stands for others.
    #[cfg(test)]
    pub merges_cards: bool,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Given {
    /// The measure's reading is only a stand-in.
    Figure(f64),
    /// The mean of a goal, for where the solver does not reach it.
    Mean(f64),
}

#[derive(Debug, Clone, PartialEq)]
pub struct Measure {
    /// As reports write it: `on_target`, `stall.left`, `results.left.charge`, `attack_time.never`.
    pub name: String,
    /// The name without its zone and result: `stall`, `results`, `attack_time.never`.
    pub family: String,
    /// Counted from the left, from 0.
    pub zone: Option<usize>,
    pub zone_name: Option<String>,
    /// The file's label or else the name; for a built-in measure, a plain phrase. It names the
    /// zone.
    pub label: String,
    /// The label of the whole family, with no zone's name in it.
    pub family_label: String,
    pub about: Option<String>,
    pub per: Per,
    pub kind: MeasureKind,
    pub better: Option<Better>,
    pub published: Option<Published>,
    pub role: Role,
    /// Whether its figure is written as a percentage.
    pub is_percentage: bool,
}

impl Measure {
    pub fn is_built_in(&self) -> bool {
        !matches!(self.role, Role::Own | Role::Never | Role::Distance)
    }

    /// What a message calls a measure of the kind [`MeasureKind::Share`].
    pub fn what_share(&self) -> &'static str {
        match self.role {
            Role::AtRandom | Role::Control => "a figure of a way of playing",
            _ => "a share",
        }
    }
}

impl Role {
    /// Whether it says how a game ends.
    pub fn is_of_ending(self) -> bool {
        self == Self::Wins || self.is_same_for_all_sides()
    }

    /// Whether every side of a battle has the one figure.
    pub fn is_same_for_all_sides(self) -> bool {
        matches!(self, Self::Length | Self::OutOfTurns | Self::Drawn)
    }
}

/// What a measure is for. Reports go by this, and never by a measure's name.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Role {
    /// Written in the file, or with `--measure`.
    Own,
    /// The chance that one of the file's `first(...)` measures never happens.
    Never,
    Orders,
    Used,
    Wasted,
    Stall,
    TotalUsed,
    Stalls,
    LongestStall,
    Drought,
    WorstDrought,
    Length,
    OutOfTurns,
    Wins,
    Drawn,
    /// The goal's figure if the side chose at random.
    AtRandom,
    /// How much better the goal's figure is than that.
    Control,
    /// The turns in which a side of a battle stalls because it never acted. It is there to warn
    /// of, and is not reported as a measure.
    Idle,
    /// The count of one outcome in `results`.
    Results,
    /// How unlike another scenario a setting is, for `tune --like`.
    Distance,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum MeasureKind {
    /// A yes/no.
    Chance,
    Number,
    /// The value of a `first(...)`: a number, in which [`GameLength::never`] stands for never.
    FirstTurn,
    /// Has a distribution and no mean.
    Word,
    /// Has a mean and no distribution.
    Share,
    /// The count of this outcome in `results`. Has a mean and no distribution.
    Result(String),
}

/// Why a case gave no program.
#[derive(Debug, Clone)]
pub enum Refusal {
    /// The rule is sound, but this sentence of `[checks]` is false. A sweep skips such a cell.
    FailedCheck {
        sentence: String,
        mistake: Mistake,
    },
    Mistakes(Mistakes),
}

/// What an `Instruction::Note` is about.
#[derive(Debug, Clone)]
pub(super) struct Note {
    pub side: Option<String>,
    pub step: String,
    pub telling: Telling,
    pub subject: String,
    pub showing: Showing,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Telling {
    Event(EventKind),
    /// One option of the next choice.
    Option,
    /// So is each number after the last option, up to this one.
    OptionsUpTo,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Showing {
    Number,
    YesNo,
    Word,
}

/// One thing that happened in a narrated game, such as `d6` and `4`, or `points` and `3`.
#[derive(Debug, Clone, PartialEq)]
pub struct Event {
    /// In a battle, the side whose step it was. `None` for a step of the battle's own.
    pub side: Option<String>,
    pub step: String,
    pub kind: EventKind,
    /// The dice as written, the deck, the variable, or whoever loses units.
    pub subject: String,
    pub value: String,
    /// For a choice: each option, with the goal's figure that it leads to if all goes on at its
    /// best. A side that plays at random has no figures, nor has a choice that changes nothing.
    pub options: Vec<(String, Option<f64>)>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum EventKind {
    Die,
    /// The subject is a table, and the value a roll with its modifiers.
    LookedUp,
    /// A card drawn, or taken into the hand.
    Drew,
    Played,
    /// The subject is the variable, and the value is the option that was taken.
    Chose,
    /// A variable, or a cell of one, got this value.
    Set,
    /// A zone lost this many units.
    Lost,
    /// The value is the unit.
    LostUnit,
    Ended,
    /// The value is the side.
    Won,
}

impl Program {
    /// The program with only these measures, and without the work that only the others need.
    /// It fails wherever the whole program would.
    pub fn only(&self, wanted: impl Fn(&Measure) -> bool, spread: bool) -> Self {
        let spreads = if spread { self.code.spreads.len() } else { 0 };
        self.part(|index| wanted(&self.measures[index]), 0..spreads)
    }

    /// One side's share of a program that holds all the sides of a battle.
    pub fn of_side(&self, side: usize) -> Self {
        let spread = if side < self.code.spreads.len() {
            side..side + 1
        } else {
            0..0
        };
        self.part(|index| self.owners[index] == side, spread)
    }

    /// Where the measures of [`Self::of_side`] stand in this program.
    pub fn measures_of_side(&self, side: usize) -> impl Iterator<Item = usize> {
        (0..self.owners.len()).filter(move |&index| self.owners[index] == side)
    }

    /// The program with each choice left as the code has it, which at first is at random.
    pub fn as_written(&self) -> Self {
        Self {
            awaits_play: false,
            ..self.only(|_| true, true)
        }
    }

    pub fn given_figure(&self, index: usize) -> Option<f64> {
        match self.given[index]? {
            Given::Figure(figure) => Some(figure),
            Given::Mean(_) => None,
        }
    }

    pub fn only_given(&self) -> Self {
        self.part(|index| self.given_figure(index).is_some(), 0..0)
    }

    /// Whether every figure is given, so that no engine is needed.
    pub fn is_given(&self) -> bool {
        !self.given.is_empty()
            && (0..self.given.len()).all(|index| self.given_figure(index).is_some())
    }

    fn part(&self, wanted: impl Fn(usize) -> bool, spreads: Range<usize>) -> Self {
        let kept: Vec<usize> = (0..self.measures.len()).filter(|&at| wanted(at)).collect();
        let readings: Vec<_> = kept.iter().map(|&at| self.code.readings[at]).collect();
        let kept_spreads = &self.code.spreads[spreads.clone()];
        let (code, faults) = prune(&self.code, &readings, kept_spreads, Vec::new());
        let faults = faults
            .into_iter()
            .map(|fault| self.faults[fault].clone())
            .collect();
        let [array_form, pool_form] = [&self.array_form, &self.pool_form]
            .map(|form| Some(self.in_step(form)?.part(&kept, spreads.clone(), &code)));
        Self {
            array_form,
            pool_form,
            has_large_pool: self.has_large_pool,
            code,
            measures: kept.iter().map(|&at| self.measures[at].clone()).collect(),
            owners: kept.iter().map(|&at| self.owners[at]).collect(),
            given: kept.iter().map(|&at| self.given[at]).collect(),
            #[cfg(test)]
            merges_cards: self.merges_cards,
            play: None,
            awaits_play: self.awaits_play,
            faults,
            words: self.words.clone(),
            length: self.length,
            case: self.case.clone(),
            notes: self.notes.clone(),
        }
    }

    fn in_step<'f>(&self, form: &'f Option<SecondForm>) -> Option<&'f SecondForm> {
        form.as_ref()
            .filter(|form| form.is_in_step_with(&self.code))
    }

    /// The same program in the form that is quickest to simulate, which the solver may not take.
    pub fn for_simulator(&self) -> Cow<'_, Self> {
        self.in_form(&self.array_form)
    }

    /// The same program in the form that is quickest to solve, which the simulator may not take.
    pub fn for_solver(&self) -> Cow<'_, Self> {
        self.in_form(&self.pool_form)
    }

    /// Whether [`Self::for_solver`] has pools, none of which is sure to be the better way.
    pub fn has_only_small_pools(&self) -> bool {
        !self.has_large_pool && self.in_step(&self.pool_form).is_some()
    }

    fn in_form(&self, form: &Option<SecondForm>) -> Cow<'_, Self> {
        match self.in_step(form) {
            Some(form) => Cow::Owned(Self {
                code: form.code_for(&self.code),
                faults: form.faults.clone(),
                array_form: None,
                pool_form: None,
                // Field by field, since the ordinary code may take tens of megabytes.
                measures: self.measures.clone(),
                words: self.words.clone(),
                play: self.play.clone(),
                given: self.given.clone(),
                owners: self.owners.clone(),
                case: self.case.clone(),
                notes: self.notes.clone(),
                ..*self
            }),
            None => Cow::Borrowed(self),
        }
    }

    /// An error found in play, naming the case, step and turn.
    pub fn explain(&self, fault: Fault) -> Mistake {
        let mistake = self.faults[fault.fault].clone();
        Mistake {
            message: mistake.message + &self.when(fault.turn),
            ..mistake
        }
    }

    /// How the message of an error in play ends.
    pub fn when(&self, turn: u32) -> String {
        format!(", on turn {turn} of {}", self.case)
    }

    /// For code whose one measure has had its reading replaced by several of this kind.
    pub fn read_as(&mut self, kind: MeasureKind) {
        let measure = Measure {
            kind,
            ..self.measures[0].clone()
        };
        self.measures = vec![measure; self.code.readings.len()];
        self.given = vec![None; self.measures.len()];
    }

    pub fn shown(&self, value: i64, showing: Showing) -> String {
        match showing {
            Showing::Number => value.to_string(),
            Showing::YesNo => (value != 0).to_string(),
            Showing::Word => self.words[value as usize].clone(),
        }
    }

    /// Any note from this number up is not the compiler's.
    pub fn note_count(&self) -> usize {
        self.notes.len()
    }

    /// What the notes of a turn tell. `figures` is given the notes that are not the compiler's, up
    /// to a choice, and gives what each of its options leads to.
    pub fn events(
        &self,
        notes: &[(usize, i64)],
        mut figures: impl FnMut(&[(usize, i64)]) -> Vec<(i64, f64)>,
    ) -> Vec<Event> {
        let (mut events, mut others) = (Vec::new(), Vec::new());
        let mut options = IndexSet::<i64>::new();
        for &(note, value) in notes {
            let Some(note) = self.notes.get(note) else {
                others.push((note, value));
                continue;
            };
            let kind = match note.telling {
                Telling::Event(kind) => kind,
                Telling::Option => {
                    options.insert(value);
                    continue;
                }
                Telling::OptionsUpTo => {
                    options.extend(options.last().map_or(value, |low| low + 1)..=value);
                    continue;
                }
            };
            let mut event = Event {
                side: note.side.clone(),
                step: note.step.clone(),
                kind,
                subject: note.subject.clone(),
                value: self.shown(value, note.showing),
                options: Vec::new(),
            };
            if kind == EventKind::Chose {
                let figures: FxHashMap<i64, f64> =
                    figures(&std::mem::take(&mut others)).into_iter().collect();
                let told = |option| {
                    (
                        self.shown(option, note.showing),
                        figures.get(&option).copied(),
                    )
                };
                event.options = options.drain(..).map(told).collect();
            }
            events.push(event);
        }
        events
    }
}

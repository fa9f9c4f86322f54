//! A lowered case: its code, and the names that turn the engines' numbers back into words.

use super::code::{Code, Fault, Per};
use super::prune::prune;
use crate::scenario::{Better, Mistake, Mistakes, Published};

#[derive(Debug, Clone)]
pub struct Program {
    pub code: Code,
    /// One for each of the code's readings, in the same order: the built-in ones, the file's, the
    /// results.
    pub measures: Vec<Measure>,
    /// The word that each number stands for. 0 is `none`, and the zones follow from 1.
    pub words: Vec<String>,
    pub(super) case: String,
    pub(super) faults: Mistakes,
    pub(super) notes: Vec<Note>,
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
    /// The value of a `first(...)`: a number, in which `turns + 1` stands for never.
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
    pub step: String,
    pub kind: EventKind,
    pub subject: String,
    pub showing: Showing,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Showing {
    Number,
    YesNo,
    Word,
}

/// One thing that happened in a narrated game, such as `d6` and `4`, or `points` and `3`.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Event {
    pub step: String,
    pub kind: EventKind,
    /// The dice as written, the deck, or the variable.
    pub subject: String,
    pub value: String,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum EventKind {
    Die,
    /// A card drawn, or taken into the hand.
    Drew,
    Played,
    /// A variable, or a cell of one, got this value.
    Set,
}

impl Program {
    /// The program with only these measures, and without the work that only the others need.
    /// It fails wherever the whole program would.
    pub fn only(&self, wanted: impl Fn(&Measure) -> bool, spread: bool) -> Self {
        let kept = self
            .measures
            .iter()
            .zip(&self.code.readings)
            .filter(|(measure, _)| wanted(measure));
        let (measures, readings): (_, Vec<_>) = kept
            .map(|(measure, &reading)| (measure.clone(), reading))
            .unzip();
        let (code, faults) = prune(
            &self.code,
            &readings,
            if spread { &self.code.spread } else { &[] },
        );
        let faults = faults
            .into_iter()
            .map(|fault| self.faults[fault].clone())
            .collect();
        Self {
            code,
            measures,
            faults,
            words: self.words.clone(),
            case: self.case.clone(),
            notes: self.notes.clone(),
        }
    }

    /// An error found in play, naming the case, step and turn.
    pub fn explain(&self, fault: Fault) -> Mistake {
        let mistake = self.faults[fault.fault].clone();
        Mistake {
            message: format!(
                "{}, on turn {} of {}",
                mistake.message, fault.turn, self.case
            ),
            ..mistake
        }
    }

    pub fn event(&self, note: usize, value: i64) -> Event {
        let Note {
            step,
            kind,
            subject,
            showing,
        } = self.notes[note].clone();
        let value = match showing {
            Showing::Number => value.to_string(),
            Showing::YesNo => (value != 0).to_string(),
            Showing::Word => self.words[value as usize].clone(),
        };
        Event {
            step,
            kind,
            subject,
            value,
        }
    }
}

//! One side under one variant, with every layer applied. Lists keep the file's order.

use std::sync::Arc;

use super::{Name, RuleText, Span};

#[derive(Debug, Clone)]
pub struct Case {
    pub variant: String,
    pub side: Option<String>,
    pub turns: Turns,
    pub parameters: Vec<Setting>,
    /// Never empty: a file with no zones has one, `army`.
    pub zones: Vec<Zone>,
    pub tables: Vec<Table>,
    pub state: Vec<StateVariable>,
    pub decks: Vec<Deck>,
    pub steps: Vec<Step>,
    pub measures: Vec<Question>,
    pub checks: Vec<Check>,
    pub player: Player,
    /// The battle that this side is in.
    pub battle: Option<Arc<Battle>>,
}

/// How the side decides at a `choose`.
#[derive(Debug, Clone)]
pub struct Player {
    pub goal: Option<Goal>,
    /// If not, each option is as likely as the next.
    pub plays_best: bool,
}

/// The measure whose mean the player makes as high, or as low, as it can be.
#[derive(Debug, Clone)]
pub struct Goal {
    pub wants_highest: bool,
    /// As written, such as `length` or `stall.left`. It may name no measure.
    pub measure: Name,
}

/// How long a game can last.
#[derive(Debug, Clone)]
pub enum Turns {
    /// The default, which depends on whether the rule can end.
    Unstated,
    AtMost(u32),
    /// With where it was written.
    UntilItEnds(Span),
}

/// The sides of one variant in one game, and what they share.
#[derive(Debug, Clone)]
pub struct Battle {
    /// Two or more, in the file's order, all with the same `turns`. None has a `battle`.
    pub sides: Vec<(Name, Case)>,
    pub steps: Vec<Step>,
    pub state: Vec<StateVariable>,
    pub decks: Vec<SharedDeck>,
}

#[derive(Debug, Clone)]
pub struct SharedDeck {
    /// Its `hand` is the first side's.
    pub deck: Deck,
    /// The size of each side's hand. Empty if the deck has none.
    pub hands: Vec<u32>,
}

impl Case {
    /// Every side that plays in this case's game.
    pub fn sides(&self) -> Vec<&Case> {
        match &self.battle {
            Some(battle) => battle.sides.iter().map(|(_, side)| side).collect(),
            None => vec![self],
        }
    }

    /// Its place among [`Self::sides`].
    pub fn place(&self) -> usize {
        let sides = self.sides();
        sides
            .iter()
            .position(|side| side.side == self.side)
            .unwrap_or(0)
    }

    /// The battle's steps, and then those of each side.
    pub fn all_steps(&self) -> impl Iterator<Item = &Step> {
        let of_battle = self.battle.iter().flat_map(|battle| &battle.steps);
        of_battle.chain(self.sides().into_iter().flat_map(|side| &side.steps))
    }

    /// As [`Self::label`], less the side where all play in one game.
    pub fn game_label(&self) -> String {
        match self.battle {
            Some(_) => format!("variant `{}`", self.variant),
            None => self.label(),
        }
    }

    /// "variant `pull` for `French`", for a message.
    pub fn label(&self) -> String {
        match &self.side {
            Some(side) => format!("variant `{}` for `{side}`", self.variant),
            None => format!("variant `{}`", self.variant),
        }
    }
}

#[derive(Debug, Clone)]
pub enum Constant {
    /// Within ±2,000,000,000. The tighter limit of steps applies where a step reads it.
    Number(i64),
    YesNo(bool),
    Word(Name),
}

/// A parameter, an attribute, or a cell of a state variable.
#[derive(Debug, Clone)]
pub struct Setting {
    pub name: Name,
    pub value: Constant,
    /// Where the value was written.
    pub span: Span,
}

#[derive(Debug, Clone)]
pub struct Zone {
    pub name: Name,
    pub units: Units,
    pub attributes: Vec<Setting>,
}

#[derive(Debug, Clone)]
pub enum Units {
    /// The zone can use any number of orders.
    Unstated,
    Counted(u32),
    Named(Vec<Unit>),
}

impl Units {
    pub fn count(&self) -> Option<u32> {
        match self {
            Self::Unstated => None,
            Self::Counted(count) => Some(*count),
            Self::Named(units) => Some(units.len() as u32),
        }
    }
}

#[derive(Debug, Clone)]
pub struct Unit {
    pub name: Name,
    pub attributes: Vec<Setting>,
}

#[derive(Debug, Clone)]
pub struct Table {
    /// For a table inside a table, the key of its row.
    pub name: Name,
    /// Never empty.
    pub rows: Rows,
}

#[derive(Debug, Clone)]
pub enum Rows {
    /// Rising, with no overlap. An open end (`"5+"`) is a row for its one stated roll, and a
    /// flag. An `otherwise` has become rows for the gaps and for two open ends.
    Rolls {
        rows: Vec<RollRow>,
        open_below: bool,
        open_above: bool,
    },
    Words(Vec<(Name, Entry)>),
}

#[derive(Debug, Clone)]
pub struct RollRow {
    pub low: i64,
    pub high: i64,
    /// Of its key.
    pub span: Span,
    pub entry: Entry,
}

#[derive(Debug, Clone)]
pub enum Entry {
    Value(Constant),
    Table(Table),
}

#[derive(Debug, Clone)]
pub struct StateVariable {
    pub name: Name,
    /// The one value that fills every cell which `cells` doesn't name.
    pub fill: Option<(Constant, Span)>,
    /// Cells by name: a word, or a whole number as text.
    pub cells: Vec<Setting>,
}

#[derive(Debug, Clone)]
pub struct Deck {
    pub name: Name,
    pub hand: Option<u32>,
    /// The parameter that gave the size of the hand.
    pub hand_from: Option<Name>,
    pub cards: Vec<Card>,
}

#[derive(Debug, Clone)]
pub struct Card {
    pub name: Name,
    pub count: u32,
    /// The parameter that gave the count.
    pub count_from: Option<Name>,
    pub attributes: Vec<Setting>,
}

#[derive(Debug, Clone)]
pub struct Step {
    pub name: Name,
    pub text: RuleText,
    /// It runs once, at the start of turn 1, before every step that is not one.
    pub is_set_up: bool,
}

/// A measure as the file, or `--measure`, states it.
#[derive(Debug, Clone)]
pub struct Question {
    pub name: Name,
    pub value: RuleText,
    pub label: Option<String>,
    pub about: Option<String>,
    pub better: Option<Better>,
    /// With where it was written.
    pub show_as: Option<(ShowAs, Span)>,
    /// Only in the baseline, or the variant that states it.
    pub published: Option<Published>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Better {
    Higher,
    Lower,
}

/// How a share is written.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum ShowAs {
    Number,
    Percent,
}

/// A figure that someone printed.
#[derive(Debug, Clone, PartialEq)]
pub struct Published {
    pub written: String,
    /// 0.45 for "45%".
    pub value: f64,
    /// What its last digit is worth: 0.01 for "45%" and for 1.28.
    pub last_digit: f64,
}

impl Published {
    pub fn is_percentage(&self) -> bool {
        self.written.contains('%')
    }
}

#[derive(Debug, Clone)]
pub struct Check {
    pub sentence: Name,
    pub condition: RuleText,
}

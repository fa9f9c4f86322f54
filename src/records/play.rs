//! What best play is for one case, and the aids for playing it at the table.

use super::{Aim, Figure};

/// A case has one where it has `at_random` and `control`, and either of them is reported.
#[derive(Debug, Clone)]
pub struct Play {
    pub aim: Aim,
    /// The goal's figure under best play.
    pub best: Figure,
    /// Whether another side chooses and plays its best too.
    pub is_opposed: bool,
    /// One for each `choose` of the side, in the order of the steps. Empty where only some measures are shown.
    pub choices: Vec<Choice>,
    /// `None` where there is no control to keep, or no habit was found that keeps any.
    pub habit: Option<Habit>,
}

/// One `choose` of the rule text.
#[derive(Debug, Clone)]
pub struct Choice {
    pub step: String,
    /// What the choice is saved in, as written: `commander`, `target[z]`.
    pub variable: String,
    /// The whole statement, as written.
    pub statement: String,
    /// Which it is, from 1, if the step has that text more than once.
    pub occurrence: Option<usize>,
    /// False if every option is as good as the next wherever it arises. It then has no situations.
    pub matters: bool,
    /// The values that the best options depend on: `done[left]`, `South.ground`, `turn`.
    pub values: Vec<String>,
    /// Those with two options or more that arise under best play, likeliest first.
    pub situations: Vec<Situation>,
    /// How many rarer ones are not listed, and how often in a game they arise between them.
    pub left_out: (usize, f64),
    /// The lines of rule text that replace `statement` in the [`Habit`]. Empty if there is none.
    pub rule_of_thumb: Vec<String>,
    /// Whether those lines would break out of the quotes that the step now has.
    pub needs_long_quotes: bool,
    /// Where other cases share the step: the heading and key under which this one can have its own.
    pub own_copy: Option<(String, String)>,
}

#[derive(Debug, Clone)]
pub struct Situation {
    /// One for each of [`Choice::values`].
    pub values: Vec<String>,
    /// How many times it arises in a game, on average.
    pub per_game: f64,
    /// The options that tie for best.
    pub best: Vec<String>,
    /// The next best option, and how much worse it makes the goal's figure, on average.
    /// `None` if all the options tie.
    pub next_best: Option<(String, f64)>,
}

/// What comes of playing all of a side's rules of thumb in place of its choices. Both are exact.
#[derive(Debug, Clone, Copy)]
pub struct Habit {
    /// The goal's figure. A side that plays its best answers the habit as well as it can.
    pub figure: f64,
    /// The share of `control` that it keeps: over 0, and 1 at most.
    pub keeps: f64,
}

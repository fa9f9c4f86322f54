//! Collects the mistakes of a case, each under the name of the step, measure or check that has it.

use super::ids::SideId;
use crate::rules::limits::MOST_MISTAKES;
use crate::rules::vocabulary::Siblings;
use crate::scenario::{Mistake, Mistakes, Name, Span};

/// The part of a case that a text belongs to.
#[derive(Debug, Clone, Copy)]
pub enum Part<'a> {
    /// Outside any rule text.
    Sections,
    Step(&'a Name),
    Measure(&'a Name),
    Check,
}

impl Part<'_> {
    pub fn introduce(self, message: &str) -> String {
        match self {
            Self::Sections => message.to_owned(),
            Self::Step(name) => format!("in step `{name}`, {message}"),
            Self::Measure(name) => format!("in measure `{name}`, {message}"),
            Self::Check => format!("in [checks], {message}"),
        }
    }
}

/// Something that the rule text names, and the file lacks.
#[derive(Debug, Clone)]
pub enum Missing {
    Name(Name),
    Attribute(Siblings, Name),
}

pub struct Diagnostics<'a> {
    pub part: Part<'a>,
    pub side: SideId,
    /// How many sides play in the game.
    sides: usize,
    pub mistakes: Mistakes,
    /// For each mistake, the places of the sides that have it.
    pub sides_at_fault: Vec<Vec<usize>>,
    pub missing: Vec<Missing>,
}

impl Diagnostics<'_> {
    pub fn new(sides: usize) -> Self {
        Self {
            part: Part::Sections,
            side: SideId(sides),
            sides,
            sides_at_fault: Vec::new(),
            mistakes: Vec::new(),
            missing: Vec::new(),
        }
    }

    /// Tells callers not to spend time on advice that nobody will see.
    pub fn is_full(&self) -> bool {
        self.mistakes.len() >= MOST_MISTAKES
    }

    /// Keeps only the first mistake at a span: a second would have the same cause.
    pub fn push(&mut self, mistake: Mistake) {
        // A mistake of the battle's own is one of every side.
        let sides =
            (0..self.sides).filter(|&side| self.side.0 == side || self.side.0 == self.sides);
        match self
            .mistakes
            .iter()
            .position(|known| known.span == mistake.span)
        {
            Some(known) => {
                for side in sides {
                    if !self.sides_at_fault[known].contains(&side) {
                        self.sides_at_fault[known].push(side);
                    }
                }
            }
            None if self.is_full() => {}
            None => {
                self.sides_at_fault.push(sides.collect());
                self.mistakes.push(Mistake {
                    message: self.part.introduce(&mistake.message),
                    ..mistake
                });
            }
        }
    }

    /// Forgets all but the first few mistakes.
    pub fn truncate(&mut self, count: usize) {
        self.mistakes.truncate(count);
        self.sides_at_fault.truncate(count);
    }

    pub fn add(&mut self, span: &Span, message: impl Into<String>, advice: impl Into<String>) {
        self.push(Mistake::at(span, message).advise(advice));
    }
}

/// "`left`, `centre` and `right`", cut short if there are many.
pub fn listed<'a>(names: impl IntoIterator<Item = &'a str>) -> String {
    const MOST_LISTED: usize = 8;
    let mut names: Vec<String> = names
        .into_iter()
        .take(MOST_LISTED + 1)
        .map(|name| format!("`{name}`"))
        .collect();
    let too_many = names.len() > MOST_LISTED;
    match names.pop() {
        None => "none".into(),
        Some(only) if names.is_empty() => only,
        Some(_) if too_many => format!("{} and more", names.join(", ")),
        Some(last) => format!("{} and {last}", names.join(", ")),
    }
}

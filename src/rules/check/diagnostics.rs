//! Collects the mistakes of a case, each under the name of the step, measure or check that has it.

use super::ids::SideId;
use crate::rules::limits::MOST_MISTAKES;
use crate::rules::vocabulary::{Key, Siblings};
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
            Self::Step(name) if name.span.is_of_dice_question() => message.to_owned(),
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

/// What several mistakes may have in common, so that one change mends them all.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Cause {
    /// The name has no meaning.
    Unset(Key),
    /// The name is set, and is no variable.
    Fixed(Key),
    /// This word and one like it should be the same.
    Spelling(Key),
    /// Words that are not listed under `words`.
    Unlisted,
    NoBattle,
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
    /// Each with the index of the mistake that stands for it.
    causes: Vec<(Cause, usize)>,
    /// The words of [`Cause::Unlisted`].
    pub unlisted: Vec<Name>,
    /// A mistake has given some value a type that was not meant, so its uses are not judged.
    pub has_false_types: bool,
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
            causes: Vec::new(),
            unlisted: Vec::new(),
            has_false_types: false,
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
        self.causes.retain(|&(_, index)| index < count);
    }

    /// The mistake that stands for a cause.
    pub fn caused_by(&mut self, cause: &Cause) -> Option<&mut Mistake> {
        let &(_, index) = self.causes.iter().find(|(known, _)| known == cause)?;
        self.mistakes.get_mut(index)
    }

    /// Keeps only the first mistake of a cause.
    pub fn add_once(
        &mut self,
        cause: Cause,
        span: &Span,
        message: impl Into<String>,
        advice: impl Into<String>,
    ) {
        let first = self.caused_by(&cause).and_then(|first| first.span.clone());
        let index = self.mistakes.len();
        // At the span of the first, it only tells that this side has the mistake too.
        self.add(first.as_ref().unwrap_or(span), message, advice);
        if self.mistakes.len() > index {
            self.causes.push((cause, index));
        }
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

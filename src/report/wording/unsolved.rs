//! Words for the figures that were too big to solve exactly, and for what made them so.

use super::Writer;
use crate::records::{Blocked, CaseName, Cause, Reason, Unsolved, Within};
use crate::rules::{Label, Measure};
use crate::text::{count, counted, listed, some_named, some_of};

/// A note gives no more causes than this.
const MOST_REASONS: usize = 2;

impl Writer<'_> {
    pub(super) fn unsolved(&self, within: &Within, unsolved: &Unsolved) -> String {
        let (scenario, place) = match within {
            &Within::Scenario(scenario) => (scenario, String::new()),
            Within::Sweep(name) => (0, format!(" at some settings{}", self.of_sweep(name))),
        };
        let first = CaseName::of_variant(scenario, unsolved.variants[0]);
        let with = match self.with(&first).as_str() {
            "" => String::new(),
            _ => format!(
                ", with {}",
                self.variants_named(scenario, &unsolved.variants)
            ),
        };
        let (measures, distributions) = (unsolved.measures.iter(), unsolved.distributions.iter());
        let mut figures: Vec<String> = measures.map(|measure| self.cited(measure)).collect();
        figures.extend(distributions.map(|measure| self.distribution_of(measure)));
        figures.extend(unsolved.spread.then(|| "the spread of orders".into()));
        figures.extend(unsolved.by_turn.then(|| "some figures by turn".into()));
        let what = if unsolved.in_part || figures.len() <= 3 {
            some_of(&figures, 4)
        } else {
            "every measure".into()
        };
        let mut note = format!("Too big to solve exactly{place}, so simulated: {what}{with}.");
        for reason in unsolved.reasons.iter().take(MOST_REASONS) {
            let mut case = String::new();
            if unsolved.variants.len() > 1 {
                case = format!(" with {}", self.variants_named(scenario, &[reason.variant]));
            }
            if matches!(within, Within::Sweep(_)) {
                case += " at one setting";
            }
            note += &format!(
                " For {}{case}, {}.{}",
                self.blocked(&reason.figure),
                self.cause(&reason.cause),
                self.tip(&remedy(reason))
            );
        }
        note
    }

    fn distribution_of(&self, measure: &Measure) -> String {
        format!("the distribution of {}", self.cited(measure))
    }

    fn blocked(&self, figure: &Blocked) -> String {
        match figure {
            Blocked::Ending => "the game's end".into(),
            Blocked::Measure(measure) => self.cited(measure),
            Blocked::Distribution(measure) => self.distribution_of(measure),
            Blocked::ByTurn(measure) => format!("{} by turn", self.cited(measure)),
            Blocked::Spread => "the spread".into(),
        }
    }

    fn cause(&self, cause: &Cause) -> String {
        let at_least = |situations: &usize, turn: &Option<u32>| {
            let by = turn.map(|turn| format!(" by turn {}", count(turn.into())));
            let situations = counted(*situations as u64, "situation");
            format!("at least {situations}{}", by.unwrap_or_default())
        };
        match cause {
            Cause::Throws { rolled, ways } => format!(
                "{} can fall in at least {} ways that matter in one turn",
                self.rolls(rolled),
                count(*ways as u64)
            ),
            Cause::LongTurn { rolled } => {
                format!("{} are too many to follow in one turn", self.rolls(rolled))
            }
            Cause::State {
                remembered,
                situations,
                turn,
            } => format!(
                "remembering {} makes {}, each with its own throws to work out",
                listed(&self.remembered(remembered)),
                at_least(situations, turn)
            ),
            Cause::Counts {
                streaks,
                has_totals,
                remembered,
                situations,
                turn,
            } => {
                let mut kept = Vec::new();
                match *streaks {
                    0 => {}
                    1 => kept.push("a streak".into()),
                    more => kept.push(counted(more as u64, "streak")),
                }
                kept.extend((*has_totals || *streaks == 0).then(|| "the totals so far".into()));
                kept.extend(self.remembered(remembered));
                format!(
                    "keeping track of {} makes {}",
                    listed(&kept),
                    at_least(situations, turn),
                )
            }
            Cause::Turns {
                turns,
                may_be_more,
                situations,
            } => format!(
                "the game is too long, with {} turns{} and {}",
                count((*turns).into()),
                if *may_be_more { " or more" } else { "" },
                at_least(situations, &None)
            ),
            Cause::Minor { remembered } => {
                let mut words = "friction tries only briefly, since games can end".to_string();
                if !remembered.is_empty() {
                    let remembered = listed(&self.remembered(remembered));
                    words += &format!(" and it must also keep track of {remembered}");
                }
                words
            }
            Cause::OtherMeasures => "the work that is allowed in all had been used up".into(),
        }
    }

    fn remembered(&self, labels: &[Label]) -> Vec<String> {
        const MOST: usize = 4;
        let shown = if labels.len() > MOST { MOST - 1 } else { MOST };
        let mut named: Vec<&Label> = labels.iter().take(shown).collect();
        // After a deck, a bare name would read as another deck.
        named.sort_by_key(|label| !matches!(label, Label::Variable(_)));
        let mut words: Vec<String> = named.into_iter().map(|it| self.called(it)).collect();
        words.extend((labels.len() > shown).then(|| format!("{} more", labels.len() - shown)));
        words
    }

    fn rolls(&self, labels: &[Label]) -> String {
        let (steps, decks): (Vec<_>, Vec<_>) =
            (labels.iter()).partition(|label| matches!(label, Label::Step(_)));
        let mut parts = Vec::new();
        if !decks.is_empty() {
            parts.push(some_named(&decks, 3, |deck| self.called(deck)));
        }
        if !steps.is_empty() {
            let noun = if steps.len() == 1 { "step" } else { "steps" };
            let steps = some_named(&steps, 3, |step| self.called(step));
            parts.push(format!("the throws of {noun} {steps}"));
        }
        if parts.is_empty() {
            "the throws".into()
        } else {
            listed(&parts)
        }
    }

    fn called(&self, label: &Label) -> String {
        let written = |name: &str| {
            if self.is_for_page() {
                self.quoted(name)
            } else {
                format!("`{name}`")
            }
        };
        match label {
            Label::Variable(name) | Label::Step(name) => written(name),
            Label::Deck(name) => format!("the cards of {}", written(name)),
            Label::Losses => "the units lost".into(),
        }
    }
}

/// What the player could try.
fn remedy(reason: &Reason) -> String {
    let is_deck = |label: &Label| matches!(label, Label::Deck(_));
    let smaller = match (&reason.cause, &reason.figure) {
        (Cause::OtherMeasures, _) => "Leaving out any other figures, with --show,",
        (Cause::Minor { .. }, _) => {
            return "It tries harder if you write the same as a measure of your own.".into();
        }
        (Cause::Throws { .. }, Blocked::Spread) => "Fewer zones",
        (Cause::Throws { rolled, .. } | Cause::LongTurn { rolled }, _) => {
            if rolled.iter().any(is_deck) {
                "Fewer draws, or fewer kinds of card,"
            } else if matches!(reason.cause, Cause::LongTurn { .. }) {
                "Fewer throws, or fewer passes of a `repeat`,"
            } else {
                "Fewer or smaller dice"
            }
        }
        (Cause::State { remembered, .. }, _) => match remembered[0] {
            Label::Deck(_) => "Fewer kinds of card, or a shuffle every turn,",
            Label::Losses => "Fewer units",
            _ => "Fewer values, as with `min`,",
        },
        (Cause::Counts { .. }, _) => "Fewer turns, or a yes/no question with a low limit,",
        (Cause::Turns { .. }, _) => "Fewer turns",
    };
    format!("{smaller} may help.")
}

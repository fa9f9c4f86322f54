//! Says why best play was not found.

use rustc_hash::{FxHashMap, FxHashSet};

use super::graph::Graph;
use super::model::Model;
use crate::exact::parts::{Meter, spanning};
use crate::progress::Cancelled;
use crate::rules::code::Fault;
use crate::rules::{Program, STEP_NUMBERS};
use crate::scenario::Mistake;
use crate::text::{count, listed};

/// A game with no limit whose situations are still new after so many turns may never run out.
const MANY_TURNS: u32 = 30;

#[derive(Debug, Clone)]
pub enum Refusal {
    /// A larger budget may help.
    TooBig(Mistake),
    /// The rule is sound, but with these settings there is no best play to find.
    NoBestPlay(Mistake),
    Mistake(Mistake),
    Cancelled,
}

impl From<Cancelled> for Refusal {
    fn from(_: Cancelled) -> Self {
        Self::Cancelled
    }
}

fn at_the_choice(program: &Program, message: String, advice: String) -> Mistake {
    let first = program.play.iter().flat_map(|play| &play.choices).next();
    let mistake = match first {
        Some(choice) => Mistake::at(&choice.span, message),
        None => Mistake::new(message),
    };
    Mistake {
        only_in: Some(program.case.clone()),
        ..mistake.advise(advice)
    }
}

const WITHOUT_BEST_PLAY: &str = "put `plays = \"random\"` under [player], or replace `choose` with a habit written with `best` \
     (or `play`, for a hand of cards)";

/// `searched` is as far as the search got.
pub fn too_big(
    program: &Program,
    searched: Option<(&Model, &mut Graph)>,
    meter: &mut Meter,
) -> Refusal {
    let mut message = "best play is too big to work out".to_string();
    let mut advice = WITHOUT_BEST_PLAY.to_string();
    let (mut values, mut turn) = (Vec::new(), None);
    if let Some((model, graph)) = searched {
        values = widest(model, graph, meter);
        turn = Some(graph.turn).filter(|&turn| model.code.is_unlimited() && turn >= MANY_TURNS);
    }
    if let Some(turn) = turn {
        message += &format!(
            ": new situations are still coming after {} turns",
            count(turn.into())
        );
        advice = format!("set a limit, as in `turns = 24`; or {advice}");
    }
    message += if turn.is_some() { ", and" } else { ":" };
    if values.is_empty() {
        message += " there are too many options, or ways for the dice between two choices to fall";
    } else {
        message += &format!(" it depends on {}", listed(&values));
        advice += "; or give those fewer values, as with `min`";
    }
    Refusal::TooBig(at_the_choice(program, message, advice))
}

/// The facts that take most values, for a message. The cells of a variable are named as one.
fn widest(model: &Model, graph: &mut Graph, meter: &mut Meter) -> Vec<String> {
    const MOST_NAMED: usize = 5;
    const SAMPLE: usize = 40_000;
    let decisions = graph.decisions();
    let mut seen: FxHashMap<_, FxHashSet<i64>> = FxHashMap::default();
    for &(at, index) in &decisions {
        let all = graph.met[at].nodes.len();
        let numbers: Vec<u32> = (0..all as u32)
            .step_by(all * decisions.len() / SAMPLE + 1)
            .collect();
        let columns = graph.facts(at, &numbers, meter).unwrap_or_default();
        for (fact, column) in model.decisions[index].facts.iter().zip(columns) {
            seen.entry(&fact.name).or_default().extend(column);
        }
    }
    // Each name, with its cells, the most values of any, and how much they multiply.
    let mut named: FxHashMap<&str, (usize, usize, f64)> = FxHashMap::default();
    for (name, values) in seen.iter().filter(|(_, values)| values.len() > 1) {
        let family = name.family().unwrap_or(&name.shown);
        let (cells, most, weight) = named.entry(family).or_default();
        (*cells, *most) = (*cells + 1, values.len().max(*most));
        *weight += (values.len() as f64).log2().ceil();
    }
    let mut named: Vec<_> = named.into_iter().collect();
    named.sort_by(|a, b| b.1.2.total_cmp(&a.1.2).then(a.0.cmp(b.0)));
    let mut words: Vec<String> = (named.iter().take(MOST_NAMED))
        .map(
            |&(name, (cells, most, _))| match (cells, count(most as u64)) {
                (1, most) => format!("`{name}` ({most} values or more)"),
                (cells, most) => format!("`{name}` ({cells} of them, with {most} values or more)"),
            },
        )
        .collect();
    words.extend((named.len() > MOST_NAMED).then(|| format!("{} more", named.len() - MOST_NAMED)));
    words
}

/// An error under some play. A number that has grown for many turns, in a game with no limit, is
/// rather a sign that situations never stop coming.
pub fn in_play(
    program: &Program,
    fault: Fault,
    (model, graph): (&Model, &mut Graph),
    meter: &mut Meter,
) -> Refusal {
    let starts = &graph.met[0];
    let latest = starts
        .situations
        .columns(&[starts.nodes.len() as u32 - 1])
        .concat();
    let bounds = spanning(&[&latest[..], &[0]].concat());
    if model.code.is_unlimited()
        && fault.turn >= MANY_TURNS
        && bounds.high.max(-bounds.low) > STEP_NUMBERS / 2
    {
        return too_big(program, Some((model, graph)), meter);
    }
    let mut mistake = program.explain(fault);
    mistake.message += " (every option is tried, even one that best play never takes)";
    Refusal::Mistake(mistake)
}

/// `endless` is the fault of the loop that play goes round, if it stays within a turn.
pub fn unending(program: &Program, endless: Option<usize>, is_at_random: bool) -> Refusal {
    let (what, remedy) = match endless {
        Some(_) => (
            "a loop",
            "give the loop a last pass, as with `repeat 10` and `stop`",
        ),
        None => ("the game", "set a limit, as in `turns = 24`"),
    };
    let (message, advice) = if is_at_random {
        (
            format!("after some choices {what} never ends, or takes too long to"),
            format!("make sure that it can end whatever is chosen, or {remedy}"),
        )
    } else {
        (
            format!(
                "there is no best play, since a side can gain by keeping {what} going for ever"
            ),
            remedy.into(),
        )
    };
    Refusal::NoBestPlay(at_the_choice(program, message, advice))
}

pub fn no_figure(program: &Program) -> Refusal {
    let message = "the goal has no figure, since the side skips every turn or has no units in it";
    Refusal::NoBestPlay(at_the_choice(
        program,
        message.into(),
        "choose another goal".into(),
    ))
}

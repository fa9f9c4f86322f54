//! One game in words: each turn's dice, cards and orders, under the names of the steps.

use crate::conclusions::are_identical;
use crate::records::Figure;
use crate::report::figures::Unit;
use crate::rules::{Event, EventKind, Measure, Role};
use crate::study::{Game, RolledTurn};

pub struct Telling {
    pub heading: String,
    /// What the figures beside the options of a choice are. Empty if there are none.
    pub key: Vec<String>,
    pub stages: Vec<Stage>,
}

/// A turn, or the end of the game.
pub struct Stage {
    pub heading: String,
    pub lines: Vec<Line>,
}

pub struct Line {
    /// Empty where a step goes on from the line before.
    pub label: String,
    /// Whether it says what came of the steps.
    pub is_outcome: bool,
    /// Never empty.
    pub items: Vec<String>,
}

impl Telling {
    /// One for each game. The sides of a battle share one.
    pub fn all(title: &str, games: &[Game]) -> Vec<Self> {
        let battles = games.chunk_by(|a, b| a.is_battle && a.variant == b.variant);
        battles.map(|sides| Self::of(title, sides)).collect()
    }

    fn of(title: &str, sides: &[Game]) -> Self {
        let game = &sides[0];
        let side = (game.side.as_ref())
            .filter(|_| !game.is_battle)
            .map(|side| format!(" ({side})"));
        let turns = game.turns.iter().enumerate().map(|(index, played)| {
            let outcomes = sides
                .iter()
                .flat_map(|side| orders(side, &side.turns[index]));
            Stage {
                heading: format!("Turn {}", index + 1),
                lines: steps(played, sides).into_iter().chain(outcomes).collect(),
            }
        });
        let ending = |side: &Game| {
            let label = side.side.as_deref().filter(|_| side.is_battle);
            outcome(label.unwrap_or("game"), values(&side.ending))
        };
        let lines: Vec<Line> = sides.iter().filter_map(ending).collect();
        let end = (!lines.is_empty()).then(|| Stage {
            heading: "At the end".into(),
            lines,
        });
        Self {
            heading: format!(
                "{title}: one game of {}{}",
                game.variant,
                side.unwrap_or_default()
            ),
            key: key(sides),
            stages: turns.chain(end).collect(),
        }
    }
}

/// The goal of the side that made a choice. `None` if that side is not among those shown.
fn goal_of<'a>(choice: &Event, sides: &'a [Game]) -> Option<&'a (Measure, bool)> {
    let is_its = |game: &&Game| !game.is_battle || game.side == choice.side;
    sides.iter().find(is_its)?.goal.as_ref()
}

fn key(sides: &[Game]) -> Vec<String> {
    let mut sentences = Vec::new();
    let events = sides[0].turns.iter().flat_map(|turn| &turn.events);
    for choice in events.filter(|event| event.options.iter().any(|(_, figure)| figure.is_some())) {
        let figure = match goal_of(choice, sides) {
            Some((measure, true)) if measure.role == Role::Wins => {
                "that side's chance of winning, with a draw as half a win".into()
            }
            Some((measure, wants_highest)) => format!(
                "what `{}` comes to over the whole game, on average, where {} is better",
                measure.name,
                if *wants_highest { "higher" } else { "lower" }
            ),
            None => "what the goal of the side that chooses comes to, on average".to_owned(),
        };
        let sentence =
            format!("In brackets after an option is {figure}. It assumes best play from there on.");
        if !sentences.contains(&sentence) {
            sentences.push(sentence);
        }
    }
    sentences
}

/// The option that was taken, and then all that there were.
fn chosen(choice: &Event, sides: &[Game]) -> Vec<String> {
    let unit = goal_of(choice, sides).map_or(Unit::Number, |(measure, _)| Unit::of(measure));
    let exact = |figure: &Option<f64>| figure.map(Figure::exact).unwrap_or_default();
    let taken = choice
        .options
        .iter()
        .find(|(name, _)| *name == choice.value);
    let taken = taken.map(|(_, figure)| exact(figure)).unwrap_or_default();
    // A worse option must not seem to tie with the one that was taken.
    let others = choice.options.iter().map(|(_, figure)| exact(figure));
    let decimals = others
        .filter(|&other| !are_identical(taken, other))
        .map(|other| unit.decimals_apart(taken, other, 1))
        .max();
    let option = |(index, (name, figure)): (usize, &(String, Option<f64>))| {
        let from = if index == 0 { "from " } else { "" };
        let figure = figure.map(|_| unit.figure(exact(figure), decimals.unwrap_or(1)));
        let figure = figure.map(|figure| format!(" ({figure})"));
        format!("{from}{name}{}", figure.unwrap_or_default())
    };
    let options = choice.options.iter().enumerate().map(option);
    let taken = told(std::slice::from_ref(choice));
    [taken].into_iter().chain(options).collect()
}

fn outcome(label: &str, items: Vec<String>) -> Option<Line> {
    (!items.is_empty()).then(|| Line {
        label: label.into(),
        is_outcome: true,
        items,
    })
}

fn steps(turn: &RolledTurn, sides: &[Game]) -> Vec<Line> {
    let mut all = Vec::new();
    for step in turn
        .events
        .chunk_by(|a, b| (&a.side, &a.step) == (&b.side, &b.step))
    {
        let label = match &step[0].side {
            Some(side) => format!("{side}: {}", step[0].step),
            None => step[0].step.clone(),
        };
        let is_run = |a: &Event, b: &Event| {
            matches!(a.kind, EventKind::Die | EventKind::Drew)
                && (a.kind, &a.subject) == (b.kind, &b.subject)
        };
        for (place, line) in lines(step.chunk_by(is_run)).into_iter().enumerate() {
            all.push(Line {
                label: if place == 0 { &label } else { "" }.into(),
                is_outcome: false,
                items: match line[..] {
                    [[choice]] if choice.kind == EventKind::Chose => chosen(choice, sides),
                    _ => line.into_iter().map(told).collect(),
                },
            });
        }
    }
    all
}

/// What came of a turn for one side.
fn orders(game: &Game, turn: &RolledTurn) -> Vec<Line> {
    let label = |what: &str| match game.side.as_ref().filter(|_| game.is_battle) {
        Some(side) => format!("{side}: {what}"),
        None => what.into(),
    };
    if turn.is_skipped {
        return Vec::from_iter(outcome(&label("orders"), vec!["skips the turn".into()]));
    }
    let orders = game
        .zones
        .iter()
        .zip(&turn.orders)
        .map(
            |(zone, &(orders, used, stalls))| match (orders - used, stalls) {
                (0, true) => format!("{zone} 0 (stalls)"),
                (0, _) => format!("{zone} {orders}"),
                (wasted, true) => format!("{zone} {orders} ({wasted} wasted, stalls)"),
                (wasted, _) => format!("{zone} {orders} ({wasted} wasted)"),
            },
        );
    let lines = [
        outcome(&label("orders"), orders.collect()).filter(|_| game.gives_orders),
        outcome(&label("shown"), values(&turn.measures)),
    ];
    lines.into_iter().flatten().collect()
}

/// A line for each throw and what came of it. A variable that is set again marks the next pass of a
/// loop. A choice has a line to itself.
fn lines<'a>(happenings: impl Iterator<Item = &'a [Event]>) -> Vec<Vec<&'a [Event]>> {
    let mut lines: Vec<Vec<&[Event]>> = Vec::new();
    for events in happenings {
        let Event { kind, subject, .. } = &events[0];
        let follows = |earlier: &&[Event]| match (earlier[0].kind, kind) {
            (EventKind::Chose, _) | (_, EventKind::Chose) => false,
            (EventKind::Set, EventKind::Set) => earlier[0].subject != *subject,
            (earlier, _) => earlier != EventKind::Set,
        };
        match lines.last_mut().filter(|line| line.iter().all(follows)) {
            Some(line) => line.push(events),
            None => lines.push(vec![events]),
        }
    }
    lines
}

/// One event, or several dice or cards of a kind.
fn told(events: &[Event]) -> String {
    let Event {
        kind,
        subject,
        value,
        ..
    } = &events[0];
    let all = |between| {
        events
            .iter()
            .map(|event| event.value.as_str())
            .collect::<Vec<_>>()
            .join(between)
    };
    match kind {
        EventKind::Die => format!("{subject} rolls {}", all(" ")),
        EventKind::LookedUp => format!("{subject} is read at {value}"),
        EventKind::Drew => format!("draws {}", all(" + ")),
        EventKind::Played => format!("plays {value}"),
        EventKind::Chose => format!("chooses {subject} = {value}"),
        EventKind::Set => format!("{subject} = {value}"),
        EventKind::Lost => format!("{subject} loses {value}"),
        EventKind::LostUnit => format!("{value} is lost"),
        EventKind::Ended => "the game ends".into(),
        EventKind::Won => format!("victory for {value}"),
    }
}

fn values(measures: &[(String, String)]) -> Vec<String> {
    measures
        .iter()
        .map(|(name, value)| format!("{name} = {value}"))
        .collect()
}

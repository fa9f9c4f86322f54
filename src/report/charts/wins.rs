//! Each side's share of the wins, and the draws, with a bar for each variant.

use super::view::View;
use super::{Candidate, Draft, Drawn};
use crate::conclusions::{Outcomes, Victory};
use crate::report::drawing::Hue;
use crate::report::figures::Unit;
use crate::report::plots::stacks::{Group, Stacks};
use crate::report::plots::{Heading, Plot};

pub fn chart(view: &View, victory: &Victory) -> Candidate {
    let (writer, reference) = (&view.writer, &victory.variants[0]);
    let has_draws = (victory.variants.iter()).any(|one| one.drawn.figure.value() > Some(0.0));
    // Draws go between the first side and the rest, so that two sides each have an edge.
    let mut parts: Vec<Heading> = (reference.wins.iter())
        .map(|fact| view.side(&fact.case.side))
        .collect();
    parts.extend((!victory.is_whole).then(|| Heading::new("Other sides", Hue::Strong)));
    parts.splice(1..1, has_draws.then(|| Heading::plain("Drawn")));
    let row = |one: &Outcomes| {
        let mut figures: Vec<_> = one.wins.iter().map(|fact| fact.figure).collect();
        figures.extend((!victory.is_whole).then(|| one.others()));
        figures.splice(1..1, has_draws.then_some(one.drawn.figure));
        let value = |figure| view.value(Unit::Percent, figure, 1);
        let name = Heading {
            hue: Hue::Strong,
            ..view.variant(&one.drawn.case)
        };
        (name, figures.into_iter().filter_map(value).collect())
    };
    let stacks = Stacks {
        parts,
        groups: vec![Group {
            name: String::new(),
            about: String::new(),
            rows: victory.variants.iter().map(row).collect(),
        }],
        things: "variants",
    };
    let by = match victory.variants.len() {
        1 => String::new(),
        _ => format!(", by {}", writer.rival_noun()),
    };
    let (outcomes, with) = (
        writer.outcomes(reference, 0),
        writer.with(&reference.drawn.case),
    );
    let facts = victory.variants.iter().flat_map(Outcomes::facts);
    view.chart(Draft {
        kind: None,
        name: "wins".into(),
        title: format!("{outcomes}{with}"),
        subtitle: format!("Who wins: each side's share of all games{by}."),
        plot: Plot::Stacks(stacks),
        drawn: facts.map(Drawn::of).collect(),
    })
}

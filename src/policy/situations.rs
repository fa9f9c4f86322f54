//! Gathers the situations of one `choose`, wherever the code makes it, into one table of facts.

use std::sync::Arc;

use super::graph::Node;
use super::solution::Game;
use crate::exact::parts::{Meter, Stop};
use crate::rules::play::{Choice, FactName, Play};

/// Those with two options or more, under any play.
pub struct Situations {
    pub choice: Arc<Choice>,
    pub nodes: Vec<Node>,
    /// Those that a rule can read come first.
    pub names: Vec<Arc<FactName>>,
    pub columns: Vec<Vec<i64>>,
    /// Whether the choice is made in no others, so that what is an option in all these always is.
    pub is_whole: bool,
}

impl Situations {
    /// `index` is the choice's own.
    pub fn of(game: &mut Game, play: &Play, index: usize, meter: &mut Meter) -> Result<Self, Stop> {
        let mut decisions = game.graph.decisions();
        decisions.retain(|&(_, decision)| game.model.decisions[decision].choice == index);
        let facts = |&(_, decision): &(usize, usize)| &game.model.decisions[decision].facts;
        let names = decisions
            .iter()
            .flat_map(facts)
            .map(|fact| fact.name.clone());
        let names: indexmap::IndexSet<_> = names.collect();
        let mut names: Vec<_> = names.into_iter().collect();
        names.sort_by_key(|name| name.text.is_none());
        let (mut nodes, mut columns) = (Vec::new(), vec![Vec::new(); names.len() + 1]);
        let mut is_whole = decisions.len() == play.copies[index];
        for (&(at, decision), nth) in decisions.iter().zip(1..) {
            let numbers = game.graph.real_choices(at);
            is_whole &= !game.graph.met[at].has_lone_option;
            meter.check_table_size((nodes.len() + numbers.len()) / 2, columns.len())?;
            nodes.extend(
                numbers
                    .iter()
                    .map(|&number| game.graph.met[at].nodes[number as usize]),
            );
            let read = game.graph.facts(at, &numbers, meter)?;
            for (fact, read) in game.model.decisions[decision].facts.iter().zip(read) {
                let place = names.iter().position(|name| *name == fact.name);
                // Nested loops may each have a fact of one name, and the outer one is kept.
                let column = place.map(|place| &mut columns[place]);
                if let Some(column) = column.filter(|column| column.len() < nodes.len()) {
                    column.extend(read);
                }
            }
            // What has not been set yet holds 0.
            columns[names.len()].resize(nodes.len(), nth);
            for column in &mut columns {
                column.resize(nodes.len(), 0);
            }
        }
        names.push(Arc::new(FactName::unwritten("time in the turn".into())));
        Ok(Self {
            choice: play.choices[index].clone(),
            nodes,
            names,
            columns,
            is_whole,
        })
    }
}

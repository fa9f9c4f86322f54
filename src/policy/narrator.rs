//! Tells, for one game that is played, the goal's figure that each option of a choice leads to.

use rustc_hash::FxHashMap;

use super::graph::{Node, START};
use super::model::Divisor;
use super::solution::{Game, Worth};
use crate::exact::parts::{Meter, Stop};
use crate::rules::code::{Code, Instruction};

/// Its notes are numbered from `first`: the turn's gain, and then one number for each point.
pub struct Narrator {
    game: Game,
    best: Worth,
    first: usize,
    /// For each point that has been asked about, its nodes by their values.
    known: FxHashMap<usize, FxHashMap<Vec<i64>, Node>>,
    gained: f64,
    turns_played: u32,
}

/// The code under best play, with notes of each decision's situation and each turn's gain.
pub fn rewrite(
    game: &mut Game,
    best: &Worth,
    first: usize,
    meter: &mut Meter,
) -> Result<Code, Stop> {
    let mut code = super::rewrite::rewrite(game, best, Some(first + 1), meter)?;
    let when = super::writer::Writer::new(&mut code).constant(1);
    code.turn.push(Instruction::Note {
        when,
        value: game.model.gain,
        note: first,
    });
    Ok(code)
}

impl Narrator {
    pub(super) fn new(game: Game, best: Worth, first: usize) -> Self {
        Self {
            game,
            best,
            first,
            known: FxHashMap::default(),
            gained: 0.0,
            turns_played: 0,
        }
    }

    /// Is given all the notes of each turn, once its choices have been told.
    pub fn end_turn(&mut self, notes: &[(usize, i64)]) {
        let gains = notes.iter().filter(|&&(note, _)| note == self.first);
        self.gained += gains.map(|&(_, gain)| gain as f64).sum::<f64>();
        self.turns_played += 1;
    }

    /// Each option with its figure, from the notes made just before a choice.
    pub fn figures(&mut self, notes: &[(usize, i64)]) -> Vec<(i64, f64)> {
        let Some((at, node)) = self.situation(notes) else {
            return Vec::new();
        };
        let Self { game, best, .. } = self;
        // A mean over the turns that count is no sum, so one game has no figure for it.
        let (Divisor::Fixed(_), Some(side)) = (game.model.divisor, game.deciders[at]) else {
            return Vec::new();
        };
        let turns_left = game.model.repeats.saturating_sub(self.turns_played + 1);
        let others = self.gained + f64::from(turns_left) * best.values[START as usize];
        let figures = game
            .through(best, node)
            .map(|through| game.figure_of(side, (others + through) * best.unit));
        let options = game
            .graph
            .edges
            .tags_of(node)
            .iter()
            .map(|tag| tag.option.into());
        options.zip(figures).collect()
    }

    fn situation(&mut self, notes: &[(usize, i64)]) -> Option<(usize, Node)> {
        let at = notes.first()?.0.checked_sub(self.first + 1)?;
        let mut values: Vec<i64> = notes[1..].iter().map(|&(_, value)| value).collect();
        let (graph, model) = (&self.game.graph, &self.game.model);
        if let Some((turn, next)) = model.clock
            && let Some(place) = graph.points[at]
                .values
                .iter()
                .position(|&value| value == turn)
        {
            values[place] = values[place].min(model.code.bounds(next).high);
        }
        let known = self.known.entry(at).or_insert_with(|| {
            let met = &graph.met[at];
            let row = |(number, &node)| (met.situations.columns(&[number]).concat(), node);
            (0..).zip(&met.nodes).map(row).collect()
        });
        Some((at, *known.get(&values)?))
    }
}

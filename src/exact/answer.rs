//! The odds of some values over a game, from the outcomes of a turn's dice and the running values
//! that follow from them.

use super::accumulator::Accumulator;
use super::budget::{Meter, Stop, TooBig};
use super::chain::{Chain, Horizon, Moment, OVER, Process, VertexId};
use super::dice::{Outcomes, View};
use super::evaluate::read_out;
use super::mean::Mean;
use super::plan::Operand;
use super::rows::{LEAST_CHANCE, Rows};
use super::running::RunningPart;
use super::updates::Updates;
use super::visits::{Visits, mean_in_turn, mean_of_moves};
use crate::rules::code::{Ending, Per, Value};

/// The highest chance short of "always".
pub const ALMOST_CERTAIN: f64 = 1f64.next_down();

/// The most vertices that are remembered for spells, over all the turns.
const MOST_KEPT: usize = 1_000_000;

/// The joint odds of some values.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct Question {
    pub per: Per,
    pub values: Vec<Value>,
    /// The turns or games in which it is 0 are left out.
    pub counts: Option<Value>,
    /// Whether the odds of a turn measure are wanted for each turn too.
    pub wants_spells: bool,
}

impl Question {
    pub fn new(per: Per, values: &[Value], counts: Option<Value>) -> Self {
        Self {
            per,
            values: values.to_vec(),
            counts,
            wants_spells: false,
        }
    }

    /// The values, and then whether they count.
    pub fn read(&self) -> Vec<Value> {
        self.values.iter().copied().chain(self.counts).collect()
    }
}

/// Some turns in a row in which a value has the same odds.
#[derive(Debug, Clone)]
pub struct Spell {
    pub turns: usize,
    pub rows: Rows,
}

#[derive(Debug)]
pub struct Answer {
    /// What the values can be together, rising.
    pub rows: Rows,
    /// The mean of the first value. Not a number, if nothing counts.
    pub mean: f64,
    /// The same in each turn, if it is read every turn.
    pub by_turn: Vec<f64>,
    /// From turn 1 on, if the question wants them.
    pub spells: Vec<Spell>,
    /// False if the games that were dropped might have given other values.
    pub is_complete: bool,
}

impl Answer {
    pub fn work_out(
        view: &View,
        outcomes: &Outcomes,
        part: &RunningPart,
        question: &Question,
        ending: Option<Ending>,
        meter: &mut Meter,
    ) -> Result<Self, Stop> {
        let (per, has_counts) = (question.per, question.counts.is_some());

        if ending.is_none()
            && let Some(accumulator) = Accumulator::of(part, question)
            && let Some(answer) = accumulator.answer(view, &outcomes.eras, has_counts, meter)?
        {
            return Ok(answer);
        }
        let updates = Updates::plan(view, part, &part.outputs, ending.is_some(), meter)?;
        let first = updates.first.clone();
        // Follow the chain through the game, adding up how likely each vertex is to be read.
        let mut process = RunningProcess {
            updates,
            per,
            has_counts,
            last_turn: part.code.turns,
            visits: Visits::default(),
            means: Vec::new(),
            by_turn: Vec::new(),
            moments: (question.wants_spells && per == Per::Turn).then(Vec::new),
            kept: 0,
        };
        // No state is known past the turn at which the dice were left.
        let mut eras = outcomes.eras.clone();
        if ending.is_some() {
            let end = outcomes.traffic.turns.len() as u32 + 1;
            eras.retain(|era| era.start < end);
            if let Some(last) = eras.last_mut() {
                last.end = end;
            }
        }
        let horizon = Horizon {
            eras: &eras,
            ending,
            negligible_state: 1e-20,
        };
        let mut chain = Chain::play(&mut process, &first, part.outputs.len(), horizon, meter)?;

        if process.kept > MOST_KEPT {
            return Err(Stop::TooBig);
        }
        let mut spells = Vec::new();
        for (turns, vertices) in process.moments.iter().flatten() {
            let rows = rows_at(&chain, vertices, meter)?;
            spells.push(Spell {
                turns: *turns,
                rows,
            });
        }

        // Weigh each move by its vertex.
        for vertex in 0..chain.vertices.len() as u32 {
            for at in chain.moves_from(vertex) {
                let ends_the_game = chain.can_end && chain.next_states[at] == OVER;
                chain.moves.chances[at] *= process.visits.weight(per, vertex, ends_the_game);
            }
        }
        let is_complete = view.is_complete && chain.is_complete;
        let answer = Self::of(chain.moves, has_counts, process.by_turn, is_complete, meter)?;
        Ok(Self { spells, ..answer })
    }

    /// Where every turn is like the first, its outcomes are the answer, and no chain is needed.
    pub fn of_a_lone_turn(
        view: View,
        columns: &[usize],
        question: &Question,
        turns: u32,
        meter: &mut Meter,
    ) -> Result<Self, TooBig> {
        let columns: Vec<_> = columns.iter().copied().map(Operand::Column).collect();
        let (seen, has_counts) = (
            read_out(&mut { view.moves }, &columns),
            question.counts.is_some(),
        );
        let answer = Self::of(seen, has_counts, Vec::new(), view.is_complete, meter)?;
        Ok(Self {
            by_turn: vec![answer.mean; turns as usize],
            ..answer
        })
    }

    /// From weighted outcomes. With `has_counts`, their last column says which count.
    pub fn of(
        mut seen: Rows,
        has_counts: bool,
        by_turn: Vec<f64>,
        is_complete: bool,
        meter: &mut Meter,
    ) -> Result<Self, TooBig> {
        seen.merge(meter)?;
        meter.spend(seen.len(), 100)?;
        let counts = has_counts.then(|| seen.columns.pop()).flatten();
        for (chance, _) in seen
            .chances
            .iter_mut()
            .zip(counts.iter().flatten())
            .filter(|(_, counts)| **counts == 0)
        {
            *chance = 0.0;
        }
        let total: f64 = seen.chances.iter().sum();
        let possible = (0..seen.len() as u32).filter(|&row| seen.chances[row as usize] > 0.0);
        let mut rows = seen.pick(&seen.sorted(possible, meter)?, meter)?;
        for chance in &mut rows.chances {
            *chance /= total;
        }
        Ok(Self::of_sorted(rows, by_turn, is_complete))
    }

    /// The chances add up to 1.
    pub fn of_sorted(mut rows: Rows, by_turn: Vec<f64>, is_complete: bool) -> Self {
        // Only a lone outcome, with no games dropped that might differ, is certain.
        let most = if rows.len() == 1 && is_complete {
            1.0
        } else {
            ALMOST_CERTAIN
        };
        let mut mean = Mean::NONE;
        for (&value, chance) in rows.columns[0].iter().zip(&mut rows.chances) {
            mean = mean.with(Mean::of(value), *chance);
            *chance = chance.clamp(LEAST_CHANCE, most);
        }
        Self {
            rows,
            mean: mean.value(),
            by_turn,
            spells: Vec::new(),
            is_complete,
        }
    }
}

/// What is seen in a turn that starts at these vertices.
fn rows_at(chain: &Chain, vertices: &[(VertexId, f64)], meter: &mut Meter) -> Result<Rows, TooBig> {
    let (mut moves, mut weights) = (Vec::new(), Vec::new());
    for &(vertex, chance) in vertices {
        moves.extend(chain.moves_from(vertex).map(|at| at as u32));
        weights.resize(moves.len(), chance);
    }
    meter.spend(moves.len(), 4)?;
    let mut rows = chain.moves.pick(&moves, meter)?;
    for (chance, weight) in rows.chances.iter_mut().zip(weights) {
        *chance = (*chance * weight).max(LEAST_CHANCE);
    }
    rows.merge(meter)?;
    Ok(rows)
}

/// Adds up what is read, as the running values are followed.
struct RunningProcess<'a> {
    updates: Updates<'a>,
    per: Per,
    has_counts: bool,
    last_turn: u32,
    visits: Visits,
    /// For each vertex, the mean over its moves.
    means: Vec<Mean>,
    by_turn: Vec<f64>,
    /// If spells are wanted: the turns and vertices of each, and how many vertices that makes.
    moments: Option<Vec<(usize, Vertices)>>,
    kept: usize,
}

type Vertices = Vec<(VertexId, f64)>;

impl Process for RunningProcess<'_> {
    const REACHABILITY_ONLY: bool = false;

    fn keeps_growing(&self) -> bool {
        self.updates.keeps_growing()
    }

    fn moves(&mut self, era: usize, states: Rows, meter: &mut Meter) -> Result<Rows, Stop> {
        self.updates.moves(era, states, meter)
    }

    fn observe(&mut self, chain: &Chain, moment: Moment) {
        self.visits
            .add(&moment, chain.vertices.len(), self.last_turn);
        if let Some(moments) = &mut self.moments {
            // Past the limit they are only counted, and the answer is then refused.
            self.kept += moment.vertices.len();
            if self.kept <= MOST_KEPT {
                moments.push((moment.turns.len(), moment.vertices.to_vec()));
            }
        }
        if self.per == Per::Turn {
            // Each vertex's mean is worked out once.
            let new = self.means.len() as u32..chain.vertices.len() as u32;
            self.means.extend(new.map(|vertex| {
                mean_of_moves(&chain.moves, chain.moves_from(vertex), self.has_counts)
            }));
            let mean = mean_in_turn(&self.means, moment.vertices);
            self.by_turn
                .resize(self.by_turn.len() + moment.turns.len(), mean);
        }
    }
}

//! The moves of a chain whose state is the rule's state, by number, and then the running values.

use super::budget::{Meter, Stop, TooBig};
use super::chain::{Process, forget_ended_games};
use super::dice::View;
use super::evaluate::Evaluator;
use super::plan::Plan;
use super::planner::{ORIGIN, Planner};
use super::rows::{Rows, gather};
use super::running::RunningPart;
use super::slice::Slicer;
use super::symmetry::Symmetry;
use crate::rules::code::Value;

/// One turn's update of the running values, for each outcome of the dice.
pub struct Updates<'a> {
    view: &'a View,
    plan: Plan,
    symmetry: Symmetry,
    can_end: bool,
    keeps_growing: bool,
    /// The state in which games start.
    pub first: Vec<i64>,
}

impl<'a> Updates<'a> {
    /// Each move shows the `outputs`, which are values of the part.
    pub fn plan(
        view: &'a View,
        part: &RunningPart,
        outputs: &[Value],
        can_end: bool,
        meter: &mut Meter,
    ) -> Result<Self, TooBig> {
        let slice = Slicer::of(&part.code).slice(outputs.iter().copied(), meter)?;
        let symmetry = Symmetry::find(view, part, &slice, outputs, meter)?;
        let is_memoryless = !can_end && view.moves_by_vertex().count() == 1;
        let keeps_growing = is_memoryless && part.has_no_limits(&slice);
        let inputs = [ORIGIN]
            .into_iter()
            .chain(part.inputs.iter().copied())
            .chain(slice.state.iter().map(|carry| carry.value));
        let outputs = [ORIGIN]
            .into_iter()
            .chain(slice.state.iter().map(|carry| carry.next))
            .chain(outputs.iter().copied());
        let planner = Planner {
            code: &part.code,
            slice: &slice,
            checks: &[],
        };
        let plan = planner.plan(
            &inputs.collect::<Vec<_>>(),
            &outputs.collect::<Vec<_>>(),
            meter,
        )?;
        Ok(Self {
            view,
            plan,
            symmetry,
            can_end,
            keeps_growing,
            first: vec![0; 1 + slice.state.len()],
        })
    }
}

impl Process for Updates<'_> {
    const REACHABILITY_ONLY: bool = true;

    fn keeps_growing(&self) -> bool {
        self.keeps_growing
    }

    fn moves(&mut self, era: usize, states: Rows, meter: &mut Meter) -> Result<Rows, Stop> {
        // Pair each state with every outcome of the dice in its rule state.
        let (mut origins, mut outcomes) = (Vec::new(), Vec::new());
        let width = self.view.moves.columns.len() + states.columns.len();
        for (origin, &rule_state) in (0..).zip(&states.columns[1]) {
            outcomes.extend(self.view.moves_from(era, rule_state));
            origins.resize(outcomes.len(), origin);
            meter.check_table_size(outcomes.len(), width)?;
        }
        meter.spend(outcomes.len(), width)?;
        let mut rows = self.view.moves.pick(&outcomes, meter)?;
        // Lay the columns out as the plan's inputs: origin, values from the dice, running values.
        // The rule's next state only rides along, as the plan neither splits nor merges rows.
        let next_rule_states = std::mem::replace(
            &mut rows.columns[0],
            gather(&states.columns[0], &origins, meter)?,
        );
        for column in &states.columns[2..] {
            rows.columns.push(gather(column, &origins, meter)?);
        }
        let (mut moves, _) = Evaluator::new(meter).evaluate(&self.plan, rows)?;
        moves.columns.insert(1, next_rule_states);
        let next_state = &mut moves.columns[1..states.columns.len()];
        self.symmetry.sort(&mut next_state[1..], meter)?;
        if self.can_end {
            forget_ended_games(next_state);
        }
        Ok(moves)
    }
}

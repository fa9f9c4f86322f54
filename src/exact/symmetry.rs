//! Symmetry reduction: finds running values that can change places with no effect on the answer.
//!
//! If the dice treat three zones alike and only the longest wait is wanted, then waits of 0, 2 and 5
//! are as good as 5, 0 and 2. Keeping them sorted makes one state of six.
//!
//! The running values that are fed by one value from the dice, and no other, are its *lane*. Two
//! lanes can change places if that alters neither the odds of the dice nor what the code works out.

use rustc_hash::FxHashMap;

use super::budget::{Meter, TooBig};
use super::dice::View;
use super::running::RunningPart;
use super::slice::Slice;
use crate::rules::code::{Binary, Op, Value};

/// Chances that differ by less than this share of their size differ only by rounding.
const ROUNDING: f64 = 1e-14;
/// The search may take one part in so many of the allowance.
const SHARE: u64 = 16;
/// A chain of one operator is taken apart up to so many terms.
const MOST_TERMS: usize = 64;

/// Sets of lanes whose order does not matter.
#[derive(Default)]
pub struct Symmetry {
    classes: Vec<Vec<Lane>>,
}

struct Lane {
    /// Its place among the values from the dice.
    input: usize,
    /// Its places in the state, rising.
    carries: Vec<usize>,
    /// The input's mean, summed over the vertices. It tells most unlike lanes apart at once.
    weight: f64,
}

impl Symmetry {
    /// `slice` is what the `outputs` need of the part.
    pub fn find(
        view: &View,
        part: &RunningPart,
        slice: &Slice,
        outputs: &[Value],
        meter: &mut Meter,
    ) -> Result<Self, TooBig> {
        // In a game of one turn, no state but the first is ever played from.
        if part.inputs.len() < 2 || slice.state.len() < 2 || part.code.turns == 1 {
            return Ok(Self::default());
        }
        let search = Search {
            view,
            part,
            slice,
            outputs,
        };
        let found = meter.on_a_share(SHARE, |meter| search.classes(meter));
        Ok(Self {
            classes: found.unwrap_or_default(),
        })
    }

    /// Puts each class of lanes in order, in every row. `state` is the columns of the running values.
    pub fn sort(&self, state: &mut [Vec<i64>], meter: &mut Meter) -> Result<(), TooBig> {
        for class in &self.classes {
            // An insertion sort, which does the same to every row and so needs no branches.
            for sorted in 1..class.len() {
                meter.spend(state[0].len(), sorted * class[0].carries.len())?;
                for pair in class[..=sorted].windows(2).rev() {
                    put_in_order(state, &pair[0].carries, &pair[1].carries);
                }
            }
        }
        Ok(())
    }
}

/// Swaps two lanes in the rows where the first is the greater.
fn put_in_order(state: &mut [Vec<i64>], first: &[usize], second: &[usize]) {
    if let (&[a], &[b]) = (first, second) {
        let [a, b] = state.get_disjoint_mut([a, b]).expect("lanes are apart");
        for (a, b) in a.iter_mut().zip(b) {
            (*a, *b) = ((*a).min(*b), (*a).max(*b));
        }
        return;
    }
    let mut is_greater = vec![false; state[0].len()];
    for (&a, &b) in first.iter().zip(second).rev() {
        for ((is_greater, a), b) in is_greater.iter_mut().zip(&state[a]).zip(&state[b]) {
            *is_greater = (a > b) | ((a == b) & *is_greater);
        }
    }
    for (&a, &b) in first.iter().zip(second) {
        let [a, b] = state.get_disjoint_mut([a, b]).expect("lanes are apart");
        for ((a, b), &is_greater) in a.iter_mut().zip(b).zip(&is_greater) {
            (*a, *b) = std::hint::select_unpredictable(is_greater, (*b, *a), (*a, *b));
        }
    }
}

#[derive(Clone, Copy)]
struct Search<'a> {
    view: &'a View,
    part: &'a RunningPart,
    slice: &'a Slice,
    outputs: &'a [Value],
}

impl Search<'_> {
    /// Swaps with one lane make up every order of a class, so only those are tried.
    fn classes(self, meter: &mut Meter) -> Result<Vec<Vec<Lane>>, TooBig> {
        let mut classes: Vec<Vec<Lane>> = Vec::new();
        'lanes: for lane in self.lanes(meter)? {
            meter.spend(classes.len(), 1)?;
            for class in &mut classes {
                let first = &class[0];
                if first.carries.len() == lane.carries.len()
                    && (first.weight - lane.weight).abs() <= 1e-9 * lane.weight.abs().max(1.0)
                    && self.code_allows(first, &lane, meter)?
                    && self.dice_allow(first, &lane, meter)?
                {
                    class.push(lane);
                    continue 'lanes;
                }
            }
            classes.push(vec![lane]);
        }
        classes.retain(|class| class.len() > 1);
        Ok(classes)
    }

    fn lanes(self, meter: &mut Meter) -> Result<Vec<Lane>, TooBig> {
        let (code, moves) = (&self.part.code, &self.view.moves);
        meter.spend(code.nodes.len(), 4)?;
        // The first and last input that each value is made from. A carry is fed by what its next
        // value is, and that is all that other values read of it.
        let mut fed_by: Vec<Option<(usize, usize)>> = vec![None; code.nodes.len()];
        for (input, value) in self.part.inputs.iter().enumerate() {
            fed_by[value.index()] = Some((input, input));
        }
        for &value in &self.slice.values {
            let feeds = code.op(value).operands().filter_map(|a| fed_by[a.index()]);
            let all = feeds.reduce(|a, b| (a.0.min(b.0), a.1.max(b.1)));
            fed_by[value.index()] = all.or(fed_by[value.index()]);
        }
        let mut carries = vec![Vec::new(); self.part.inputs.len()];
        for (place, carry) in self.slice.state.iter().enumerate() {
            if let Some((input, _)) = fed_by[carry.next.index()].filter(|(a, b)| a == b) {
                carries[input].push(place);
            }
        }
        let mut lanes = Vec::new();
        for (input, carries) in carries.into_iter().enumerate() {
            if !carries.is_empty() {
                meter.spend(moves.len(), 1)?;
                let each = moves.columns[1 + input].iter().zip(&moves.chances);
                lanes.push(Lane {
                    input,
                    carries,
                    weight: each.map(|(&value, chance)| value as f64 * chance).sum(),
                });
            }
        }
        Ok(lanes)
    }

    /// Whether swapping the two lanes swaps their next values, and changes nothing else.
    fn code_allows(self, a: &Lane, b: &Lane, meter: &mut Meter) -> Result<bool, TooBig> {
        meter.spend(self.slice.values.len(), 128)?;
        let (inputs, state) = (&self.part.inputs, &self.slice.state);
        let mut swapped = FxHashMap::default();
        let mut swap = |a, b| swapped.extend([(a, b), (b, a)]);
        swap(inputs[a.input], inputs[b.input]);
        for (&a, &b) in a.carries.iter().zip(&b.carries) {
            swap(state[a].value, state[b].value);
            swap(state[a].next, state[b].next);
        }
        let twin = |value| swapped.get(&value).copied().unwrap_or(value);
        let mut forms = Forms::default();
        let plain = forms.number(self, |value| value);
        let mirrored = forms.number(self, twin);
        let is_kept = |value: &Value| mirrored[value.index()] == plain[value.index()];
        let is_swapped = |value: Value| mirrored[value.index()] == plain[twin(value).index()];
        Ok(self.outputs.iter().all(is_kept) && state.iter().all(|carry| is_swapped(carry.next)))
    }

    /// Whether every move has a twin, as likely as itself, with the two inputs swapped.
    fn dice_allow(self, a: &Lane, b: &Lane, meter: &mut Meter) -> Result<bool, TooBig> {
        let moves = &self.view.moves;
        for own in self.view.moves_by_vertex() {
            // Merging each move with its twin, counted as negative, must leave nothing.
            let own: Vec<u32> = own.collect();
            meter.spend(own.len(), 2 * moves.columns.len())?;
            let mut both = moves.pick(&own, meter)?;
            let mut twins = both.clone();
            twins.columns.swap(1 + a.input, 1 + b.input);
            for chance in &mut twins.chances {
                *chance = -*chance;
            }
            both.append(twins);
            both.merge(meter)?;
            let mut gaps = both.chances.iter().zip(&own);
            if both.len() != own.len()
                || gaps.any(|(gap, &row)| gap.abs() > ROUNDING * moves.chances[row as usize])
            {
                return Ok(false);
            }
        }
        Ok(true)
    }
}

/// Value numbering: two values with one number are the same formula, but for the order of terms.
#[derive(Default)]
struct Forms {
    numbers: FxHashMap<Form, Value>,
}

#[derive(PartialEq, Eq, Hash)]
enum Form {
    Leaf(Value),
    /// Over the numbers of its operands.
    Op(Op),
    /// A chain of an operator for which order does not matter, with its terms' numbers sorted.
    Terms(Binary, Vec<Value>),
}

impl Forms {
    /// The number of each value in the slice, where each input or carry stands for another.
    fn number(&mut self, search: Search, stands_for: impl Fn(Value) -> Value) -> Vec<Value> {
        let code = &search.part.code;
        let mut numbers = vec![Value(0); code.nodes.len()];
        let mut terms_of: Vec<Vec<Value>> = vec![Vec::new(); code.nodes.len()];
        for &value in &search.slice.values {
            let form = match *code.op(value) {
                Op::Carried => Form::Leaf(stands_for(value)),
                Op::Binary(
                    binary @ (Binary::Add | Binary::Multiply | Binary::Min | Binary::Max),
                    a,
                    b,
                ) => {
                    let mut terms = Vec::new();
                    for operand in [a, b] {
                        let inner = &terms_of[operand.index()];
                        if matches!(*code.op(operand), Op::Binary(own, ..) if own == binary)
                            && inner.len() < MOST_TERMS
                        {
                            terms.extend(inner);
                        } else {
                            terms.push(numbers[operand.index()]);
                        }
                    }
                    terms.sort_unstable();
                    terms_of[value.index()].clone_from(&terms);
                    Form::Terms(binary, terms)
                }
                ref op => Form::Op(op.with_operands(|operand| numbers[operand.index()])),
            };
            let fresh = Value(self.numbers.len() as u32);
            numbers[value.index()] = *self.numbers.entry(form).or_insert(fresh);
        }
        numbers
    }
}

//! Finds a number of equally likely ways for the dice to fall. Every chance is then a whole number
//! of those ways, so a figure that was solved in floating point can be known as a fraction.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::rules::code::{Binary, Code, Op, Value};

/// The most ways, times the size of the figure. Fractions are then at least 1e-9 of that size
/// apart, which is a thousand times the [`SLACK`] that rounding is allowed.
const MOST_WAYS: u64 = 1_000_000_000;
const SLACK: f64 = 1e-12;
/// How many nodes one search may visit.
const MOST_WORK: usize = 5_000_000;

/// A number that some figure of one turn is known to be a whole multiple of one over.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Denominator {
    ways: u64,
    /// No sum on the way to the figure is further from 0.
    size: u64,
}

impl Denominator {
    /// For the chance of anything about this value. `None` if the ways are too many, or endless.
    pub fn of_chances(code: &Code, value: Value) -> Option<Self> {
        let mut work = MOST_WORK;
        let ways = ways(code, value, &mut work)?;
        Some(Self { ways, size: 1 })
    }

    /// The mean of a sum is the sum of the means, so its terms need only a common denominator.
    pub fn of_mean(code: &Code, value: Value) -> Option<Self> {
        let (mut all, mut size, mut work) = (1, 1, MOST_WORK);
        let (mut terms, mut seen) = (vec![value], FxHashSet::default());
        while let Some(term) = terms.pop() {
            if !seen.insert(term) {
                continue;
            }
            let bounds = code.bounds(term);
            size = size.max(bounds.low.unsigned_abs().max(bounds.high.unsigned_abs()));
            match *code.op(term) {
                Op::Binary(Binary::Add | Binary::Subtract, a, b) => terms.extend([a, b]),
                Op::Binary(Binary::Multiply, a, b) if code.fixed(a).or(code.fixed(b)).is_some() => {
                    terms.extend([a, b]);
                }
                _ => all = common_multiple(all, ways(code, term, &mut work)?)?,
            }
        }
        (all.checked_mul(size)? <= MOST_WAYS).then_some(Self { ways: all, size })
    }

    /// The numerator and denominator of a solved figure, in their lowest terms.
    pub fn fraction(self, solved: f64) -> Option<(i64, u64)> {
        let above = (solved * self.ways as f64).round();
        let is_near = (above / self.ways as f64 - solved).abs() <= SLACK * self.size as f64;
        let shared = common_divisor(above.abs() as u64, self.ways);
        is_near.then(|| (above as i64 / shared as i64, self.ways / shared))
    }
}

/// The product of the ways of each roll that a value depends on.
fn ways(code: &Code, value: Value, work: &mut usize) -> Option<u64> {
    let mut readers: FxHashMap<Value, Vec<Value>> = FxHashMap::from_iter([(value, Vec::new())]);
    let (mut waiting, mut rolls) = (vec![value], Vec::new());
    while let Some(reader) = waiting.pop() {
        *work = work.checked_sub(1)?;
        match *code.op(reader) {
            // What a loop gives may come of any number of rolls.
            Op::Carried | Op::Running(..) => return None,
            // The mean of turns that differ is no whole number of one turn's ways.
            Op::Turn if code.turns > 1 => return None,
            Op::Roll { faces, .. } => rolls.push((reader, faces)),
            _ => {}
        }
        for operand in code.op(reader).operands() {
            if !readers.contains_key(&operand) {
                waiting.push(operand);
            }
            readers.entry(operand).or_default().push(reader);
        }
    }
    rolls.into_iter().try_fold(1u64, |product, (roll, faces)| {
        let own = match code.fixed(faces) {
            Some(faces) => {
                *work = work.checked_sub(faces as usize * readers[&roll].len())?;
                ways_told_apart(code, faces, &readers[&roll])
            }
            None => {
                let bounds = code.bounds(faces);
                (bounds.low.max(1) as u64..=bounds.high as u64).try_fold(1, common_multiple)?
            }
        };
        product.checked_mul(own).filter(|&all| all <= MOST_WAYS)
    })
}

/// A d6 that is only tested for 4 or more is as good as a coin.
fn ways_told_apart(code: &Code, faces: i64, readers: &[Value]) -> u64 {
    let read = |reader: &Value, face: i64| match *code.op(*reader) {
        Op::Binary(binary, a, b) => match (code.fixed(a), code.fixed(b)) {
            (Some(a), None) => binary.apply(a, face),
            (None, Some(b)) => binary.apply(face, b),
            _ => face,
        },
        _ => face,
    };
    if readers.is_empty() {
        return faces as u64;
    }
    let mut alike: FxHashMap<Vec<i64>, u64> = FxHashMap::default();
    for face in 1..=faces {
        let readings = readers.iter().map(|reader| read(reader, face));
        *alike.entry(readings.collect()).or_default() += 1;
    }
    faces as u64 / alike.into_values().fold(0, common_divisor).max(1)
}

fn common_divisor(a: u64, b: u64) -> u64 {
    if b == 0 { a } else { common_divisor(b, a % b) }
}

fn common_multiple(a: u64, b: u64) -> Option<u64> {
    (a / common_divisor(a, b))
        .checked_mul(b)
        .filter(|&multiple| multiple <= MOST_WAYS)
}

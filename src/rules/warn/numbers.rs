//! A set of whole numbers, as stretches. Each operation may give too many, but never too few.

use smallvec::SmallVec;

use crate::rules::syntax::ast::Comparison;
use crate::scenario::rolls::{ENDLESS, Stretch};

/// A set with more stretches than this is known only by its ends.
const MOST_STRETCHES: usize = 256;
/// A number past any that a rule can hold stands for no bound at all.
const FAR: i64 = 1 << 40;

/// Rising, and no two stretches touch.
#[derive(Debug, Default, PartialEq, Eq)]
pub struct Numbers(Stretches);

/// Most sets have one or two.
type Stretches = SmallVec<[Stretch; 2]>;

/// The derived one would copy stretch by stretch.
impl Clone for Numbers {
    fn clone(&self) -> Self {
        Self(Stretches::from_slice(&self.0))
    }
}

fn far_off((low, high): Stretch) -> Stretch {
    (
        if low < -FAR { -ENDLESS } else { low.min(FAR) },
        if high > FAR { ENDLESS } else { high.max(-FAR) },
    )
}

impl Numbers {
    pub fn any() -> Self {
        Self::between(-ENDLESS, ENDLESS)
    }

    pub fn only(number: i64) -> Self {
        Self::between(number, number)
    }

    pub fn between(low: i64, high: i64) -> Self {
        let stretches = [far_off((low, high)); 2];
        Self(Stretches::from_buf_and_len(stretches, (low <= high).into()))
    }

    pub fn stretches(&self) -> &[Stretch] {
        &self.0
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn low(&self) -> i64 {
        self.0.first().map_or(0, |first| first.0)
    }

    pub fn high(&self) -> i64 {
        self.0.last().map_or(0, |last| last.1)
    }

    pub fn is_single(&self) -> bool {
        self.low() == self.high()
    }

    pub fn is_bounded(&self) -> bool {
        self.low() > -ENDLESS && self.high() < ENDLESS
    }

    pub fn meets(&self, (low, high): Stretch) -> bool {
        let above = &self.0[self.0.partition_point(|own| own.1 < low)..];
        above.first().is_some_and(|own| own.0 <= high)
    }

    pub fn has(&self, number: i64) -> bool {
        self.meets((number, number))
    }

    /// `None` if there are more than so many.
    pub fn listed(&self, most: i64) -> Option<impl Iterator<Item = i64> + '_> {
        let count: i64 = self.0.iter().map(|(low, high)| high - low + 1).sum();
        (count <= most).then(|| self.0.iter().flat_map(|&(low, high)| low..=high))
    }

    pub fn or(&self, other: &Self) -> Self {
        match (self.stretches(), other.stretches()) {
            ([], _) => other.clone(),
            (own, others) if others.is_empty() || own == others => self.clone(),
            (&[a], &[b]) if a.0 <= b.1 + 1 && b.0 <= a.1 + 1 => {
                Self::between(a.0.min(b.0), a.1.max(b.1))
            }
            (own, others) => own.iter().chain(others).copied().collect(),
        }
    }

    pub fn and(&self, other: &Self) -> Self {
        self.pairs(other, |a, b| (a.0.max(b.0), a.1.min(b.1)))
    }

    pub fn outside(&self) -> Self {
        let lows = [-ENDLESS]
            .into_iter()
            .chain(self.0.iter().map(|own| own.1 + 1));
        let highs = self.0.iter().map(|own| own.0 - 1).chain([ENDLESS]);
        lows.zip(highs).collect()
    }

    /// All that `grown` has, and no bound on a side where it has grown. A loop then settles.
    pub fn widened(&self, grown: &Self) -> Self {
        if self == grown {
            return self.clone();
        }
        let low = if grown.low() < self.low() {
            -ENDLESS
        } else {
            self.low()
        };
        let high = if grown.high() > self.high() {
            ENDLESS
        } else {
            self.high()
        };
        Self::between(low, high)
    }

    pub fn negated(&self) -> Self {
        self.0.iter().map(|&(low, high)| (-high, -low)).collect()
    }

    pub fn plus(&self, other: &Self) -> Self {
        self.pairs(other, |a, b| (a.0 + b.0, a.1 + b.1))
    }

    pub fn times(&self, other: &Self) -> Self {
        const MOST_LISTED: i64 = 20;
        if let (Some(own), Some(_)) = (self.listed(MOST_LISTED), other.listed(MOST_LISTED)) {
            let products = own.flat_map(|a| {
                let others = other.listed(MOST_LISTED).into_iter().flatten();
                others.map(move |b| a.saturating_mul(b))
            });
            return products.map(|product| (product, product)).collect();
        }
        self.by_corners(other, i64::saturating_mul)
    }

    /// For an operation that is monotonic in each operand.
    pub fn by_corners(&self, other: &Self, apply: impl Fn(i64, i64) -> i64) -> Self {
        let ends = |set: &Self| [set.low(), set.high()];
        let corners = ends(self).map(|a| ends(other).map(|b| apply(a, b)));
        let corners = corners.as_flattened().iter().copied();
        let (low, high) = corners.fold((i64::MAX, i64::MIN), |(low, high), corner| {
            (low.min(corner), high.max(corner))
        });
        Self::between(low, high)
    }

    /// Every number `x` for which `x COMPARISON y` can hold, where `y` is one of these.
    pub fn allowed_by(&self, comparison: Comparison) -> Self {
        match comparison {
            Comparison::Equal => self.clone(),
            Comparison::NotEqual if self.is_single() => self.outside(),
            Comparison::NotEqual => Self::any(),
            Comparison::Less => Self::between(-ENDLESS, self.high() - 1),
            Comparison::AtMost => Self::between(-ENDLESS, self.high()),
            Comparison::Greater => Self::between(self.low() + 1, ENDLESS),
            Comparison::AtLeast => Self::between(self.low(), ENDLESS),
        }
    }

    fn pairs(&self, other: &Self, apply: impl Fn(Stretch, Stretch) -> Stretch) -> Self {
        if let (&[a], &[b]) = (self.stretches(), other.stretches()) {
            let (low, high) = apply(a, b);
            return Self::between(low, high);
        }
        let apply = &apply;
        let pairs = (self.0.iter()).flat_map(|&a| other.0.iter().map(move |&b| apply(a, b)));
        pairs.collect()
    }
}

impl FromIterator<Stretch> for Numbers {
    fn from_iter<I: IntoIterator<Item = Stretch>>(stretches: I) -> Self {
        let stretches = stretches.into_iter().filter(|(low, high)| low <= high);
        let mut all: Stretches = stretches.map(far_off).collect();
        all.sort_unstable();
        all.dedup_by(|next, kept| {
            let touches = next.0 <= kept.1 + 1;
            kept.1 = if touches { kept.1.max(next.1) } else { kept.1 };
            touches
        });
        if all.len() > MOST_STRETCHES {
            return Self::between(all[0].0, all[all.len() - 1].1);
        }
        Self(all)
    }
}

impl FromIterator<i64> for Numbers {
    fn from_iter<I: IntoIterator<Item = i64>>(numbers: I) -> Self {
        numbers.into_iter().map(|number| (number, number)).collect()
    }
}

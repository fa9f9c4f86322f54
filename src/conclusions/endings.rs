//! How long games last, and who wins them.

use super::{Basis, Contest, Fact, Field, Gap, Group, Likeliest, Shift};
use crate::records::{CaseResult, Figure};
use crate::rules::Role;
use crate::scenario::Better;
use crate::stats::Estimate;

#[derive(Debug, Clone)]
pub struct Length {
    /// The mean number of turns, across the variants.
    pub contest: Contest,
    /// The reference's quartiles, and the chance of a length from either to the other.
    pub middle: Option<(i64, i64, Figure)>,
}

impl Length {
    pub fn of(group: &Group) -> Option<Self> {
        let result = group.reference().of_side(Role::Length)?;
        Some(Self {
            contest: Contest::of(group.facts(&result.measure))?,
            middle: Likeliest::middle(result).filter(|(low, high, _)| low < high),
        })
    }
}

/// How the games of one variant of a battle come out.
#[derive(Debug, Clone)]
pub struct Outcomes {
    /// One for each side that is reported.
    pub wins: Vec<Fact>,
    pub drawn: Fact,
}

impl Outcomes {
    fn of(sides: &[&CaseResult]) -> Option<Self> {
        let fact =
            |case: &CaseResult, role| Some(Fact::of_case(case, &case.of_side(role)?.measure));
        Some(Self {
            wins: (sides.iter().map(|case| fact(case, Role::Wins))).collect::<Option<_>>()?,
            drawn: fact(sides.first()?, Role::Drawn)?,
        })
    }

    /// The chance of a win for the sides that are not reported.
    pub fn others(&self) -> Figure {
        let shown: Vec<Figure> = self.facts().map(|fact| fact.figure).collect();
        let sum = Figure::sum(&shown, self.drawn.figure);
        Figure {
            exact: sum.exact.map(|sum| 1.0 - sum),
            simulated: sum.simulated.map(Estimate::complement),
            ..sum
        }
    }

    pub fn facts(&self) -> impl Iterator<Item = &Fact> {
        self.wins.iter().chain([&self.drawn])
    }

    fn field(&self) -> Field {
        Field::of_one_sample(self.wins.iter().map(|fact| fact.figure))
    }

    /// How much oftener the likeliest winner wins than the least likely.
    fn unfairness(&self) -> Option<Figure> {
        let field = self.field();
        let [most, least] = [Better::Higher, Better::Lower].map(|end| field.top(end));
        let (most, least) = (self.wins[most?].figure, self.wins[least?].figure);
        let value = Gap::between(most, least)?.size;
        // One side's luck is the other's misfortune, so the margins add.
        let margin = most.margin() + least.margin();
        let estimate = Estimate::around(value, margin).within(0.0, f64::INFINITY);
        Some(if most.is_simulated() || least.is_simulated() {
            Figure::simulated(estimate, most.games)
        } else {
            Figure::exact(value)
        })
    }
}

#[derive(Debug, Clone)]
pub struct Victory {
    /// One for each variant, the reference first.
    pub variants: Vec<Outcomes>,
    /// Whether every side of the battle is reported.
    pub is_whole: bool,
    /// The index of the side that clearly wins most often under the reference.
    pub favourite: Option<usize>,
    /// The largest clear change that a variant makes to a side's wins.
    pub shift: Option<Shift>,
    /// The index of a variant in which the sides' wins are clearly closer than in any other.
    pub fairest: Option<usize>,
    pub basis: Basis,
}

impl Victory {
    /// Each group is one of the battle's `sides`.
    pub fn of(groups: &[Group], sides: usize) -> Option<Self> {
        groups.first()?.side.as_ref()?;
        let variant = |row: usize| {
            let cases = groups.iter().map(|group| group.cases.get(row).copied());
            Outcomes::of(&cases.collect::<Option<Vec<_>>>()?)
        };
        let variants: Vec<Outcomes> = (0..groups[0].cases.len())
            .map(variant)
            .collect::<Option<_>>()?;
        let is_whole = groups.len() == sides;
        let alone = |leaders: Vec<usize>| (is_whole && leaders.len() == 1).then(|| leaders[0]);
        let of_side = |side: usize| variants.iter().map(|one| one.wins[side].clone()).collect();
        let columns: Vec<Vec<Fact>> = (0..groups.len()).map(of_side).collect();
        let gaps = Field::new((variants.iter()).map(|one| one.unfairness().unwrap_or_default()));
        Some(Self {
            is_whole,
            favourite: alone(variants[0].field().leaders(Better::Higher)),
            shift: Shift::of(&columns),
            fairest: alone(gaps.leaders(Better::Lower)).filter(|_| variants.len() > 1),
            basis: Basis::of(variants.iter().flat_map(Outcomes::facts)),
            variants,
        })
    }

    /// Whether sampling error is all that keeps it from naming a favourite.
    pub fn is_too_close(&self) -> bool {
        let mut wins = self.variants[0].wins.iter();
        self.is_whole && self.favourite.is_none() && wins.any(|fact| fact.figure.is_simulated())
    }
}

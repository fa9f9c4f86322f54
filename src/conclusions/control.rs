//! What a side's choices are worth, and which variant rewards skill most.

use super::{Basis, Field, Group, are_identical};
use crate::records::{Aim, CaseName, CaseResult, Figure, grouped};
use crate::rules::{Measure, Role};
use crate::scenario::Better;
use std::sync::Arc;

/// The goal's figure in one case, played well and at random.
#[derive(Debug, Clone)]
pub struct Worth {
    pub case: CaseName,
    /// `control` or `at_random`, whichever is reported. It is a percentage if the goal is.
    pub measure: Arc<Measure>,
    pub best: Figure,
    pub at_random: Figure,
    pub control: Figure,
    /// Whether its random play is answered by a side that plays its best.
    pub is_opposed: bool,
    /// False if it is known that no game is drawn.
    pub may_draw: bool,
}

impl Worth {
    /// `--show` may have left out one of the two measures, which the other then gives.
    pub fn of(case: &CaseResult) -> Option<Self> {
        let play = case.play.as_ref()?;
        let [control, at_random] = [Role::Control, Role::AtRandom].map(|role| case.of_side(role));
        let measure = control.or(at_random)?.measure.clone();
        let [control, at_random] = [control, at_random].map(|own| own?.figure.value());
        let (best, sign) = (
            play.best.value()?,
            if play.aim.wants_highest { 1.0 } else { -1.0 },
        );
        let control = control.or_else(|| Some(sign * (best - at_random?)))?;
        let at_random = Figure::exact(at_random.unwrap_or(best - sign * control));
        // What is left of a subtraction of two like figures is only rounding.
        let is_nothing = are_identical(Figure::exact(best), at_random);
        let drawn = case.of_side(Role::Drawn).map(|own| own.figure.exact);
        Some(Self {
            case: case.name.clone(),
            measure,
            best: play.best,
            // A case that has no choice may only have been simulated.
            at_random: if is_nothing { play.best } else { at_random },
            control: Figure::exact(if is_nothing { 0.0 } else { control }),
            is_opposed: play.is_opposed,
            may_draw: drawn != Some(Some(0.0)),
        })
    }

    pub fn is_nothing(&self) -> bool {
        self.control.exact == Some(0.0)
    }
}

/// The cases of one side that share a goal. Those of another goal are never set against them.
#[derive(Debug, Clone)]
pub struct Control {
    pub aim: Aim,
    /// In the order of the group. Never empty.
    pub worths: Vec<Worth>,
    pub reward: Reward,
    /// The indexes of the cases that do best by the goal, when they are played well.
    pub strongest: Vec<usize>,
    pub basis: Basis,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Reward {
    /// Best play does no better than random play in any case.
    Nothing,
    /// There is one case.
    Alone,
    /// The choices are worth the same in every case.
    Level,
    /// The indexes of the cases in which they are worth most. Some other case is behind.
    Most(Vec<usize>),
}

impl Control {
    /// One for each goal that the group's cases have.
    pub fn all(group: &Group) -> Vec<Self> {
        let cases = group.cases.iter();
        let worths = cases.filter_map(|case| Some((&case.play.as_ref()?.aim, Worth::of(case)?)));
        let of_aim = |alike: Vec<(&Aim, Worth)>| {
            let aim = alike[0].0.clone();
            Self::new(aim, alike.into_iter().map(|(_, worth)| worth).collect())
        };
        let by_aim = grouped(worths, |a, b| a.0 == b.0);
        by_aim.into_iter().map(of_aim).collect()
    }

    /// Those of every side, with the ones that share a goal together.
    pub fn by_goal(groups: &[Group]) -> Vec<Vec<Self>> {
        grouped(groups.iter().flat_map(Self::all), |a, b| a.aim == b.aim)
    }

    fn new(aim: Aim, worths: Vec<Worth>) -> Self {
        let controls = Field::new(worths.iter().map(|worth| worth.control));
        let reward = if worths.iter().all(Worth::is_nothing) {
            Reward::Nothing
        } else if worths.len() == 1 {
            Reward::Alone
        } else if controls.varies() {
            Reward::Most(controls.leaders(Better::Higher))
        } else {
            Reward::Level
        };
        let end = if aim.wants_highest {
            Better::Higher
        } else {
            Better::Lower
        };
        let basis = |worth: &Worth| {
            let measure = aim.measure.as_ref().unwrap_or(&worth.measure);
            Basis::of_figure(measure, worth.best, worth.case.turns)
        };
        Self {
            strongest: Field::new(worths.iter().map(|worth| worth.best)).leaders(end),
            basis: worths.iter().map(basis).sum(),
            aim,
            worths,
            reward,
        }
    }

    /// The cases that the verdict names: those that reward skill most, or else the first.
    pub fn named(&self) -> Vec<&Worth> {
        match &self.reward {
            Reward::Most(most) => most.iter().map(|&index| &self.worths[index]).collect(),
            _ => vec![&self.worths[0]],
        }
    }

    /// The cases that do best when played well, if none of those that reward skill most does.
    pub fn stronger(&self) -> Option<Vec<&Worth>> {
        let Reward::Most(most) = &self.reward else {
            return None;
        };
        let strongest = self.strongest.iter().map(|&index| &self.worths[index]);
        (!most.iter().any(|index| self.strongest.contains(index))).then(|| strongest.collect())
    }
}

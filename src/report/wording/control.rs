//! Words for what the choices are worth.

use super::{Paragraph, Writer, remarks};
use crate::conclusions::{Conclusion, Control, Reward, Verdict, Worth};
use crate::records::{Aim, Figure};
use crate::report::figures::Unit;
use crate::rules::Role;
use crate::text::some_named;

pub const WORTH: &str = "What the choices are worth";
const GAP: &str = "Choices are worth the gap between best and random play, and a wider gap may \
    only mean that random play does badly.";
pub const NO_MERIT: &str =
    "A wider gap is not better in itself: it may only mean that random play does badly.";
pub const OPPOSED: &str =
    "Where the other side plays its best, it answers random play as well as it can.";

const MOST_CLAIMS: usize = 4;
const MOST_NAMED: usize = 3;

impl Worth {
    /// The unit of the goal's figures.
    pub fn unit(&self) -> Unit {
        Unit::of(&self.measure).whole()
    }

    /// The fewest decimals, from so many, that keep best play apart from random play.
    pub fn decimals(&self, fewest: usize) -> usize {
        self.unit()
            .decimals_apart(self.best, self.at_random, fewest)
    }
}

impl Writer<'_> {
    /// What must be said beside figures of these roles, where best play is not beside them.
    pub fn cautions(&self, roles: &[Role]) -> Vec<String> {
        let is_opposed = roles.iter().any(|role| role.is_of_goal()) && self.has_opposed_play();
        let gap = roles.contains(&Role::Control).then(|| GAP.into());
        gap.into_iter()
            .chain(is_opposed.then(|| OPPOSED.into()))
            .collect()
    }

    /// What a goal's figure is a figure of, inside a sentence.
    pub fn aimed_at(&self, aim: &Aim, may_draw: bool) -> String {
        match &aim.measure {
            Some(measure) => self.cited(measure),
            None if may_draw => "wins (with a draw as half)".into(),
            None => "wins".into(),
        }
    }

    /// `10.03 played well and 13.76 at random`.
    pub fn both_ways(&self, worth: &Worth, fewest: usize) -> String {
        let [best, at_random] = [worth.best, worth.at_random]
            .map(|figure| self.cell(worth.unit(), figure, worth.decimals(fewest)));
        format!("{best} played well and {at_random} at random")
    }

    /// `3.72` or `36.7 points`.
    pub fn worth(&self, worth: &Worth, fewest: usize) -> String {
        let unit = worth.unit().difference();
        unit.figure(worth.control, worth.decimals(fewest))
    }

    /// The verdict with no figure: `“pull” rewards skill most`. `None` where there is one case.
    pub fn reward(&self, control: &Control) -> Option<String> {
        let (named, all) = (control.named(), self.all_of(control));
        match (&control.reward, &named[..]) {
            (Reward::Alone, _) => None,
            (Reward::Nothing, _) => Some(format!("skill makes no difference{all}")),
            (Reward::Level, _) => Some(format!("skill counts equally{all}")),
            (Reward::Most(_), named) => {
                let verb = if named.len() == 1 {
                    "rewards"
                } else {
                    "reward"
                };
                let most = if control.worths.len() == 2 {
                    "more"
                } else {
                    "most"
                };
                Some(format!("{} {verb} skill {most}", self.those(named)))
            }
        }
    }

    fn those(&self, worths: &[&Worth]) -> String {
        some_named(worths, MOST_NAMED, |worth| self.mention(&worth.case))
    }

    /// ` with every variant`, or with those that it is about if some play another way.
    fn all_of(&self, control: &Control) -> String {
        let any = if control.reward == Reward::Nothing {
            "any"
        } else {
            "every"
        };
        match &control.worths[..] {
            [only] => self.with(&only.case),
            all if all.len() == self.groups[0].cases.len() => {
                format!(" with {any} {}", self.each_rival())
            }
            some => format!(" with {}", self.those(&Vec::from_iter(some))),
        }
    }

    /// The clauses for one side and goal. The first can follow `for North, `.
    fn control(&self, control: &Control) -> Vec<String> {
        let (first, told) = (&control.worths[0], control.named()[0]);
        let may_draw = control.worths.iter().any(|worth| worth.may_draw);
        let goal = self.aimed_at(&control.aim, may_draw);
        let figure = |figure: Figure, decimals| {
            self.note_method(figure);
            self.cell(first.unit(), figure, decimals)
        };
        let (both, gap) = (self.both_ways(told, 1), self.worth(told, 1));
        let figures = format!("{goal} at {both}, a gap of {gap}");
        let reward = self.reward(control).unwrap_or_default();
        let mut clauses = vec![match &control.reward {
            Reward::Nothing => {
                format!("{reward}, as best play does no better on {goal} than random play")
            }
            Reward::Alone => format!(
                "{}a gap of {gap} in {goal}, at {both}",
                self.opening(&first.case)
            ),
            Reward::Most(most) if most.len() == 1 => format!("{reward}, with {figures}"),
            _ => format!("{reward}; {} has {figures}", self.mention(&told.case)),
        }];
        // The reference, or else the only rival.
        let beside = match (&control.reward, &control.worths[..]) {
            (Reward::Most(most), _) if !most.contains(&0) => Some(first),
            (Reward::Most(_), [_, other]) => Some(other),
            _ => None,
        };
        clauses.extend(beside.map(|other| {
            let with = self.opening(&other.case);
            if other.is_nothing() {
                let both = figure(other.best, 1);
                return format!("{with}skill makes no difference: {both} either way");
            }
            // Two gaps that differ must not read alike.
            let unit = other.unit().difference();
            let decimals = unit.decimals_apart(other.control, told.control, 1);
            let (both, gap) = (self.both_ways(other, 1), self.worth(other, decimals));
            format!("{with}it is {both}, a gap of {gap}")
        }));
        clauses.extend(control.stronger().map(|stronger| {
            let decimals = first.unit().decimals_apart(stronger[0].best, told.best, 1);
            format!(
                "played well, the best result is with {} ({})",
                self.those(&stronger),
                figure(stronger[0].best, decimals)
            )
        }));
        clauses
    }

    pub(super) fn controls(&self, conclusion: &Conclusion) -> Paragraph {
        let claims = conclusion.claims.iter();
        let controls: Vec<_> = claims
            .filter_map(|claim| match &claim.verdict {
                Verdict::Control(control) => Some((&claim.side, control)),
                _ => None,
            })
            .collect();
        let mut clauses = Vec::new();
        for &(side, control) in controls.iter().take(MOST_CLAIMS) {
            let mut own = self.control(control);
            // A verdict among some of a side's cases must not pass for one among them all.
            if controls.iter().filter(|(other, _)| *other == side).count() > 1 {
                own[0].insert_str(0, &format!("playing {}, ", self.toward(&control.aim)));
            }
            if let Some(side) = side {
                own[0].insert_str(0, &format!("for {}, ", self.side(side)));
            }
            clauses.extend(own);
        }
        if controls.len() > MOST_CLAIMS {
            clauses.push("the tables have the rest".into());
        }

        let all = || controls.iter().map(|(_, control)| control);
        let mut said = Vec::new();
        if all().any(|control| matches!(control.reward, Reward::Most(_))) {
            said.push(NO_MERIT.into());
        }
        let mut worths = all().flat_map(|control| &control.worths);
        said.extend(worths.any(|worth| worth.is_opposed).then(|| OPPOSED.into()));
        said.extend(remarks(conclusion.basis()));
        let measure = &controls[0].1.worths[0].measure;
        let topic = match measure.role {
            Role::Control => self.measure(measure),
            _ => WORTH.into(),
        };
        Paragraph::of_clauses(Some(topic), clauses, said)
    }
}

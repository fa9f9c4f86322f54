//! Words for how a measure moves across a sweep.

use super::names::short;
use super::sentences::MOST_SIDES;
use super::{Writer, way};
use crate::conclusions::{BestCell, Change, Course, Effect, Fact, Trend};
use crate::records::{PathValue, SweepResult, distinct};
use crate::report::figures::Unit;
use crate::text::{counted, listed};

/// Part of a sentence, cut so that sides can share all of it but the figures.
struct Clause {
    before: String,
    figures: String,
    after: String,
}

impl Clause {
    fn new(before: impl Into<String>, figures: String, after: impl Into<String>) -> Self {
        Self {
            before: before.into(),
            figures,
            after: after.into(),
        }
    }

    fn without_figures(words: String) -> Self {
        Self::new(words, String::new(), "")
    }
}

impl Writer<'_> {
    /// `raising base from 2 to 5 takes it down from 50.8% to 15.1% of turns`, then a clause for each
    /// other path, and one for the best cell.
    pub(super) fn trends(&self, sides: &[(&Option<String>, &Trend)]) -> Vec<String> {
        let told = sides.iter().map(|&(side, trend)| {
            let opening = match self.whose(trend).trim_start() {
                "" => String::new(),
                with => format!("{with}, "),
            };
            let mut clauses = self.effects(trend);
            clauses[0].before.insert_str(0, &opening);
            (side, clauses)
        });
        let mut told = self.together(&told.collect::<Vec<_>>());
        let best: Vec<_> = sides
            .iter()
            .filter_map(|&(side, trend)| Some((side, vec![self.best_cell(trend)?])))
            .collect();
        if !best.is_empty() {
            told.extend(self.together(&best));
        }
        told
    }

    /// ` with “pull”`, ` with every variant`, or nothing.
    pub fn whose(&self, trend: &Trend) -> String {
        if trend.rivals_agree {
            // A saved sweep may take fewer variants than the rest of its report.
            let swept =
                |sweep: &SweepResult| distinct(&sweep.cells, |a, b| a.variant == b.variant).len();
            let fewest = self.findings.sweeps.iter().map(swept).min();
            format!(" with every {}", self.each_rival_of(fewest.unwrap_or(0)))
        } else {
            self.with(&trend.course.first().case)
        }
    }

    /// Says once what differs from side to side only in its figures.
    fn together(&self, sides: &[(&Option<String>, Vec<Clause>)]) -> Vec<String> {
        let first = &sides[0].1;
        let is_alike = |clauses: &Vec<Clause>| {
            let is_same = |(a, b): (&Clause, &Clause)| a.before == b.before && a.after == b.after;
            clauses.len() == first.len() && clauses.iter().zip(first).all(is_same)
        };
        let worded = |clauses: &[Clause], figures: &dyn Fn(usize) -> String| {
            let each = clauses.iter().enumerate();
            let each = each.map(|(at, one)| format!("{}{}{}", one.before, figures(at), one.after));
            each.collect::<Vec<_>>()
        };
        if sides.len() > MOST_SIDES || !sides.iter().all(|(_, clauses)| is_alike(clauses)) {
            let apart = sides.iter().map(|(side, clauses)| {
                let words = worded(clauses, &|at| clauses[at].figures.clone());
                ((*side).clone(), words.join("; "))
            });
            return self.by_side(&apart.collect::<Vec<_>>());
        }
        worded(first, &|at| {
            let each: Vec<_> = sides
                .iter()
                .map(|(side, clauses)| ((*side).clone(), clauses[at].figures.clone()))
                .collect();
            let of_side = |(side, figures): &(_, String)| figures.clone() + &self.for_side(side);
            match self.is_same_for_all(&each) {
                _ if first[at].figures.is_empty() => String::new(),
                Some(all) => format!("{} for {all}", first[at].figures),
                None => listed(&each.iter().map(of_side).collect::<Vec<_>>()),
            }
        })
    }

    /// Never empty.
    fn effects(&self, trend: &Trend) -> Vec<Clause> {
        if trend.effects.is_empty() {
            return vec![self.whole_course(&trend.course)];
        }
        let told = &trend.course.first().case;
        let clause = |&(path, ref effect): &(usize, Effect)| {
            let varied = &told.setting[path];
            let name = self.varied(varied) + self.for_all_sides(&varied.path);
            match effect {
                Effect::Moves(course) => {
                    let held = self.at_all_but(course.first(), |other| {
                        other == path || trend.is_idle(other)
                    });
                    let held = match held.trim_start() {
                        "" => held,
                        at => format!(" ({at})"),
                    };
                    Clause {
                        after: held,
                        ..self.movement(course, path, &name)
                    }
                }
                Effect::Idle { except_in: None } => {
                    Clause::without_figures(format!("changing {name} makes no difference"))
                }
                Effect::Idle {
                    except_in: Some(other),
                } => Clause::without_figures(format!(
                    "changing {name} makes no difference{}, though it does{}",
                    self.with(told),
                    self.with(other)
                )),
                Effect::Unclear => {
                    Clause::without_figures(format!("changing {name} has no clear effect"))
                }
            }
        };
        trend.effects.iter().map(clause).collect()
    }

    /// A course along the one path of this index and name.
    fn movement(&self, course: &Course, path: usize, name: &str) -> Clause {
        let value = |fact: &Fact| short(&fact.case.setting[path].value);
        match course {
            Course::Steady(change @ Change { from, to }) => {
                let way = way(change);
                let (first, last) = (value(from), value(to));
                Clause::new(
                    format!("raising {name} from {first} to {last} takes it {way} "),
                    self.ends(change, |_| String::new()),
                    "",
                )
            }
            Course::Ranges(change) => Clause::new(
                format!("depending on {name}, it ranges "),
                self.ends(change, |fact| format!(" (at {})", value(fact))),
                "",
            ),
            _ => self.whole_course(course),
        }
    }

    /// `from 50.8% to 15.1% of turns`, with `place` after each figure.
    fn ends(&self, Change { from, to }: &Change, place: impl Fn(&Fact) -> String) -> String {
        let decimals = Unit::of(&from.measure).decimals_apart(from.figure, to.figure, 1);
        let (first, last) = (self.amount(from, decimals), self.with_unit(to, decimals));
        format!("from {first}{} to {last}{}", place(from), place(to))
    }

    fn whole_course(&self, course: &Course) -> Clause {
        match course {
            Course::Steady(change) | Course::Ranges(change) => {
                Clause::new("it ranges ", self.ends(change, |fact| self.at(fact)), "")
            }
            _ => self.stillness(course, 1),
        }
    }

    fn best_cell(&self, trend: &Trend) -> Option<Clause> {
        let best = trend.best.as_ref()?;
        let others = counted(best.ties as u64, "other setting");
        let ties = match (best.ties, trend.basis.is_simulated) {
            (0, _) => String::new(),
            (_, false) => format!(", level with {others}"),
            (_, true) => format!(", too close to call against {others}"),
        };
        Some(Clause::new(
            format!("best of all is {} (", self.best_place(best)),
            self.amount(&best.fact, 1),
            format!("){ties}"),
        ))
    }

    /// `“pull” at base=4`.
    pub fn best_place(&self, best: &BestCell) -> String {
        let at = self.at_all_but(&best.fact, |path| best.idle.contains(&path));
        if self.has_rivals || best.fact.case.variant > 0 {
            self.mention(&best.fact.case) + &at
        } else {
            at.trim_start().into()
        }
    }

    /// For a title, which leaves the variant to the caller: `down from 86% at base = 3, to 47% at
    /// 4`. A brief one leaves the setting to the axis.
    pub fn course_title(&self, course: &Course, decimals: usize, is_brief: bool) -> String {
        match course {
            Course::Steady(change) if is_brief => self.change(change, decimals),
            Course::Ranges(change) if is_brief => format!("from {}", self.span(change, decimals)),
            Course::Steady(change @ Change { from, to }) => {
                let way = way(change);
                let ([first, last], step) = (
                    self.amounts(change, decimals),
                    short(&to.case.setting[0].value),
                );
                format!("{way} from {first}{}, to {last} at {step}", self.at(from))
            }
            Course::Ranges(change @ Change { from, to }) => {
                let [low, high] = self.amounts(change, decimals);
                format!("from {low}{}, to {high}{}", self.at(from), self.at(to))
            }
            _ => {
                let clause = self.stillness(course, decimals);
                clause.figures + &clause.after
            }
        }
    }

    /// For a course that goes nowhere.
    fn stillness(&self, course: &Course, decimals: usize) -> Clause {
        let first = course.first();
        let paths = first.case.setting.iter().map(|varied| self.varied(varied));
        let paths = listed(&paths.collect::<Vec<_>>());
        let (figures, after) = match course {
            Course::Level(_) => (
                self.stated(first, decimals),
                format!(", whatever the value of {paths}"),
            ),
            Course::TooClose { lowest, highest } => {
                let [low, high] = [lowest, highest].map(|fact| self.amount(fact, decimals));
                let start = if low == high {
                    String::new()
                } else {
                    format!("{low} to ")
                };
                (
                    start + &self.with_unit(highest, decimals),
                    format!(", with no clear effect of {paths}"),
                )
            }
            _ => (self.stated(first, decimals), self.at(first)),
        };
        Clause::new("", figures, after)
    }

    /// ` at base=4`.
    pub fn at(&self, fact: &Fact) -> String {
        self.at_all_but(fact, |_| false)
    }

    /// As [`Self::at`], less the paths of some indexes.
    pub fn at_all_but(&self, fact: &Fact, is_left_out: impl Fn(usize) -> bool) -> String {
        let setting = fact.case.setting.iter().enumerate();
        let setting: Vec<PathValue> = setting
            .filter(|&(path, _)| !is_left_out(path))
            .map(|(_, varied)| varied.clone())
            .collect();
        if setting.is_empty() {
            String::new()
        } else {
            format!(" at {}", self.setting(&setting))
        }
    }

    fn varied(&self, varied: &PathValue) -> String {
        self.cited_path(&varied.path, &varied.label)
    }
}

//! Words for how a measure moves across a sweep.

use super::Writer;
use super::names::{short, uncapitalised};
use crate::conclusions::{Change, Course, Fact, Trend};
use crate::report::figures::Unit;
use crate::text::{counted, listed};

impl Writer<'_> {
    /// `falls from 50.8% of turns at base=2 to 15.1% at base=5`.
    pub(super) fn trend(&self, trend: &Trend) -> String {
        let ends = |Change { from, to }: &Change| {
            let decimals = Unit::of(&from.measure).decimals_apart(from.figure, to.figure, 1);
            let (first, last) = (self.with_unit(from, decimals), self.amount(to, decimals));
            format!("from {first}{} to {last}{}", self.at(from), self.at(to))
        };
        let course = match &trend.course {
            Course::Steady(change) if change.is_rise() => format!("it rises {}", ends(change)),
            Course::Steady(change) => format!("it falls {}", ends(change)),
            Course::Ranges(change) => format!("it ranges {}", ends(change)),
            _ => self.stillness(&trend.course, 1),
        };
        let best = trend.best.as_ref().map(|(best, others)| {
            let others = match (*others as u64, trend.basis.is_simulated) {
                (0, _) => String::new(),
                (count, false) => format!(", level with {}", counted(count, "other setting")),
                (count, true) => format!(
                    ", too close to call against {}",
                    counted(count, "other setting")
                ),
            };
            let (who, figure) = (self.mention(&best.case), self.amount(best, 1));
            format!("; best of all is {who}{} ({figure}){others}", self.at(best))
        });
        course + &best.unwrap_or_default()
    }

    /// For a title, which leaves the variant to the caller: `down from 86% at base = 3 to 47% at
    /// 4`. A brief one leaves the setting to the axis.
    pub fn course_title(&self, course: &Course, decimals: usize, is_brief: bool) -> String {
        match course {
            Course::Steady(change) if is_brief => self.change(change, decimals),
            Course::Ranges(change) if is_brief => format!("from {}", self.span(change, decimals)),
            Course::Steady(change @ Change { from, to }) => {
                let way = if change.is_rise() { "up" } else { "down" };
                let ([first, last], step) = (
                    self.amounts(change, decimals),
                    short(&to.case.setting[0].value),
                );
                format!("{way} from {first}{} to {last} at {step}", self.at(from))
            }
            Course::Ranges(change @ Change { from, to }) => {
                let [low, high] = self.amounts(change, decimals);
                format!("from {low}{} to {high}{}", self.at(from), self.at(to))
            }
            _ => self.stillness(course, decimals),
        }
    }

    /// For a course that goes nowhere.
    fn stillness(&self, course: &Course, decimals: usize) -> String {
        let first = course.first();
        let paths = first.case.setting.iter();
        let paths = paths.map(|varied| uncapitalised(&self.path(&varied.path, &varied.label)));
        let paths = listed(&paths.collect::<Vec<_>>());
        match course {
            Course::Level(_) => format!(
                "{}, whatever the value of {paths}",
                self.stated(first, decimals)
            ),
            Course::TooClose { lowest, highest } => {
                let (low, high) = (
                    self.amount(lowest, decimals),
                    self.amount(highest, decimals),
                );
                let start = if low == high {
                    String::new()
                } else {
                    format!("{low} to ")
                };
                format!(
                    "{start}{}, with no clear effect of {paths}",
                    self.with_unit(highest, decimals)
                )
            }
            _ => self.stated(first, decimals) + &self.at(first),
        }
    }

    /// ` at base=4`.
    pub fn at(&self, fact: &Fact) -> String {
        match &fact.case.setting[..] {
            [] => String::new(),
            setting => format!(" at {}", self.setting(setting)),
        }
    }
}

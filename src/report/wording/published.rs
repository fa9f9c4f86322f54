//! Words for whether a figure that someone printed is right.

use super::Writer;
use super::figure::at_least;
use crate::conclusions::{Printed, PrintedVerdict};
use crate::report::figures::Unit;
use crate::text::some_named;

const MOST_PRINTED: usize = 8;

impl Writer<'_> {
    pub(super) fn published(&self, all: &[Printed]) -> String {
        let names = some_named(all, MOST_PRINTED, |printed| {
            self.label(&printed.truth.measure)
        });
        self.printed_verdict(all, &format!(" ({names})"))
    }

    /// The figures all have one verdict. `names` follows the printed ones.
    pub fn printed_verdict(&self, all: &[Printed], names: &str) -> String {
        let list = |item: &dyn Fn(&Printed) -> String| some_named(all, MOST_PRINTED, item);
        let printed = list(&|printed| printed.published.written.trim().to_owned());
        let truth = list(&|printed| {
            self.note_method(printed.truth.figure);
            at_least(printed.truth.figure).to_owned() + &true_figure(printed)
        });
        let (is, agrees) = if all.len() == 1 {
            ("is", "agrees")
        } else {
            ("are", "agree")
        };
        let verdict = match all[0].verdict {
            PrintedVerdict::Wrong => format!("{is} really {truth}"),
            PrintedVerdict::CutShort => format!("{is} cut too short from {truth}"),
            PrintedVerdict::CutOff => {
                format!("cannot be judged by games this short, which give {truth}")
            }
            PrintedVerdict::CannotTell => {
                format!("may be right or wrong: the simulation, at {truth}, cannot tell")
            }
            PrintedVerdict::Right => format!("{is} right: {truth}"),
            PrintedVerdict::Agrees => format!("{agrees} with the simulated {truth}"),
        };
        format!("the printed {printed}{names} {verdict}")
    }
}

/// The true figure, in the unit of the published one and with a digit more.
pub fn true_figure(printed: &Printed) -> String {
    let Printed {
        truth, published, ..
    } = printed;
    let (unit, scale) = if published.is_percentage() {
        (Unit::Percent, 100.0)
    } else {
        (Unit::Number, 1.0)
    };
    let printed_decimals = -(published.last_digit * scale).log10().round();
    // A chance that is printed as a bare number needs two decimals to say anything.
    let fewest = if unit != Unit::of(&truth.measure) {
        2.0
    } else {
        1.0
    };
    unit.figure_with(
        truth.figure,
        (printed_decimals + 1.0).clamp(fewest, 9.0) as usize,
    )
}

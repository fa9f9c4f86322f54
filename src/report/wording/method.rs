//! Says which engines gave some figures.

use crate::conclusions::Method;
use crate::records::Figure;
use crate::report::figures::{SIMULATED_MARK, Unit, fixed};
use crate::text::{count, counted};

impl Method {
    pub fn of(figures: impl IntoIterator<Item = (Unit, Figure)>) -> Self {
        let each = |(unit, figure)| Self::of_figure(figure, unit != Unit::Number);
        (figures.into_iter().map(each)).fold(Self::default(), Self::and)
    }

    /// For a table or the terminal.
    pub fn sentence(&self) -> String {
        self.sentence_of("game")
    }

    /// The same, where what is simulated has another name.
    pub fn sentence_of(&self, trial: &str) -> String {
        match (self.simulated_by, self.checked_by) {
            (Some(simulated), _) => {
                let rest = if self.has_exact {
                    " The rest are exact."
                } else {
                    ""
                };
                format!(
                    "Figures marked {SIMULATED_MARK} are simulated, from {} each{}.{rest}",
                    games(simulated, trial),
                    self.accuracy(),
                )
            }
            (None, Some(checked)) => format!(
                "These figures are exact, and a simulation of {} each agrees.",
                games(checked, trial)
            ),
            (None, None) if self.has_exact => "These figures are exact.".into(),
            (None, None) => String::new(),
        }
    }

    /// For the foot of a chart.
    pub fn brief(&self, seed: u64) -> String {
        self.brief_of("game", seed)
    }

    pub fn brief_of(&self, trial: &str, seed: u64) -> String {
        let Some(simulated) = self.simulated_by else {
            return "Exact odds.".into();
        };
        let rest = if self.has_exact {
            "; the rest are exact"
        } else {
            ""
        };
        let games = games(simulated, &format!("simulated {trial}"));
        format!("{SIMULATED_MARK} marks a figure from {games}, seed {seed}{rest}.")
    }

    fn accuracy(&self) -> String {
        let rounded_up = |margin: f64| {
            let decimals = (1.0 - margin.log10().floor()).clamp(0.0, 4.0);
            let scale = 10f64.powf(decimals);
            fixed((margin * scale).ceil() / scale, decimals as usize)
        };
        let [percentage, number] = self.widest;
        let margins = [
            (percentage > 0.0)
                .then(|| format!("{} points for a percentage", rounded_up(100.0 * percentage))),
            (number > 0.0).then(|| format!("{} for an average", rounded_up(number))),
        ];
        let margins: Vec<String> = margins.into_iter().flatten().collect();
        if margins.is_empty() {
            return String::new();
        }
        format!("; the 95% margin is at most {}", margins.join(", and "))
    }
}

fn games((fewest, most): (u64, u64), noun: &str) -> String {
    if fewest == most {
        counted(fewest, noun)
    } else {
        format!("{} to {}", count(fewest), counted(most, noun))
    }
}

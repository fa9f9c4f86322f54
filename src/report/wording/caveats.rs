//! Words for what a study left out or could not do.

use super::{Writer, capitalised};
use crate::records::{CaseName, Caveat, Unranked};
use crate::rules::{GameLength, Measure};
use crate::scenario::Mistake;
use crate::text::some_named;

impl Writer<'_> {
    /// With its place. A page may be published, so that names no folder.
    pub fn warning(&self, warning: &Mistake) -> String {
        let place = warning.span.as_ref().map(|span| {
            let (name, line) = (&span.source.name, span.start().line);
            let file = name.rsplit(['/', '\\']).next().unwrap_or(name);
            if name.starts_with("--") {
                format!("In `{name}`: ")
            } else {
                format!("Line {line} of `{file}`: ")
            }
        });
        let advice = (warning.advice.iter()).map(|advice| format!(" {}.", capitalised(advice)));
        format!(
            "{}{}.{}",
            place.unwrap_or_default(),
            warning.message,
            advice.collect::<String>()
        )
    }

    pub fn caveat(&self, caveat: &Caveat) -> String {
        let cite = |measures: &[Measure]| some_named(measures, 7, |measure| self.cited(measure));
        match caveat {
            Caveat::Unsolved(within, unsolved) => self.unsolved(within, unsolved),
            Caveat::Skipped {
                sweep,
                check,
                cells,
            } => format!(
                "Skipped the settings{} that fail the check {}: {}.",
                self.of_sweep(sweep),
                self.in_quotes(check),
                self.cells(cells),
            ),
            Caveat::PlayTooBig { sweep, cells } => format!(
                "Skipped the settings{} whose best play is too big to work out: {}.",
                self.of_sweep(sweep),
                self.cells(cells),
            ),
            Caveat::NoBestPlay {
                sweep,
                reason,
                cells,
            } => format!(
                "Skipped the settings{} where {reason}: {}.",
                self.of_sweep(sweep),
                self.cells(cells),
            ),
            Caveat::Overridden {
                sweep,
                path,
                variants,
                sides,
            } => format!(
                "The values{} for {} replace what {} would set.",
                sweep
                    .as_ref()
                    .map_or(" tried".into(), |_| self.of_sweep(sweep)),
                self.cited_path(&path.path, &path.label),
                match (&variants[..], sides) {
                    ([], _) => "each side".into(),
                    (_, false) => self.variants_named(0, variants),
                    (_, true) => format!("each side, and {},", self.variants_named(0, variants)),
                },
            ),
            Caveat::NotShared(measures) => {
                format!(
                    "Left out, since not every scenario has them: {}.",
                    cite(measures)
                )
            }
            Caveat::DefinedDifferently(measures) => {
                format!(
                    "The scenarios define {} differently: check that they mean the same.",
                    cite(measures)
                )
            }
            Caveat::GoalsDiffer => format!(
                "The goals differ, so what the choices are worth, and the figures for random play, \
                 cannot be compared from one goal to another.{}",
                self.tip("--variant and --side can pick the cases of one goal."),
            ),
            Caveat::LengthsDiffer(first, other) => {
                let name = |case: &CaseName| {
                    if first.scenario == other.scenario {
                        self.mention(case)
                    } else {
                        self.quoted(self.scenario(case.scenario))
                    }
                };
                self.lengths((first.turns, &name(first)), (other.turns, &name(other)))
            }
            Caveat::NoSpreadStandsOut(case, why) => {
                let why = match why {
                    Unranked::TooSeldom => "each was seen too seldom to be ranked",
                    Unranked::TooClose => "those seen came about equally often",
                };
                format!(
                    "No spread of orders stands out{}: {why}.",
                    self.for_case(case)
                )
            }
            Caveat::OutOfTurns(cases) => self.out_of_turns(cases),
            Caveat::Idle(cases) => self.idle(cases),
            Caveat::FewGames { sweep, cases } => self.few_games(&self.of_sweep(sweep), cases),
            Caveat::ModelHasFewGames(model, few) => {
                self.slow_turn(&format!(" in {}", self.quoted(model)), *few, false)
            }
            Caveat::ChartLeftOut(name) => {
                format!(
                    "The chart {} is left out, since this run lacks what it shows.",
                    self.quoted(name)
                )
            }
            Caveat::NotInModel { model, measures } => {
                format!(
                    "Left out of the likeness: {model} has no distribution of {}.",
                    cite(measures)
                )
            }
            Caveat::ModelSimulated(model) => {
                format!(
                    "{model} is too big to solve exactly, so the distances from it are simulated."
                )
            }
            Caveat::ModelLengthDiffers {
                model,
                ours,
                theirs,
            } => self.lengths((*theirs, &self.quoted(model)), (*ours, "this rule")),
        }
    }

    fn lengths(
        &self,
        (turns, name): (GameLength, &str),
        (other_turns, other): (GameLength, &str),
    ) -> String {
        let (Some(turns), Some(other_turns)) = (turns.fixed(), other_turns.fixed()) else {
            let (ends, fixed) = if turns.fixed().is_none() {
                (name, other)
            } else {
                (other, name)
            };
            return format!(
                "A game can end with {ends}, and has a fixed length with {fixed}, so whole-game figures \
 are not like for like."
            );
        };
        format!(
            "Game lengths differ ({turns} turns with {name}, {other_turns} with {other}), so \
             whole-game figures are not like for like.{}",
            self.tip(&format!("--set turns={turns} evens them.")),
        )
    }

    pub(super) fn of_sweep(&self, name: &Option<String>) -> String {
        name.as_ref().map_or(String::new(), |name| {
            format!(" of the sweep {}", self.quoted(name))
        })
    }

    fn cells(&self, cells: &[CaseName]) -> String {
        const MOST: usize = 8;
        let name = |cell: &CaseName| self.setting_name(cell) + &self.for_side(&cell.side);
        let mut names: Vec<String> = cells.iter().take(MOST).map(name).collect();
        if cells.len() > MOST {
            names.push(format!("and {} more", cells.len() - MOST));
        }
        names.join("; ")
    }

    pub(super) fn variants_named(&self, scenario: usize, variants: &[usize]) -> String {
        let name = |&variant: &usize| self.mention(&CaseName::of_variant(scenario, variant));
        some_named(variants, 4, name)
    }
}

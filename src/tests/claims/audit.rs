//! Checks the conclusions of one report by plain sums of its own, apart from `conclusions`.

use crate::conclusions::tuning::{Met, Relative, Topic, Winner};
use crate::conclusions::{
    Change, Claim, Contest, Course, Effect, Fact, Lead, Shape, Trend, Verdict, ZoneStalls,
};
use crate::records::{CaseName, Figure};
use crate::report::page::Page;
use crate::report::{Studied, Study};
use crate::scenario::Better;
use crate::wish::Want;

pub struct Audit<'a> {
    pub studied: &'a Studied,
    pub context: &'a str,
}

/// Whether the 95% interval of one figure less another lies wholly above 0.
fn is_clearly_above(a: Figure, b: Figure) -> bool {
    let (Some(a_value), Some(b_value)) = (a.value(), b.value()) else {
        return false;
    };
    let (below, above) = (
        a_value - a.range().unwrap().0,
        b.range().unwrap().1 - b_value,
    );
    a_value - b_value > below.hypot(above) + 1e-12
}

fn beats(a: &Fact, b: &Fact, end: Better) -> bool {
    match end {
        Better::Higher => is_clearly_above(a.figure, b.figure),
        Better::Lower => is_clearly_above(b.figure, a.figure),
    }
}

fn differ_only_in(a: &CaseName, b: &CaseName, path: usize) -> bool {
    let mut pairs = a.setting.iter().zip(&b.setting).enumerate();
    pairs.all(|(index, (a, b))| (a.value != b.value) == (index == path))
}

impl Audit<'_> {
    #[track_caller]
    pub(super) fn require(&self, holds: bool, what: impl std::fmt::Debug) {
        assert!(holds, "{what:#?}\n{}", self.context);
    }

    /// Gives the kinds of verdict and caveat that it met.
    pub fn all(&self, page: &Page) -> Vec<&'static str> {
        let mut seen = Vec::new();
        let findings = page
            .answer
            .iter()
            .chain(&page.more)
            .map(|finding| finding.paragraph.text());
        let mut sentences: Vec<String> = findings.collect();
        self.require(page.answer.len() <= 3, &sentences);
        if matches!(self.studied.study, Study::Tune(_)) {
            sentences = vec![sentences.join(" ")];
        }
        self.require(
            sentences.len() == self.studied.conclusions.len(),
            &sentences,
        );
        for (conclusion, sentence) in self.studied.conclusions.iter().zip(&sentences) {
            for claim in &conclusion.claims {
                let (kind, cited) = self.claim(claim);
                seen.push(kind);
                for fact in cited {
                    self.require(
                        self.figures(&fact.case, &fact.measure.name)
                            .contains(&fact.figure),
                        fact,
                    );
                    self.require(
                        claim.side.is_none() || claim.side == fact.case.side,
                        (claim, sentence),
                    );
                    self.require(self.is_named(&fact.case, sentence), (fact, sentence));
                    self.require(
                        !fact.figure.is_cut_off()
                            || sentence.contains("its true average is higher"),
                        sentence,
                    );
                    seen.extend(fact.figure.is_cut_off().then_some("cut off"));
                }
                if let Verdict::Contest(contest) = &claim.verdict {
                    let is_other_length =
                        |rival: &Fact| rival.case.turns != contest.reference.case.turns;
                    let is_of_game = contest.reference.measure.per == crate::rules::code::Per::Game;
                    if is_of_game && contest.rivals.iter().any(is_other_length) {
                        self.require(sentence.contains("differ in length"), sentence);
                        seen.push("lengths");
                    }
                }
            }
            self.marks(sentence, conclusion.basis().is_simulated);
        }
        for chart in page.charts.iter().map(|chart| &chart.candidate.chart) {
            self.speaks_plainly(&chart.description());
            let values = chart.plot.values();
            self.require(
                values
                    .iter()
                    .all(|value| value.interval.is_none() || value.text.contains('~')),
                chart,
            );
            let is_cut_off =
                chart.title.contains("at least") && !matches!(self.studied.study, Study::Tune(_));
            let has_caveat = chart.notes.iter().any(|note| note.contains("true average"));
            self.require(
                has_caveat || !is_cut_off || chart.title.contains("at least once"),
                chart,
            );
        }
        for table in page.tables.iter().chain(&page.more_tables) {
            self.speaks_plainly(
                &[&table.title, &table.headings.join(" "), &table.note()]
                    .map(String::as_str)
                    .join(" "),
            );
            self.require(
                table
                    .rows
                    .iter()
                    .all(|row| row.len() == table.headings.len()),
                table,
            );
        }
        seen
    }

    fn marks(&self, sentence: &str, is_simulated: bool) {
        self.speaks_plainly(sentence);
        self.require(is_simulated || !sentence.contains('~'), sentence);
        let is_certain = ["never stalls", "always", ": never", ", never"]
            .iter()
            .any(|word| sentence.contains(word));
        let has_exact = self
            .studied
            .findings
            .cases
            .iter()
            .any(|case| case.games.is_none());
        self.require(!(is_simulated && is_certain) || has_exact, sentence);
    }

    fn speaks_plainly(&self, text: &str) {
        self.require(
            !text.contains(['_', '`']) && !text.contains("--") && !text.contains("  "),
            text,
        );
    }

    /// The figure that the findings hold for a case or cell, in each sweep that could have it.
    fn figures(&self, case: &CaseName, measure: &str) -> Vec<Figure> {
        let findings = &self.studied.findings;
        let cases = findings.cases.iter().filter(|own| own.name == *case);
        let mut figures: Vec<Figure> = cases
            .filter_map(|own| Some(own.find(measure)?.figure))
            .collect();
        for sweep in &findings.sweeps {
            let cells = sweep
                .cells
                .iter()
                .filter(|cell| sweep.name_of(cell) == *case);
            figures.extend(cells.filter_map(|cell| Some(cell.find(measure)?.1)));
        }
        figures
    }

    fn is_named(&self, case: &CaseName, sentence: &str) -> bool {
        let findings = &self.studied.findings;
        let sentence = sentence.to_lowercase();
        let has = |words: &[&str]| {
            words
                .iter()
                .any(|word| sentence.contains(&word.to_lowercase()))
        };
        let name = &findings.scenarios[0].variants[case.variant].name;
        let name = if case.variant == 0 {
            "the baseline".into()
        } else {
            format!("“{name}”")
        };
        let is_only = findings.variants().len() == 1 && case.variant == 0;
        (is_only || has(&[&name, "every variant", "any variant", " more"]))
            && case
                .side
                .as_ref()
                .is_none_or(|side| has(&[side, "both sides"]))
    }

    /// The kind of the claim, and the facts that its sentence must name.
    fn claim<'c>(&self, claim: &'c Claim) -> (&'static str, Vec<&'c Fact>) {
        match &claim.verdict {
            Verdict::Contest(contest) => (
                self.contest(contest),
                [&contest.reference]
                    .into_iter()
                    .chain(contest.named())
                    .collect(),
            ),
            Verdict::Length(length) => {
                self.contest(&length.contest);
                ("length", Vec::new())
            }
            Verdict::Victory(victory) => {
                for outcomes in victory.variants.iter().filter(|_| victory.is_whole) {
                    let sum: f64 = outcomes
                        .facts()
                        .filter_map(|fact| fact.figure.value())
                        .sum();
                    self.require((sum - 1.0).abs() < 1e-9, outcomes);
                }
                let wins = &victory.variants[0].wins;
                if let Some(side) = victory.favourite {
                    let beaten = wins
                        .iter()
                        .filter(|other| beats(&wins[side], other, Better::Higher));
                    self.require(beaten.count() == wins.len() - 1, victory);
                }
                ("victory", wins.iter().collect())
            }
            Verdict::Control(control) => (self.control(control), Vec::new()),
            Verdict::Sides(contest) => {
                self.contest(contest);
                (
                    "sides",
                    [&contest.reference]
                        .into_iter()
                        .chain(&contest.rivals)
                        .collect(),
                )
            }
            Verdict::Shortlist(list) => {
                for pick in &list.picks {
                    let holds = |Change { from, to }: &Change, is_gain: bool| {
                        let (winner, loser) = if is_gain { (to, from) } else { (from, to) };
                        (&to.case, &from.case) == (&pick.case, &list.reference)
                            && self.figures(&to.case, &to.measure.name) == [to.figure]
                            && beats(winner, loser, to.measure.better.unwrap())
                    };
                    self.require(
                        !pick.gains.is_empty() && pick.gains.iter().all(|gain| holds(gain, true)),
                        pick,
                    );
                    self.require(pick.costs.iter().all(|cost| holds(cost, false)), pick);
                    // No cost that exact figures show is left out.
                    for measure in list.counts.iter().filter(|_| list.basis.is_sure()) {
                        let fact = |case: &CaseName| Fact {
                            case: case.clone(),
                            measure: measure.clone(),
                            figure: self.figures(case, &measure.name)[0],
                        };
                        let is_cost = beats(
                            &fact(&list.reference),
                            &fact(&pick.case),
                            measure.better.unwrap(),
                        );
                        self.require(
                            is_cost
                                == pick
                                    .costs
                                    .iter()
                                    .any(|cost| cost.to.measure.name == measure.name),
                            pick,
                        );
                    }
                }
                ("pick", Vec::new())
            }
            Verdict::Likeliest(likeliest) => {
                if let (Shape::Peak, [(_, first), (_, second), ..]) =
                    (likeliest.shape, &likeliest.outcomes[..])
                {
                    self.require(is_clearly_above(*first, *second), likeliest);
                }
                ("likeliest", Vec::new())
            }
            Verdict::Stalls(stalls) => {
                let case = self
                    .studied
                    .findings
                    .cases
                    .iter()
                    .find(|case| case.name == stalls.side.case)
                    .unwrap();
                let zones = case
                    .zones
                    .iter()
                    .map(|zone| case.find(&format!("stall.{}", zone.name)).unwrap().figure);
                if let Some(ZoneStalls::Worst(worst)) = &stalls.zones {
                    let behind = zones
                        .filter(|&zone| is_clearly_above(worst[0].figure, zone))
                        .count();
                    self.require(
                        behind + worst.len() >= case.zones.len() && behind > 0,
                        stalls,
                    );
                }
                ("stalls", vec![&stalls.side])
            }
            Verdict::LongWait(wait) => {
                let case = self
                    .studied
                    .findings
                    .cases
                    .iter()
                    .find(|case| case.name == wait.case)
                    .unwrap();
                let rows = case.find("worst_drought").unwrap().distribution.iter();
                let long = rows.filter(|row| row.outcome.number().unwrap() >= wait.turns);
                let chance: f64 = long.map(|row| row.chance.value().unwrap()).sum();
                self.require((chance - wait.chance.value().unwrap()).abs() < 1e-9, wait);
                ("wait", Vec::new())
            }
            Verdict::Published(all) => {
                for printed in all
                    .iter()
                    .filter(|one| one.verdict == crate::conclusions::PrintedVerdict::Wrong)
                {
                    let (low, high) = printed.truth.figure.range().unwrap();
                    self.require(!(low..=high).contains(&printed.published.value), printed);
                }
                (
                    "published",
                    all.iter().map(|printed| &printed.truth).collect(),
                )
            }
            Verdict::Trend(trend) => ("trend", self.trend(trend)),
            Verdict::Winner(winner) => (
                self.winner(winner),
                winner.figures.iter().map(|(fact, _)| fact).collect(),
            ),
            Verdict::Luck(_) | Verdict::Misfit(_) => {
                unreachable!("these commands ask nothing of luck")
            }
        }
    }

    /// Gives the facts that its sentence must name.
    fn trend<'c>(&self, trend: &'c Trend) -> Vec<&'c Fact> {
        let told = trend.course.first();
        let mut courses = vec![(None, &trend.course)];
        for (path, effect) in &trend.effects {
            match effect {
                Effect::Moves(course) => courses.push((Some(*path), &**course)),
                Effect::Idle { .. } => self.require(self.is_idle(told, *path), trend),
                Effect::Unclear => {}
            }
        }
        let mut cited = vec![told];
        for (along, course) in courses {
            let (Course::Steady(change) | Course::Ranges(change)) = course else {
                self.require(along.is_none(), trend);
                continue;
            };
            let Change { from, to } = change;
            let end = if change.is_rise() {
                Better::Higher
            } else {
                Better::Lower
            };
            self.require(beats(to, from, end), trend);
            self.require(
                [from, to]
                    .iter()
                    .all(|end| end.case.variant == told.case.variant),
                trend,
            );
            self.require(
                along.is_none_or(|path| differ_only_in(&from.case, &to.case, path)),
                trend,
            );
            cited.extend([from, to]);
        }
        if let Some(best) = &trend.best {
            self.require(
                best.idle.iter().all(|&path| self.is_idle(&best.fact, path)),
                trend,
            );
            cited.push(&best.fact);
        }
        cited
    }

    /// Whether, in a fact's variant and side, no two cells that differ only in this path differ.
    fn is_idle(&self, fact: &Fact, path: usize) -> bool {
        let mut cells = Vec::new();
        for sweep in &self.studied.findings.sweeps {
            let all = sweep.cells.iter();
            let facts: Vec<_> = all
                .map(|cell| Fact::of_cell(sweep, cell, &fact.measure))
                .collect();
            if facts.iter().any(|own| own.case == fact.case) {
                cells = facts;
            }
        }
        cells.retain(|own| {
            (own.case.variant, &own.case.side) == (fact.case.variant, &fact.case.side)
        });
        let agree = |a: &Fact, b: &Fact| match (a.figure.exact, b.figure.exact) {
            (Some(a), Some(b)) => (a - b).abs() < 1e-9,
            _ => a.figure.value().is_none() || b.figure.value().is_none(),
        };
        cells.iter().all(|a| {
            let mut line = cells
                .iter()
                .filter(|b| differ_only_in(&a.case, &b.case, path));
            line.all(|b| agree(a, b))
        })
    }

    fn contest(&self, contest: &Contest) -> &'static str {
        let Contest {
            reference, rivals, ..
        } = contest;
        let better = reference.measure.better;
        // A wait that is cut off sooner cannot be ranked against a longer one.
        let can_rank = contest.basis.unlike_lengths().is_none();
        let mut all = rivals.iter().chain([reference]);
        match &contest.lead {
            Lead::Alone => self.require(rivals.is_empty(), contest),
            Lead::Level => {
                let is_level = |fact: &Fact| {
                    (fact.figure.exact.unwrap() - reference.figure.exact.unwrap()).abs() < 1e-9
                };
                self.require(all.all(is_level), contest);
                return "level";
            }
            Lead::TooClose => {
                self.require(!contest.basis.is_sure(), contest);
                return "too close";
            }
            Lead::Unbeaten { .. } => {
                self.require(
                    !can_rank || !all.any(|rival| beats(rival, reference, better.unwrap())),
                    contest,
                );
                return "unbeaten";
            }
            Lead::Best(named) | Lead::Furthest(_, named) => {
                let end = if let Lead::Furthest(end, _) = contest.lead {
                    end
                } else {
                    better.unwrap()
                };
                self.require(beats(&named[0], reference, end), contest);
                let is_named = |fact: &Fact| named.iter().any(|own| own.case == fact.case);
                self.require(
                    all.all(|other| is_named(other) || beats(&named[0], other, end)),
                    contest,
                );
            }
        }
        "best"
    }

    fn winner(&self, winner: &Winner) -> &'static str {
        for goal in winner.goals.iter().filter(|_| winner.met == Met::Yes) {
            let (Topic::Measures(measures), Want::Within { low, high, .. }) =
                (&goal.topic, &goal.want)
            else {
                continue;
            };
            for (fact, _) in winner
                .figures
                .iter()
                .filter(|(fact, _)| fact.measure.name == measures[0].name)
            {
                let other = match &goal.relative {
                    Some(Relative::Measure(other)) => self.figures(&fact.case, &other.name)[0],
                    _ => Figure::exact(0.0),
                };
                let ((least, most), (other_least, other_most)) =
                    (fact.figure.range().unwrap(), other.range().unwrap());
                let is_low_enough = |high: &crate::wish::Amount| {
                    !fact.figure.is_cut_off() && most - other_least <= high.value + 1e-9
                };
                self.require(
                    low.as_ref()
                        .is_none_or(|low| least - other_most >= low.value - 1e-9),
                    winner,
                );
                self.require(high.as_ref().is_none_or(is_low_enough), winner);
            }
        }
        if matches!(winner.met, Met::Unclear(_)) {
            "unclear"
        } else {
            "winner"
        }
    }
}

//! Findings in, the standard set of charts out: the most telling few, with no constant and no repeat.

use super::{Candidate, by_turn, distribution, odds, results, spread, sweep, trade_off, variants};
use crate::report::cases::{self, Cases};
use crate::report::plots::{Chart, Plot};
use crate::report::sweeps::Sweep;
use crate::report::wording::{self, is_built_in};
use crate::rules::Measure;
use crate::study::records::CaseResult;

const MOST_CHARTS: usize = 12;
/// Charts that are only filling are added while there are fewer than this.
const ENOUGH_CHARTS: usize = 8;
/// Further sides and sweeps could never win a place.
const MOST_SIDES: usize = 4;

/// How much a chart is wanted: the lower the rank, the sooner it gets a place.
type Rank = usize;
const FILLING: Rank = 8;

/// Candidates in the order of the page.
struct Shortlist<'a> {
    entries: Vec<(Rank, Chart)>,
    requested: &'a [Chart],
}

impl Shortlist<'_> {
    /// Lists the first few that show something new, each at the next of the ranks.
    fn add(
        &mut self,
        ranks: &[Rank],
        handicap: Rank,
        candidates: impl IntoIterator<Item = Candidate>,
    ) {
        let mut candidates = candidates.into_iter();
        for rank in ranks {
            let listed = || {
                self.entries
                    .iter()
                    .map(|(_, chart)| chart)
                    .chain(self.requested)
            };
            let is_new = |candidate: &Candidate| {
                candidate.varies && !listed().any(|chart| chart.plot.repeats(&candidate.chart.plot))
            };
            let Some(candidate) = candidates.find(is_new) else {
                return;
            };
            self.entries.push((rank + handicap, candidate.chart));
        }
    }

    fn chosen(self) -> Vec<Chart> {
        let mut places: Vec<usize> = (0..self.entries.len()).collect();
        places.sort_by_key(|&place| self.entries[place].0);
        let wanted = self
            .entries
            .iter()
            .filter(|(rank, _)| *rank < FILLING)
            .count();
        places.truncate(wanted.clamp(ENOUGH_CHARTS, MOST_CHARTS));
        self.entries
            .into_iter()
            .enumerate()
            .filter(|(place, _)| places.contains(place))
            .map(|(_, (_, chart))| chart)
            .collect()
    }
}

pub fn charts(cases: &Cases, requested: &[Chart]) -> Vec<Chart> {
    let mut list = Shortlist {
        entries: Vec::new(),
        requested,
    };
    let sides = &cases.sides[..cases.sides.len().min(MOST_SIDES)];
    if cases.has_several_scenarios() {
        add_comparisons(&mut list, cases, sides);
    }
    list.add(
        &[1, 5],
        0,
        cases
            .findings
            .cases
            .iter()
            .filter_map(|case| odds::published(cases, case)),
    );
    for (place, side) in sides.iter().enumerate() {
        add_portrait(&mut list, cases, side, place);
    }
    if !cases.has_several_scenarios() {
        add_comparisons(&mut list, cases, sides);
    }
    for (place, side) in sides.iter().enumerate() {
        add_changes(&mut list, cases, side, 4 * place);
    }
    for result in cases.findings.sweeps.iter().take(MOST_CHARTS) {
        let ranks: &[Rank] = if cases.sides.is_empty() {
            &[0; 10]
        } else {
            &[1, 5, 8]
        };
        let sweep = Sweep::of(cases, result, |_| true);
        list.add(
            ranks,
            0,
            sweep::charts(cases, &sweep).map(|mut candidate| {
                candidate.chart.about.clone_from(&result.about);
                candidate
            }),
        );
    }
    list.chosen()
}

/// What the yardstick does, beside the first case of each other scenario.
fn add_portrait<'a>(
    list: &mut Shortlist,
    cases: &Cases<'a>,
    side: &[&'a CaseResult],
    handicap: Rank,
) {
    let mut firsts = vec![side[0]];
    for &case in side {
        if firsts.iter().all(|first| first.scenario != case.scenario) {
            firsts.push(case);
        }
    }
    let families = cases::families(&cases.measures(&firsts));
    let matching = |is_wanted: &dyn Fn(&Measure) -> bool| {
        families
            .iter()
            .filter(|family| is_wanted(family[0]))
            .collect::<Vec<_>>()
    };
    let drawn = |family: &Vec<&Measure>| distribution::chart(cases, &firsts, family);
    let has_zones = side[0].zones.len() > 1;
    let has_spread = |measure: &Measure| measure.kind != crate::rules::MeasureKind::Chance;

    list.add(&[0], handicap, results::chart(cases, side, &|_| true));
    if side.len() == 1 {
        list.add(&[1], handicap, odds::chances(cases, side[0]));
    }
    let by_zone = matching(&|measure| {
        is_built_in(measure, "orders") && measure.zone.is_some() && has_zones && firsts.len() == 1
    });
    list.add(&[1], 2 * handicap, by_zone.into_iter().filter_map(drawn));
    if has_zones && side[0].zones.len() <= spread::MOST_ZONES {
        let rank = if firsts.len() == 1 { 2 } else { 7 };
        list.add(
            &[rank, 7],
            2 * handicap,
            firsts.iter().filter_map(|case| spread::chart(cases, case)),
        );
    }
    let featured = matching(&|measure| cases.is_featured(measure) && has_spread(measure));
    list.add(
        &[2, 4, 6, 8, 8],
        2 * handicap,
        featured.into_iter().filter_map(drawn),
    );
    for (family, rank) in [
        ("orders", 3),
        ("worst_drought", 2),
        ("total_used", 8),
        ("stalls", 9),
    ] {
        let whole_side =
            matching(&|measure| is_built_in(measure, family) && measure.zone.is_none());
        list.add(
            &[rank],
            2 * handicap,
            whole_side.into_iter().filter_map(drawn),
        );
    }
    // With few zones to compare, how the variants reshape the orders is the main thing to see.
    let orders = matching(&|measure| is_built_in(measure, "orders") && measure.zone.is_none());
    let reshaped = orders
        .into_iter()
        .filter_map(|family| distribution::chart(cases, side, family));
    list.add(&[if has_zones { 8 } else { 2 }], handicap, reshaped);
}

/// How the variants differ.
fn add_comparisons<'a>(list: &mut Shortlist, cases: &Cases<'a>, sides: &[Vec<&'a CaseResult>]) {
    let Some(first) = sides.first().filter(|side| side.len() > 1) else {
        return;
    };
    let are_matched = sides.iter().all(|side| {
        side.iter()
            .map(|case| &case.variant)
            .eq(first.iter().map(|case| &case.variant))
    });
    let together = if are_matched { sides } else { &sides[..1] };
    let mut whole_side: Vec<&Measure> = cases
        .measures(first)
        .into_iter()
        .filter(|measure| measure.zone.is_none())
        .collect();
    // That something never happens is worth a chart only where it often doesn't.
    let is_footnote = |measure: &Measure| {
        measure.family.ends_with(".never")
            && first
                .iter()
                .all(|case| cases::figure(case, &measure.name).value() < Some(0.25))
    };
    whole_side.retain(|measure| variants::can_show(measure) && !is_footnote(measure));
    whole_side.sort_by_key(|measure| {
        (
            cases.prominence(measure),
            measure.better.is_none(),
            measure.published.is_some(),
        )
    });
    let (featured, others): (Vec<&Measure>, Vec<&Measure>) = whole_side
        .into_iter()
        .partition(|measure| cases.is_featured(measure));
    let drawn = |measure: &&Measure| variants::chart(cases, together, &[measure]);

    for (place, side) in sides
        .iter()
        .enumerate()
        .filter(|(_, side)| side[0].zones.len() > 1)
    {
        let mut families = cases::families(&cases.measures(side));
        families.retain(|family| family[0].zone.is_some() && variants::can_show(family[0]));
        let by_zone =
            |family: &Vec<&Measure>| variants::chart(cases, std::slice::from_ref(side), family);
        let is_wanted = |family: &&Vec<&Measure>| {
            cases.is_featured(family[0]) || is_built_in(family[0], "stall")
        };
        list.add(
            &[0, 2, 4],
            3 * place,
            families.iter().filter(is_wanted).filter_map(by_zone),
        );
        list.add(
            &[7],
            3 * place,
            families
                .iter()
                .filter(|family| is_built_in(family[0], "used"))
                .filter_map(by_zone),
        );
    }
    list.add(&[0, 1, 2, 3, 5, 7, 8], 0, featured.iter().filter_map(drawn));
    list.add(
        if featured.is_empty() {
            &[1, 2, 3, 8]
        } else {
            &[6, 7, 8, 9]
        },
        0,
        others.iter().filter_map(drawn),
    );
    if !list
        .requested
        .iter()
        .any(|chart| matches!(chart.plot, Plot::Scatter(_)))
    {
        for (place, side) in sides.iter().enumerate() {
            list.add(
                &[2],
                4 * place,
                trade_off::likely_pair(cases, side)
                    .filter(|pair| pair.iter().all(|measure| measure.better.is_some()))
                    .and_then(|pair| trade_off::chart(cases, side, pair)),
            );
        }
    }
}

/// What changes as a game goes on.
fn add_changes<'a>(
    list: &mut Shortlist,
    cases: &Cases<'a>,
    side: &[&'a CaseResult],
    handicap: Rank,
) {
    let drawn = |family: &Vec<&Measure>| {
        let changes = |case: &&CaseResult| {
            family
                .iter()
                .filter_map(|measure| case.find(&measure.name))
                .any(by_turn::changes_visibly)
        };
        let mut among: Vec<&CaseResult> = side.iter().copied().filter(changes).collect();
        if family.len() > 1 {
            among.truncate(1);
        } else if !std::ptr::eq(*among.first()?, side[0]) {
            among.insert(0, side[0]);
        }
        by_turn::chart(cases, &among, family)
    };
    let mut families = cases::families(&cases.measures(side));
    families.sort_by_key(|family| (cases.prominence(family[0]), family[0].better.is_none()));
    list.add(&[3, 8, 9], handicap, families.iter().filter_map(drawn));
}

/// The finding of each sweep's first chart.
pub fn sweep_findings(cases: &Cases) -> Vec<String> {
    let finding = |result| {
        let sweep = Sweep::of(cases, result, |_| true);
        sweep::charts(cases, &sweep)
            .find(|candidate| candidate.varies)
            .map(|candidate| candidate.chart.title + ".")
    };
    cases
        .findings
        .sweeps
        .iter()
        .take(5)
        .filter_map(finding)
        .collect()
}

/// Which variants improve on the yardstick at no cost in the other of two measures.
pub fn trade_off_findings<'a>(cases: &Cases<'a>, side: &[&'a CaseResult]) -> Option<String> {
    let pair = trade_off::likely_pair(cases, side)?;
    let winners: Vec<String> = trade_off::winners(side, pair)?
        .iter()
        .map(|&row| cases.mention(side[row]))
        .collect();
    let [first, second] = pair.map(|measure| format!("“{}”", wording::label(measure)));
    let yardstick = cases.mention(side[0]);
    let who = wording::some_of(&winners, 4);
    (!winners.is_empty())
        .then(|| format!("Better than {yardstick} on both {first} and {second}: {who}."))
}

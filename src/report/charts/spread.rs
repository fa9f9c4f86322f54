//! The `spread` kind: the likeliest ways for a turn's orders to fall across the zones.

use super::Candidate;
use crate::report::cases::Cases;
use crate::report::plots::Plot;
use crate::report::plots::spreads::{Spreads, written};
use crate::report::reading::{self, Method, brief_chance};
use crate::report::wording;
use crate::scenario::Better;
use crate::study::records::{CaseResult, Figure};

pub const MOST_ZONES: usize = 12;
const MOST_ROWS: usize = 40;

pub fn chart(cases: &Cases, case: &CaseResult) -> Option<Candidate> {
    let possible = case
        .spread
        .iter()
        .filter(|row| row.chance.value() > Some(0.0));
    let mut rows: Vec<(&Vec<i64>, Figure)> = possible
        .filter_map(|row| Some((row.orders.as_ref()?, row.chance)))
        .collect();
    // Equally likely spreads read best from the fewest orders, and from the left.
    for tied in rows.chunk_by_mut(|a, b| reading::are_twins(&[a.1], &[b.1])) {
        tied.sort_by_key(|&(spread, _)| (spread.iter().sum::<i64>(), std::cmp::Reverse(spread)));
    }
    let (spreads, chances): (Vec<&Vec<i64>>, Vec<Figure>) = rows.into_iter().unzip();
    let (commonest, &chance) = (spreads.first()?, chances.first()?);
    let leaders = chances
        .iter()
        .take_while(|&&other| !reading::beats(chance, other, Better::Higher))
        .count();
    let share = brief_chance(chance, usize::from(chance.value() < Some(0.03)));
    let spread = if commonest.len() <= 6 {
        format!(", {},", written(commonest))
    } else {
        String::new()
    };
    let title = match leaders {
        1 if chance.value() == Some(1.0) => {
            format!(
                "Only one spread{spread} {}",
                if chance.exact.is_some() {
                    "is possible"
                } else {
                    "was seen"
                }
            )
        }
        1 => format!("The commonest spread{spread} comes up in {share} of turns"),
        _ if chance.exact.is_some() => {
            format!("{leaders} spreads tie as the commonest, at {share} of turns each")
        }
        _ => format!("No one spread is clearly the commonest: the top one has {share} of turns"),
    };

    let method = Method::of(chances.iter().copied());
    let zones = case.zones.len().min(MOST_ZONES);
    let rows = spreads.iter().zip(&chances).take(MOST_ROWS);
    let plot = Spreads {
        zones: (0..zones).map(|zone| cases.zone(case, zone)).collect(),
        rows: rows
            .filter_map(|(&spread, &chance)| {
                Some((
                    spread.clone(),
                    method.written(chance, brief_chance(chance, 1))?,
                ))
            })
            .collect(),
        leaders,
        has_more: spreads.len() > MOST_ROWS,
    };
    let subtitle = wording::capitalised(&format!(
        "how a turn’s orders fall across the zones{}.",
        cases.setting(case)
    ));
    let cut = (zones < case.zones.len())
        .then(|| format!("Showing {zones} of {} zones.", case.zones.len()));
    let chart = Candidate::new(
        cases.file_name("spread", case),
        title,
        subtitle,
        cases.source(method, [case.games]),
        Plot::Spreads(plot),
    );
    Some(chart.varying(spreads.len() > 1).noting(cut))
}

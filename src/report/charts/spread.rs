//! The `spread` kind: the likeliest ways for a turn's orders to fall across the zones.

use super::view::View;
use super::{Candidate, Draft, Drawn};
use crate::conclusions::{Commonest, Shape};
use crate::records::CaseResult;
use crate::report::figures::Unit;
use crate::report::plots::Plot;
use crate::report::plots::spreads::{Spreads, written};
use crate::rules::Role;
use crate::scenario::ChartKind;

pub const MOST_ZONES: usize = 12;
const MOST_ROWS: usize = 40;

/// `None` if no spread stands out.
pub fn chart(view: &View, case: &CaseResult) -> Option<Candidate> {
    let commonest = Commonest::of(case).ok()?;
    let (orders, chance) = commonest.spreads[0];
    let decimals = Unit::Percent.decimals_to_show(chance.value()?, 1);
    let share = Unit::Percent.figure(chance, decimals * usize::from(chance.value() < Some(0.03)));
    let spread = if orders.len() <= 6 {
        format!(", {},", written(orders))
    } else {
        String::new()
    };
    let side = view.writer.for_side(&case.name.side);
    let title = match commonest.shape {
        Shape::Only if chance.is_simulated() => format!("Only one spread{spread} was seen{side}"),
        Shape::Only => format!("Only one spread{spread} is possible{side}"),
        Shape::Peak => format!("The commonest spread{spread} comes up in {share} of turns{side}"),
        Shape::Flat => format!("Every spread is equally likely{side}, at {share} of turns"),
        Shape::Tie(count) => {
            format!("{count} spreads tie as the commonest{side}, at {share} of turns each")
        }
        Shape::TooClose(_) => format!("No one spread is clearly the commonest{side}"),
    };
    let zones = case.zones.len().min(MOST_ZONES);
    let rows = &commonest.spreads[..commonest.spreads.len().min(MOST_ROWS)];
    let row = |&(orders, chance): &(&[i64], _)| {
        Some((
            orders.to_vec(),
            view.value(Unit::Percent, chance, decimals)?,
        ))
    };
    let plot = Spreads {
        zones: case.zones[..zones]
            .iter()
            .map(|zone| view.zone(&zone.name))
            .collect(),
        rows: rows.iter().filter_map(row).collect(),
        leaders: commonest.leaders(),
        has_more: commonest.has_more || rows.len() < commonest.spreads.len(),
    };
    let measure = &case
        .measures
        .iter()
        .find(|result| result.measure.role == Role::Orders)?
        .measure;
    let drawn = |&(_, figure): &(_, _)| Drawn {
        measure,
        figure,
        side: &case.name.side,
        turns: case.name.turns,
    };
    let cut = (zones < case.zones.len())
        .then(|| format!("Showing {zones} of {} zones.", case.zones.len()));
    let chart = view.chart(Draft {
        kind: Some(ChartKind::Spread),
        name: format!("spread {}", case.name.side.as_deref().unwrap_or_default()),
        title,
        subtitle: format!(
            "How a turn’s orders fall across the zones{}.",
            view.writer.with(&case.name)
        ),
        plot: Plot::Spreads(plot),
        drawn: rows.iter().map(drawn).collect(),
    });
    Some(chart.varying(commonest.shape != Shape::Only).noting(cut))
}

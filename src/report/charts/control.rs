//! The `control` kind: best play beside random play, for each variant and side.

use super::view::View;
use super::{Candidate, Draft, Drawn};
use crate::conclusions::{Control, Field, Group, Reward, Worth};
use crate::report::drawing::Hue;
use crate::report::plots::gaps::{Gaps, Row};
use crate::report::plots::{Heading, Plot};
use crate::report::wording::{NO_MERIT, OPPOSED, capitalised};
use crate::rules::MeasureKind;
use crate::scenario::{Better, ChartKind};
use crate::text::some_named;

/// How many sides a title gives the figures of.
const MOST_SIDES: usize = 3;

/// A chart for each goal, since the figures of two goals share no scale.
pub fn charts(view: &View, groups: &[Group]) -> Vec<Candidate> {
    let by_goal = Control::by_goal(groups);
    let each = by_goal.iter();
    each.filter_map(|sides| chart(view, sides, by_goal.len() > 1))
        .collect()
}

fn chart(view: &View, sides: &[Control], has_other_goals: bool) -> Option<Candidate> {
    let (writer, aim) = (&view.writer, &sides[0].aim);
    let worths = || sides.iter().flat_map(|side| &side.worths);
    let unit = sides[0].worths[0].unit();
    let figures: Vec<_> = worths()
        .flat_map(|worth| [worth.best, worth.at_random])
        .collect();
    // The case that the title names must be seen to lead.
    let apart = |side: &Control| {
        let named = side.named()[0];
        let gaps = side.worths.iter().map(|other| {
            unit.difference()
                .decimals_apart(named.control, other.control, 0)
        });
        gaps.fold(named.decimals(0), usize::max)
    };
    let decimals = sides
        .iter()
        .map(apart)
        .fold(unit.decimals_for(&figures), usize::max)
        .min(3);

    let has_variants = view.findings.variants().len() > 1;
    let row = |side: &Control, worth: &Worth| {
        let variant = (has_variants || sides.len() == 1).then(|| view.variant(&worth.case).text);
        let own_side = (sides.len() > 1 && worth.case.side.is_some())
            .then(|| view.side(&worth.case.side).text);
        let name: Vec<String> = own_side.into_iter().chain(variant).collect();
        let is_named = side.named().iter().any(|own| own.case == worth.case);
        Some(Row {
            name: Heading::plain(name.join(": ")),
            is_bold: is_named && matches!(side.reward, Reward::Most(_)),
            ends: [
                view.value(unit, worth.best, decimals)?,
                view.value(unit, worth.at_random, decimals)?,
            ],
            gap: view.value(unit.difference(), worth.control, decimals)?,
        })
    };
    let mut rows = Vec::new();
    for side in sides {
        let order = Field::new(side.worths.iter().map(|worth| worth.control)).order(Better::Higher);
        rows.extend(
            order
                .into_iter()
                .filter_map(|index| row(side, &side.worths[index])),
        );
    }
    rows.first()?;

    let what = match &aim.measure {
        Some(goal) if goal.kind == MeasureKind::Chance => {
            format!("Chance of {}", writer.cited(goal))
        }
        Some(goal) => format!("{}, on average", writer.label(goal)),
        None => {
            capitalised(&writer.aimed_at(aim, worths().any(|worth| worth.may_draw)))
                + ", as a share of games"
        }
    };
    let whose = match sides {
        [only] => writer.for_side(&only.worths[0].case.side),
        _ => String::new(),
    };
    let end = if aim.wants_highest { "high" } else { "low" };
    let drawn = worths().flat_map(|worth| {
        [worth.best, worth.at_random].map(|figure| Drawn {
            measure: aim.measure.as_ref().unwrap_or(&worth.measure),
            figure,
            side: &worth.case.side,
            turns: worth.case.turns,
        })
    });
    let among = if has_other_goals {
        format!("playing {}, ", writer.toward(aim))
    } else {
        String::new()
    };
    let chart = view.chart(Draft {
        kind: Some(ChartKind::Control),
        name: "control".into(),
        title: among + &title(view, sides, decimals),
        subtitle: format!("{what}{whose}. Best play makes it as {end} as it can be."),
        plot: Plot::Gaps(Gaps {
            ends: [
                Heading::new("Played well", Hue::Accent),
                Heading::new("At random", Hue::Strong),
            ],
            gap: "Gap".into(),
            rows,
            things: if sides.len() > 1 { "cases" } else { "variants" },
        }),
        drawn: drawn.collect(),
    });
    let is_opposed = worths().any(|worth| worth.is_opposed);
    let varies = !worths().all(Worth::is_nothing);
    let has_leader = sides
        .iter()
        .any(|side| matches!(side.reward, Reward::Most(_)));
    let notes = [
        has_leader.then_some(NO_MERIT),
        is_opposed.then_some(OPPOSED),
        Some("Gaps are taken before rounding."),
    ];
    Some(
        chart
            .varying(varies)
            .noting(notes.into_iter().flatten().map(String::from)),
    )
}

fn title(view: &View, sides: &[Control], decimals: usize) -> String {
    let writer = &view.writer;
    if let [only] = sides {
        let told = only.named()[0];
        let (side, both) = (
            writer.for_side(&told.case.side),
            writer.both_ways(told, decimals),
        );
        return match (writer.reward(only), &only.reward) {
            (Some(reward), Reward::Most(most)) if most.len() == 1 => {
                format!("{reward}{side}: {both}")
            }
            (Some(reward), _) => reward + &side,
            (None, _) => format!(
                "what skill is worth{side}{}: {both}",
                writer.with(&told.case)
            ),
        };
    }
    let verdicts: Vec<_> = sides.iter().map(|side| writer.reward(side)).collect();
    let is_shared = verdicts.iter().all(|verdict| *verdict == verdicts[0]);
    if let (true, Some(verdict)) = (is_shared, &verdicts[0]) {
        return format!("{verdict}, for each side shown");
    }
    let worth = |side: &Control| {
        let told = side.named()[0];
        let up_to = if matches!(side.reward, Reward::Most(_)) {
            "up to "
        } else {
            ""
        };
        format!(
            "{up_to}{}{}",
            writer.worth(told, decimals),
            writer.for_side(&told.case.side)
        )
    };
    format!("skill is worth {}", some_named(sides, MOST_SIDES, worth))
}

//! What `tune` prints: the winner in words, the best few settings, and what each misses.

use super::layout::{Page, Table};
use super::sweep::measures_of;
use super::{Method, case_name, first_few, labelled, with_unit};
use crate::report::figures::{self, counted, listed};
use crate::report::sheets;
use crate::rules::Measure;
use crate::study::records::SweepCell;
use crate::study::{Met, Miss, Setting, Tuning};

const MOST_SETTINGS: usize = 5;
const MOST_FIGURES: usize = 6;

fn cells<'a>(tuning: &'a Tuning, setting: &'a Setting) -> impl Iterator<Item = &'a SweepCell> {
    setting
        .cells
        .iter()
        .map(|&cell| &tuning.findings.sweeps[0].cells[cell])
}

pub fn variant<'a>(tuning: &'a Tuning, setting: &Setting) -> &'a str {
    &tuning.findings.sweeps[0].cells[setting.cells[0]].variant
}

/// `pull with base=4 and strength=2`.
pub fn setting_name(tuning: &Tuning, setting: &Setting) -> String {
    let changes: Vec<String> = setting.changes.iter().map(ToString::to_string).collect();
    let with = if changes.is_empty() {
        String::new()
    } else {
        format!(" with {}", listed(&changes))
    };
    format!("{}{with}", variant(tuning, setting))
}

pub fn answer(tuning: &Tuning) -> Vec<String> {
    let winner = &tuning.settings[0];
    let name = setting_name(tuning, winner);
    let limits = tuning.wishes.iter().filter(|wish| wish.is_limit()).count();
    let (all, the_limits) = (
        counted(tuning.settings.len() as u64, "setting"),
        if limits == 1 {
            "the limit"
        } else {
            "the limits"
        },
    );
    let meeting = tuning
        .settings
        .iter()
        .filter(|setting| setting.met == Met::Yes)
        .count();
    let mut sentences = vec![match winner.met {
        Met::Yes if limits == 0 => format!("The best of {all} is {name}."),
        Met::Yes if meeting == 1 => {
            format!("The best is {name}, the only one of {all} to meet {the_limits}.")
        }
        Met::Yes => format!("The best is {name}. It meets {the_limits}, as {meeting} of {all} do."),
        Met::Unclear => {
            format!(
                "The best of {all} is {name}, but it is too close to a limit to be sure: try more --games."
            )
        }
        Met::No if meeting > 0 => {
            format!(
                "No setting met {the_limits} when run again: try more --games. The nearest is {name}."
            )
        }
        Met::No => format!("None of {all} meets {the_limits}. The nearest is {name}."),
    }];
    sentences.extend(
        winner
            .misses
            .iter()
            .map(|missed| format!("It {}.", miss(tuning, missed))),
    );
    let figures = cells(tuning, winner).flat_map(|cell| {
        let side = cell
            .side
            .as_ref()
            .map(|side| format!(" for {side}"))
            .unwrap_or_default();
        let judged = tuning.judged.iter().filter_map(|name| cell.find(name));
        judged.map(move |(measure, figure)| {
            format!(
                "{}: {}{side}.",
                labelled(measure),
                with_unit(measure, figure)
            )
        })
    });
    sentences.extend(figures.take(MOST_FIGURES));
    if !tuning.model.is_empty() {
        sentences.push(
            "A distance of 0% would mean the very same odds, and 100% nothing in common.".into(),
        );
    }
    if winner.as_good > 1 && (limits < tuning.wishes.len() || !tuning.model.is_empty()) {
        let others = counted(winner.as_good as u64 - 1, "other setting");
        sentences.push(format!(
            "It ties with {others}, and comes first because it changes least."
        ));
    } else if winner.as_good > 1 && winner.met == Met::Yes && winner.as_good == meeting {
        sentences.push("Of those, it changes the rule least.".into());
    }
    let rivals = tuning.settings[1..]
        .iter()
        .filter(|other| winner.is_too_close_to(other))
        .count();
    if rivals > 0 {
        let others = counted(rivals as u64, "other setting");
        sentences.push(format!(
            "It is too close to call against {others}, within sampling error: try more --games."
        ));
    }
    if winner.run_again {
        sentences
            .push("It was simulated again on fresh dice, and these are the new figures.".into());
    }
    sentences
}

/// `misses "stall <= 20%" by 2.6 points: stall is 22.6%`.
fn miss(tuning: &Tuning, miss: &Miss) -> String {
    let wish = &tuning.wishes[miss.wish].text;
    let side = miss
        .side
        .as_ref()
        .map(|side| format!(" for {side}"))
        .unwrap_or_default();
    let (Some(measure), Some(by)) = (&miss.measure, miss.by) else {
        return format!(
            "misses \"{wish}\"{}",
            miss.by
                .map_or(": it has no such figure".into(), |by| format!(" by {by}"))
        );
    };
    // Enough decimals to show a narrow miss.
    let in_last_digits = by
        * if figures::is_percentage(measure) {
            100.0
        } else {
            10.0
        };
    let decimals = (1..6)
        .find(|&decimals| by == 0.0 || in_last_digits >= 0.1f64.powi(decimals))
        .unwrap_or(6) as usize;
    let is = format!(
        "{} is {}{side}",
        measure.name,
        figures::figure_to(measure, miss.figure, decimals)
    );
    match (miss.met, figures::is_percentage(measure)) {
        (Met::Unclear, _) => {
            format!("may miss \"{wish}\": {is}, within sampling error of the limit")
        }
        (_, true) => format!(
            "misses \"{wish}\" by {} points: {is}",
            figures::number(by * 100.0, decimals)
        ),
        (_, false) => format!(
            "misses \"{wish}\" by {}: {is}",
            figures::number(by, decimals + 1)
        ),
    }
}

/// `command` runs the winner.
pub fn page(page: &mut Page, tuning: &Tuning, command: &str) {
    let (findings, sweep) = (&tuning.findings, &tuning.findings.sweeps[0]);
    page.sentence(&findings.scenarios[0].title);
    page.blank();
    page.sentence(&findings.answer[0]);
    findings.answer[1..]
        .iter()
        .for_each(|sentence| page.hanging("- ", 2, sentence.split_whitespace()));

    let best = &tuning.settings[..tuning.settings.len().min(MOST_SETTINGS)];
    let mut measures: Vec<&Measure> = measures_of(sweep);
    measures.sort_by_key(|measure| !tuning.judged.contains(&measure.name));
    let shown = best.iter().flat_map(|setting| cells(tuning, setting));
    let method = Method::of(shown.flat_map(|cell| {
        cell.measures
            .iter()
            .map(|(measure, figure)| (&**measure, *figure, cell.games))
    }));
    let (has_sides, has_limits) = (
        best[0].cells.len() > 1,
        tuning.wishes.iter().any(|wish| wish.is_limit()),
    );
    let labels = ["#", "variant"]
        .into_iter()
        .chain(has_sides.then_some("side"));
    let labels = labels
        .chain(sweep.paths.iter().map(|path| path.path.as_str()))
        .chain(has_limits.then_some("met"));
    let mut table = Table {
        header: labels.map(Into::into).collect(),
        ..Table::default()
    };
    table.labels = table.header.len();
    table
        .header
        .extend(measures.iter().map(|measure| measure.name.clone()));
    for (setting, rank) in best.iter().zip(1u64..) {
        for cell in cells(tuning, setting) {
            let mut row = vec![rank.to_string(), cell.variant.clone()];
            row.extend(cell.side.clone().filter(|_| has_sides));
            row.extend(
                sweep
                    .paths
                    .iter()
                    .zip(&cell.at)
                    .map(|(path, &place)| path.values[place].clone()),
            );
            row.extend(has_limits.then(|| sheets::met(setting.met).into()));
            row.extend(measures.iter().map(|m| {
                cell.find(&m.name)
                    .map_or("-".into(), |(m, figure)| method.cell(m, figure))
            }));
            table.rows.push(row);
        }
    }
    for model in &tuning.model {
        let mut row = vec![String::new(); table.labels];
        row[1] = case_name(&model.scenario, &model.side);
        let cell = |m: &&Measure| {
            model
                .find(&m.name)
                .map(|result| method.cell(&result.measure, result.figure))
        };
        table.rows.push(
            row.into_iter()
                .chain(measures.iter().map(|m| cell(m).unwrap_or_default()))
                .collect(),
        );
    }
    page.table(&table);
    for (setting, rank) in best
        .iter()
        .zip(1..)
        .skip(1)
        .filter(|(setting, _)| !setting.misses.is_empty())
    {
        page.sentence(&format!(
            "#{rank} {}.",
            first_few(
                setting
                    .misses
                    .iter()
                    .map(|missed| miss(tuning, missed))
                    .collect(),
                3
            )
        ));
    }
    page.sentence(&method.sentence());
    page.blank();
    page.sentence(if best[0].met == Met::No {
        "To see the nearest in full:"
    } else {
        "To see the winner in full:"
    });
    page.line(&format!("  {command}"));
    page.blank();
}

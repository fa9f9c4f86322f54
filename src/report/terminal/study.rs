//! What `run`, `compare`, `sweep`, `tune` and `luck` print.

use super::layout::Screen;
use crate::conclusions::tuning::Met;
use crate::conclusions::{Basis, Conclusion, Method, Ranking, Verdict, judged_measures};
use crate::records::Findings;
use crate::report::tables::{self, CaseTable, SweepTables, Table};
use crate::report::wording::{Voice, Writer, remarks};
use crate::report::{Studied, Study, Tuned};
use crate::rules::{Measure, MeasureKind, Role};
use crate::text::{counted, some_named};
use std::sync::Arc;

const MOST_FINDINGS: usize = 5;
const MOST_COLUMNS: usize = 12;
const MOST_ROWS: usize = 30;
/// The rows of all a sweep's grids together.
const MOST_GRID_ROWS: usize = 40;
const MOST_SETTINGS: usize = 5;
const MOST_PICKS: usize = 6;

pub fn print(screen: &mut Screen, studied: &Studied) {
    let Studied {
        study,
        findings,
        conclusions,
        ..
    } = studied;
    let writer = &Writer::new(findings, Voice::Terminal);
    screen.sentence(&writer.heading());
    screen.blank();
    // Whoever typed a wish or a luck question knows what they asked.
    if matches!(study, Study::Run | Study::Compare(_) | Study::Sweep) {
        screen.sentence(&writer.question(study));
    }
    if let Some(manner) = writer.manner_of_play() {
        screen.sentence(&manner);
    }
    // The table under a run's answer has the figures of its lesser findings, but for these.
    let is_told = |(index, conclusion): &(usize, &Conclusion)| {
        let is_short = matches!(study, Study::Run) && findings.shown.is_empty();
        let has_no_column = matches!(
            conclusion.claims[0].verdict,
            Verdict::Published(_) | Verdict::Likeliest(_)
        );
        !is_short || *index < MOST_FINDINGS || has_no_column
    };
    let told: Vec<&Conclusion> = conclusions
        .iter()
        .enumerate()
        .filter(is_told)
        .map(|(_, told)| told)
        .collect();
    for paragraph in told
        .iter()
        .flat_map(|conclusion| writer.paragraphs(conclusion))
    {
        screen.bullet(&paragraph);
    }
    let shown = match study {
        Study::Run => run(screen, writer),
        Study::Compare(rankings) => compare(screen, writer, rankings, conclusions),
        Study::Sweep => sweep(screen, writer),
        Study::Tune(tuned) => tune(screen, writer, tuned),
        Study::Luck => {
            let tables = tables::luck(writer);
            for table in &tables {
                if !table.title.is_empty() {
                    screen.blank();
                    screen.sentence(&format!("{}:", table.title));
                }
                screen.table(table);
            }
            tables
        }
    };
    screen.blank();
    print_notes(screen, &told, &shown);
    if matches!(study, Study::Run) {
        super::aids::print(screen, writer);
    }
    if let Study::Tune(tuned) = study {
        let is_met = tuned.tuning.settings[0].met != Met::No;
        screen.blank();
        screen.sentence(if is_met {
            "To see the winner in full:"
        } else {
            "To see the nearest in full:"
        });
        screen.line(&format!("  {}", tuned.command));
        screen.blank();
    }
}

/// The notes of all the tables, each once, and the method.
fn print_notes(screen: &mut Screen, told: &[&Conclusion], shown: &[Table]) {
    let mut notes: Vec<&String> = Vec::new();
    for note in shown.iter().flat_map(|table| &table.notes) {
        if !notes.contains(&note) {
            notes.push(note);
            screen.sentence(note);
        }
    }
    let of_findings: Basis = told.iter().map(|told| told.basis()).sum();
    let all = of_findings.and(shown.iter().map(|table| table.basis).sum());
    if shown.iter().any(|table| table.basis.cut_off.is_some()) {
        screen.sentence(
            ">= marks a wait that the end of the game cuts short. Raise `turns` to play it out.",
        );
    }
    let said: Vec<String> = told.iter().flat_map(|told| remarks(told.basis())).collect();
    for remark in remarks(Basis {
        cut_off: None,
        ..all
    })
    .iter()
    .filter(|remark| !said.contains(remark))
    {
        screen.sentence(remark);
    }
    // The findings may cite figures that have no column.
    let figures = shown.iter().flat_map(|table| table.figures.iter().copied());
    screen.sentence(&Method::of(figures).and(of_findings.method).sentence());
}

fn run(screen: &mut Screen, writer: &Writer) -> Vec<Table> {
    let mut measures = run_columns(writer.findings);
    let all = measures.len();
    if writer.findings.shown.is_empty() && all > MOST_COLUMNS {
        // The stall chances keep their place, unless it is they that are too many.
        let built_in = measures
            .iter()
            .filter(|measure| measure.is_built_in())
            .count();
        let mut own = 0..MOST_COLUMNS - built_in.min(MOST_COLUMNS / 2);
        measures.retain(|measure| measure.is_built_in() || own.next().is_some());
        measures.truncate(MOST_COLUMNS);
    }
    if measures.is_empty() {
        return Vec::new();
    }
    let table = CaseTable {
        title: "",
        groups: &writer.groups,
        measures: &measures,
        with_changes: false,
        standings: None,
        most_rows: MOST_ROWS,
    };
    let mut table = table.build(writer);
    if measures.len() < all {
        let more = counted((all - measures.len()) as u64, "more measure");
        table.notes.push(format!("summary.csv has {more}."));
    }
    screen.table(&table);
    vec![table]
}

/// What `--show` named, or else the file's own measures, what the choices are worth and the stall
/// chances.
fn run_columns(findings: &Findings) -> Vec<&Arc<Measure>> {
    if !findings.shown.is_empty() {
        return judged_measures(findings);
    }
    let mut all = findings.measures();
    all.retain(|measure| measure.kind != MeasureKind::Word && findings.is_worth_telling(measure));
    let those = |role: Role, by_zone: Option<bool>| {
        let is_meant = move |m: &&Arc<Measure>| {
            m.role == role && by_zone.is_none_or(|it| it == m.zone.is_some())
        };
        all.iter().copied().filter(is_meant)
    };
    let has_room = those(Role::Own, None).count() < 3;
    let has_zones = findings.has_zones();
    let endings = judged_measures(findings)
        .into_iter()
        .filter(|m| m.role.is_of_ending());
    endings
        .chain(those(Role::Own, None))
        .chain(those(Role::AtRandom, None))
        .chain(those(Role::Control, None))
        .chain(those(Role::Used, Some(false)).filter(|_| has_room))
        .chain(those(Role::Stall, Some(false)))
        .chain(those(Role::Stall, Some(true)).filter(|_| has_zones))
        .collect()
}

fn compare(
    screen: &mut Screen,
    writer: &Writer,
    rankings: &[Ranking],
    conclusions: &[Conclusion],
) -> Vec<Table> {
    let measures = judged_measures(writer.findings);
    let has_rivals = writer.groups[0].cases.len() > 1;
    let mut shown = Vec::new();
    if writer.groups.len() > 1 && writer.findings.scenarios.len() == 1 {
        let with = writer.with(&writer.groups[0].reference().name);
        let table = tables::side_by_side(writer, &format!("Side by side{with}:"), &measures);
        screen.blank();
        screen.sentence(&table.title);
        screen.table(&table);
        shown.push(table);
        if !has_rivals {
            return shown;
        }
    }
    for (group, ranking) in writer.groups.iter().zip(rankings) {
        let (ranked, standings) = (&ranking.measures, &ranking.standings);
        let table = CaseTable {
            title: "",
            groups: std::slice::from_ref(group),
            measures: &measures,
            with_changes: true,
            standings: (!ranked.is_empty()).then_some(standings),
            most_rows: MOST_ROWS,
        };
        let mut table = table.build(writer);
        let names: Vec<&str> = ranked.iter().map(|measure| measure.name.as_str()).collect();
        let order = if names.is_empty() {
            "Nothing is ranked, since no shown measure has better = \"higher\" or \"lower\".".into()
        } else {
            format!("Ranked by {}.", names.join(", then "))
        };
        table.notes.insert(0, order);
        let name = |row: usize| writer.mention(&group.cases[row].name);
        let beaten: Vec<String> = standings
            .iter()
            .filter_map(|one| {
                Some(format!(
                    "{} beats {}",
                    name(*one.beaten_by.first()?),
                    name(one.row)
                ))
            })
            .collect();
        if ranked.len() > 1 && !beaten.is_empty() {
            let (pairs, side) = (
                some_named(&beaten, MOST_PICKS, String::clone),
                writer.for_side(&group.side),
            );
            table.notes.insert(
                0,
                format!("With no loss on any count that ranks them{side}, {pairs}."),
            );
        }
        screen.table(&table);
        shown.push(table);
    }
    for claim in conclusions.iter().flat_map(|conclusion| &conclusion.claims) {
        let Verdict::Shortlist(list) = &claim.verdict else {
            continue;
        };
        for pick in list
            .picks
            .iter()
            .filter(|pick| !pick.costs.is_empty())
            .take(MOST_PICKS)
        {
            let costs = some_named(&pick.costs, 4, |cost| writer.cited(&cost.to.measure));
            let (who, side) = (writer.mention(&pick.case), writer.for_side(&claim.side));
            screen.sentence(&format!("The cost of {who}{side} is in {costs}."));
        }
    }
    shown
}

fn sweep(screen: &mut Screen, writer: &Writer) -> Vec<Table> {
    let sweep = &writer.findings.sweeps[0];
    let measures = tables::shown_measures(writer.findings, sweep);
    let Some(first) = measures.first() else {
        return Vec::new();
    };
    let grids = SweepTables {
        writer,
        sweep,
        most_rows: MOST_GRID_ROWS,
    };
    let crossed = grids.is_crossed().then(|| grids.last_path_across(first));
    let (mut shown, room) = match crossed.filter(|grid| screen.fits_as_grid(grid)) {
        Some(grid) => {
            // A caption, a heading and the space around them take five lines.
            let room = (MOST_GRID_ROWS / (grid.rows.len() + 5)).clamp(1, measures.len());
            let others = measures[1..room]
                .iter()
                .map(|measure| grids.last_path_across(measure));
            let shown: Vec<Table> = [grid].into_iter().chain(others).collect();
            for grid in &shown {
                screen.blank();
                screen.sentence(&format!("{}:", grid.title));
                screen.grid(grid);
            }
            (shown, room)
        }
        None => {
            let fits =
                |&count: &usize| screen.fits_as_grid(&grids.measures_across(&measures[..count]));
            let room = (1..=measures.len()).take_while(fits).last().unwrap_or(1);
            let grid = grids.measures_across(&measures[..room]);
            screen.grid(&grid);
            (vec![grid], room)
        }
    };
    if room < measures.len() {
        let others = some_named(&measures[room..], 9, |measure| measure.name.clone());
        shown[0].notes.push(format!("sweep.csv also has {others}."));
    }
    shown
}

fn tune(screen: &mut Screen, writer: &Writer, Tuned { tuning, .. }: &Tuned) -> Vec<Table> {
    let table = tables::ranked_settings(writer, tuning, MOST_SETTINGS);
    screen.table(&table);
    for (setting, rank) in tuning.settings.iter().zip(1..).take(MOST_SETTINGS).skip(1) {
        if !setting.misses.is_empty() {
            let misses = some_named(&setting.misses, 4, |miss| writer.miss(&tuning.goals, miss));
            screen.sentence(&format!("#{rank} {misses}."));
        }
    }
    vec![table]
}

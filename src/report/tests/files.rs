//! What is in the files: text that stays text, a warning of missing letters, and the same bytes
//! every time.

use std::collections::HashSet;

use super::samples::{ORDINARY, Sample, case, exact, findings, measure, request, result};
use super::{files_of, look};
use crate::records::Findings;
use crate::report::{Charts, Files, Look};
use crate::rules::MeasureKind;
use crate::scenario::{ChartKind, ChartRequest};

const HOSTILE: [&str; 7] = [
    "<script>",
    "a | b",
    "+1 point",
    "../x",
    "[b]\"&amp;'[/b]",
    "CON",
    "``` \u{0}\u{FFFF}\n# *x*",
];

fn file<'a>(report: &'a Files, path: &str) -> &'a [u8] {
    &report
        .files
        .iter()
        .find(|(name, _)| name == path)
        .unwrap_or_else(|| panic!("no {path}"))
        .1
}

fn text<'a>(report: &'a Files, path: &str) -> &'a str {
    std::str::from_utf8(file(report, path)).unwrap()
}

/// One chart, `charts/chart.png`, with this title.
fn titled(title: &str) -> Findings {
    let hit = result(measure("hit", "Hit", MeasureKind::Chance, None), exact(0.5));
    let chart = ChartRequest {
        title: Some(title.into()),
        ..request("chart", ChartKind::Variants, &["hit"])
    };
    findings(vec![case(0, vec![hit])], vec![chart])
}

#[test]
fn hostile_names_stay_text() {
    let mut findings = Sample {
        variants: 8,
        turns: 2,
        steps: 2,
        name: |_, number| HOSTILE[number % HOSTILE.len()].into(),
        ..ORDINARY
    }
    .findings();
    findings.scenarios[0].text += HOSTILE[6];
    findings.scenarios[0].about = Some(HOSTILE.join("\n\n"));
    let names = HOSTILE.into_iter().chain(["X", "x", "C:\\x"]);
    findings.scenarios[0].charts = names
        .map(|name| ChartRequest {
            title: Some(name.into()),
            ..request(name, ChartKind::Spread, &[])
        })
        .collect();
    let report = files_of(
        &findings,
        &Look {
            size: (400, 300),
            ..look()
        },
    );
    assert_eq!(report.warnings, [""; 0]);

    let mut paths = HashSet::new();
    for (path, _) in report.files.iter().filter(|(path, _)| path != "run.json") {
        let (stem, _) = path
            .strip_prefix("charts/")
            .unwrap_or(path)
            .rsplit_once('.')
            .unwrap();
        assert!(
            stem != "con"
                && stem
                    .bytes()
                    .all(|byte| matches!(byte, b'a'..=b'z' | b'0'..=b'9' | b'-')),
            "{path}"
        );
        assert!(paths.insert(path), "{path} twice");
        if path.ends_with(".svg") {
            let svg = roxmltree::Document::parse(text(&report, path)).unwrap();
            assert!(!svg.descendants().any(|node| node.has_tag_name("script")));
        }
    }
    let svg = roxmltree::Document::parse(text(&report, "charts/script.svg")).unwrap();
    assert_eq!(
        svg.descendants()
            .find(|node| node.has_tag_name("text"))
            .unwrap()
            .text()
            .unwrap()
            .trim(),
        "<script>"
    );

    let html = text(&report, "report.html");
    assert_eq!(html.matches("<script").count(), 1);
    assert!(
        html.contains("<h1>&lt;script&gt;</h1>") && html.contains(">[b]&quot;&amp;amp;'[/b]</p>")
    );
    assert!(html.contains("[td][\u{200B}b]&quot;&amp;amp;'[\u{200B}/b][/td]"));

    let (prose, rule) = text(&report, "report.md")
        .split_once("## The rule as run")
        .unwrap();
    // A rule of thumb is behind a fence too.
    let mut fence = None;
    let is_prose = |line: &&str| match &fence {
        None => {
            fence = line
                .strip_suffix("text")
                .filter(|it| it.starts_with("```"))
                .map(String::from);
            true
        }
        Some(end) => {
            if line == end {
                fence = None;
            }
            false
        }
    };
    let prose = prose
        .lines()
        .filter(is_prose)
        .collect::<Vec<_>>()
        .join("\n");
    // The statement that it replaces is code within a line.
    let prose = prose.replace(" of `<script>`, write:", "");
    assert!(prose.contains("## More charts"));
    assert!(!prose.contains('<') && rule.contains("\n````toml\n"));
    let paragraphs = [
        "&lt;script&gt;",
        "a \\| b",
        "\\+1 point",
        "../x",
        "\\[b\\]\"&amp;amp;'\\[/b\\]",
        "CON",
        "\\`\\`\\` \\# \\*x\\*",
    ];
    assert!(prose.contains(&paragraphs.join("\n\n")), "{prose}");
    for table in prose.split("\n\n").filter(|block| block.starts_with('|')) {
        let columns: HashSet<usize> = table
            .lines()
            .map(|line| line.replace("\\|", "").matches('|').count())
            .collect();
        assert_eq!(columns.len(), 1, "{table}");
    }
}

#[test]
fn a_character_that_no_font_has_is_reported() {
    let warnings = files_of(&titled("左翼"), &look()).warnings;
    assert!(
        matches!(&warnings[..], [only] if only.contains("左 (U+5DE6) and 翼 (U+7FFC)")),
        "{warnings:?}"
    );
}

#[test]
fn threads_change_no_byte() {
    let mut findings = ORDINARY.findings();
    findings.scenarios[0].charts.clear();
    let on = |threads| {
        let pool = rayon::ThreadPoolBuilder::new()
            .num_threads(threads)
            .build()
            .unwrap();
        pool.install(|| {
            files_of(
                &findings,
                &Look {
                    size: (400, 300),
                    ..look()
                },
            )
            .files
        })
    };
    assert!(on(1) == on(3));
}

#[test]
fn the_look_decides_which_charts_are_written() {
    let charts = |look: Look| {
        let paths = files_of(&titled("A"), &look)
            .files
            .into_iter()
            .map(|(path, _)| path);
        paths
            .filter(|path| path.starts_with("charts/"))
            .collect::<Vec<_>>()
    };
    let own = Look {
        charts: Charts::Own,
        ..look()
    };
    assert_eq!(
        charts(own.clone()),
        ["charts/chart.svg", "charts/chart.png"]
    );
    assert_eq!(charts(Look { svg: false, ..own }), ["charts/chart.png"]);
    assert_eq!(
        charts(Look {
            charts: Charts::None,
            ..look()
        }),
        [""; 0]
    );
}

#[test]
fn a_chart_that_cannot_be_drawn_is_reported() {
    let mut findings = titled("A");
    findings.scenarios[0].charts[0].kind = ChartKind::Results;
    let warnings = files_of(&findings, &look()).warnings;
    assert!(
        matches!(&warnings[..], [only] if only.contains("`chart` was left out") && only.contains("`results`")),
        "{warnings:?}"
    );
}

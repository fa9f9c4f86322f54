//! Writes `report.md`.

use super::aids::{self, CaseAid};
use super::pasting::{markdown_paragraph as paragraph, markdown_text as text};
use super::{CREDIT, Finding, Gloss, Page, Picks, Picture, WARNINGS};
use crate::report::drawing::one_line;
use crate::report::manifest::CHARTS;

impl Page<'_> {
    /// There is a picture for each chart.
    pub fn markdown(&self, pictures: &[Picture]) -> String {
        let mut figures = self
            .charts
            .iter()
            .zip(pictures)
            .map(|(illustration, picture)| {
                let chart = &illustration.candidate.chart;
                let path = format!("{CHARTS}/{}.{}", illustration.name, picture.extension());
                let about = chart.about.as_deref().map(paragraph).unwrap_or_default();
                [
                    format!("![{}]({path})", text(&chart.description())),
                    about,
                    glosses(&illustration.glosses, ""),
                ]
            });
        let mut blocks = vec![format!("# {}", text(&self.heading))];
        if !self.warnings.is_empty() {
            let warnings =
                (self.warnings.iter()).map(|warning| format!("\n> - {}", paragraph(warning)));
            blocks.push(format!(
                "> **{WARNINGS}**\n>{}",
                warnings.collect::<String>()
            ));
        }
        blocks.extend(self.about.iter().map(|about| paragraph(about)));
        blocks.push(format!("## {}", text(&self.question.paragraph.text())));
        blocks.extend(
            self.wishes
                .iter()
                .map(|wish| format!("> {}", paragraph(wish))),
        );
        blocks.extend(self.manner.as_deref().map(paragraph));
        blocks.extend([glosses(&self.question.glosses, ""), findings(&self.answer)]);
        blocks.extend(figures.next().into_iter().flatten());
        blocks.extend(self.shortlists.iter().flat_map(picks));

        let mut section = |title: &str, body: Vec<String>| {
            if body.iter().any(|block| !block.is_empty()) {
                blocks.push(format!("## {title}"));
                blocks.extend(body);
            }
        };
        section("More findings", vec![findings(&self.more)]);
        let caveats = self
            .caveats
            .iter()
            .map(|caveat| format!("- {}", paragraph(caveat)));
        section(
            "Worth knowing",
            vec![caveats.collect::<Vec<_>>().join("\n")],
        );
        let cases = self.aids.cases.iter().flat_map(aid);
        section(
            aids::HEADING,
            [paragraph(&self.aids.note)]
                .into_iter()
                .chain(cases)
                .collect(),
        );
        section("More charts", figures.flatten().collect());
        let tables = self.tables.iter().map(|table| table.markdown());
        section(
            "Tables",
            [glosses(&self.table_glosses, "")]
                .into_iter()
                .chain(tables)
                .collect(),
        );
        section(
            "More tables",
            self.more_tables
                .iter()
                .map(|table| table.markdown())
                .collect(),
        );
        let scenarios = self.studied.findings.scenarios.iter();
        section(
            "The rule as run",
            scenarios
                .map(|scenario| fenced("toml", &scenario.text))
                .collect(),
        );
        section(
            "Run it again",
            vec![fenced("text", &self.studied.recipe.repeat), CREDIT.into()],
        );

        let blocks = blocks
            .iter()
            .map(|block| block.trim_end())
            .filter(|block| !block.is_empty());
        blocks.collect::<Vec<_>>().join("\n\n") + "\n"
    }
}

fn glosses(glosses: &[Gloss], indent: &str) -> String {
    let line = |(term, meaning): &Gloss| format!("{indent}- *{}:* {}\n", text(term), text(meaning));
    glosses.iter().map(line).collect()
}

fn findings(findings: &[Finding]) -> String {
    let item = |finding: &Finding| {
        format!(
            "- {}\n{}",
            paragraph(&finding.paragraph.text()),
            glosses(&finding.glosses, "  ")
        )
    };
    findings.iter().map(item).collect()
}

fn picks(list: &Picks) -> [String; 3] {
    let mut items = String::new();
    for pick in &list.picks {
        let about = pick.about.as_deref().map(text).unwrap_or_default();
        items += format!("- **{}:** {about}", text(&pick.name)).trim_end();
        for (kind, changes) in [("Gain", &pick.gains), ("Cost", &pick.costs)] {
            items.extend(
                changes
                    .iter()
                    .map(|change| format!("\n  - {kind}. {}", text(change))),
            );
        }
        items.push('\n');
    }
    [
        format!("### {}", text(&list.heading)),
        paragraph(&list.note),
        items,
    ]
}

fn aid(CaseAid { summary, choices }: &CaseAid) -> Vec<String> {
    let mut blocks = vec![format!("**{}**", text(summary))];
    for choice in choices {
        let (before, statement) = (paragraph(&choice.before), inline(&choice.statement));
        blocks.push(format!("{before} {statement}{}", choice.after));
        blocks.extend((!choice.rule.is_empty()).then(|| fenced("text", &choice.rule)));
        blocks.extend(choice.table.as_ref().map(|table| table.markdown()));
    }
    blocks
}

/// Code inside a line. It is plain text if it holds a backtick, which could end it early.
fn inline(code: &str) -> String {
    if code.contains('`') {
        text(code)
    } else {
        format!("`{}`", one_line(code))
    }
}

/// Code behind a fence that is longer than any inside it.
fn fenced(language: &str, code: &str) -> String {
    let longest = code.split(|c| c != '`').map(str::len).max().unwrap_or(0);
    let fence = "`".repeat(longest.max(2) + 1);
    format!("{fence}{language}\n{}\n{fence}", code.trim_end())
}

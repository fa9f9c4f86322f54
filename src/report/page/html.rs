//! Writes `report.html`: one file that loads nothing else.

use super::aids::{self, CaseAid};
use super::{CREDIT, Finding, Gloss, Illustration, Page, Picks, Picture, Table, WARNINGS};
use crate::report::Theme;
use crate::report::drawing::one_line;
use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use maud::{DOCTYPE, Markup, PreEscaped, html};

/// The browser itself then refuses any request.
const POLICY: &str =
    "default-src 'none'; img-src data:; style-src 'unsafe-inline'; script-src 'unsafe-inline'";
/// CSV files are packed into the page until they add up to this many bytes.
const MOST_CSV_BYTES: usize = 32 << 20;
/// Only so much of a scenario's description stands between the heading and the answer.
const LONGEST_LEAD: usize = 320;

impl Page<'_> {
    /// There is a picture for each chart. `sheets` are the CSV files.
    pub fn html(&self, pictures: &[Picture], sheets: &[(String, Vec<u8>)]) -> String {
        let is_dark = self.studied.look.theme == Theme::Dark;
        let page = html! {
            (DOCTYPE)
            html lang="en" class=(if is_dark { "dark" } else { "light" }) {
                head {
                    meta charset="utf-8";
                    meta name="viewport" content="width=device-width, initial-scale=1";
                    meta http-equiv="Content-Security-Policy" content=(POLICY);
                    link rel="icon" href="data:,";
                    title { (self.heading) }
                    style { (PreEscaped(include_str!("page.css"))) }
                }
                body {
                    main { (self.opening(pictures)) (self.details(pictures)) (self.sources(sheets)) }
                    footer.note { (CREDIT) }
                    dialog #enlarged aria-label="Chart, enlarged" {
                        form method="dialog" { button { "Close" } }
                        div tabindex="0" {}
                    }
                    p #status role="status" {}
                    script { (PreEscaped(include_str!("page.js"))) }
                }
            }
        };
        page.into_string() + "\n"
    }

    /// The paragraphs of the description that go above the answer, and the rest.
    fn lead_and_rest(&self) -> (&[String], &[String]) {
        let mut length = 0;
        let fits = |paragraph: &&String| {
            length += paragraph.len();
            length <= LONGEST_LEAD
        };
        self.about
            .split_at(self.about.iter().take_while(fits).count())
    }

    fn opening(&self, pictures: &[Picture]) -> Markup {
        html! {
            header {
                h1 { (self.heading) }
                @if !self.warnings.is_empty() {
                    aside #warnings {
                        h2 { (WARNINGS) }
                        ul { @for warning in &self.warnings { li { (with_code(warning)) } } }
                    }
                }
                @for paragraph in self.lead_and_rest().0 { p.about { (paragraph) } }
            }
            section #answer {
                h2.question { (self.question.paragraph.text()) }
                @if !self.wishes.is_empty() {
                    ul.wishes { @for wish in &self.wishes { li { (wish) } } }
                }
                @if let Some(manner) = &self.manner { p.about { (manner) } }
                (glosses(&self.question.glosses))
                (findings(&self.answer))
                @if let Some(first) = self.charts.first() { (self.figure(first, &pictures[0])) }
                @for list in &self.shortlists { (picks(list)) }
            }
        }
    }

    fn details(&self, pictures: &[Picture]) -> Markup {
        html! {
            @if !self.more.is_empty() {
                section #findings { h2 { "More findings" } (findings(&self.more)) }
            }
            @if !self.caveats.is_empty() {
                aside {
                    h2 { "Worth knowing" }
                    ul { @for caveat in &self.caveats { li { (caveat) } } }
                }
            }
            @if !self.aids.cases.is_empty() {
                section #aids {
                    h2 { (aids::HEADING) }
                    @if !self.aids.note.is_empty() { p.note { (self.aids.note) } }
                    @for case in &self.aids.cases { (aid(case)) }
                }
            }
            @if self.charts.len() > 1 {
                section #charts {
                    h2 { "More charts" }
                    @for (chart, picture) in self.charts.iter().zip(pictures).skip(1) {
                        (self.figure(chart, picture))
                    }
                }
            }
            @if self.tables.len() + self.more_tables.len() > 0 {
                section #tables {
                    h2 { "Tables" }
                    (glosses(&self.table_glosses))
                    @for table in &self.tables { (table_block(table)) }
                    @if !self.more_tables.is_empty() {
                        details {
                            summary { "More tables" }
                            @for table in &self.more_tables { (table_block(table)) }
                        }
                    }
                }
            }
        }
    }

    fn sources(&self, sheets: &[(String, Vec<u8>)]) -> Markup {
        let scenarios = &self.studied.findings.scenarios;
        let mut room = MOST_CSV_BYTES;
        let (packed, too_big): (Vec<_>, Vec<_>) = sheets.iter().partition(|(_, bytes)| {
            let fits = bytes.len() <= room;
            room -= if fits { bytes.len() } else { 0 };
            fits
        });
        let deflated =
            |bytes| STANDARD.encode(miniz_oxide::deflate::compress_to_vec_zlib(bytes, 2));
        html! {
            section #data {
                h2 { "The figures, for a spreadsheet" }
                div.buttons {
                    @for (name, bytes) in packed {
                        button type="button" data-save=(name) data-deflated=(deflated(bytes)) {
                            "Save " (name)
                        }
                    }
                }
                @for (name, _) in too_big {
                    p.note { (name) " is too big to keep in this page. It was written beside it." }
                }
            }
            section #rule {
                h2 { "The rule" }
                @for paragraph in self.lead_and_rest().1 { p.about { (paragraph) } }
                @for scenario in scenarios {
                    details {
                        summary { (scenario.title) ", as it was run" }
                        (code(&scenario.text, "Copy the rule"))
                    }
                }
            }
            section #again {
                h2 { "Run it again" }
                (code(&self.studied.recipe.repeat, "Copy the command"))
            }
        }
    }

    fn figure(&self, illustration: &Illustration, picture: &Picture) -> Markup {
        let chart = &illustration.candidate.chart;
        let (description, (width, height)) = (chart.description(), self.studied.look.size);
        let svg = |svg: &str| format!("data:image/svg+xml;base64,{}", STANDARD.encode(svg));
        let wide = match (&picture.png, &picture.svg) {
            (Some(png), _) => format!("data:image/png;base64,{}", STANDARD.encode(png)),
            (None, file) => svg(file.as_deref().unwrap_or_default()),
        };
        let file = format!("{}.{}", illustration.name, picture.extension());
        html! {
            figure {
                button.enlarge type="button" title="Enlarge" {
                    img.wide src=(wide) alt=(description) width=(width) height=(height);
                    @if let Some((narrow, (width, height))) = &picture.narrow {
                        img.narrow src=(svg(narrow)) alt=(description) width=(width) height=(height);
                    }
                }
                @if let Some(light) = &picture.on_white {
                    img.printed src=(svg(light)) alt=(description) width=(width) height=(height);
                }
                figcaption {
                    @if let Some(about) = &chart.about { p.note { (about) } }
                    div.buttons { button type="button" data-save=(file) { "Save chart" } }
                    (glosses(&illustration.glosses))
                }
            }
        }
    }
}

fn glosses(glosses: &[Gloss]) -> Markup {
    html! {
        @if !glosses.is_empty() {
            dl.note { @for (term, meaning) in glosses { div { dt { (term) } " " dd { (meaning) } } } }
        }
    }
}

fn findings(findings: &[Finding]) -> Markup {
    html! {
        ul.findings {
            @for Finding { paragraph, glosses: terms } in findings {
                li {
                    @for (index, sentence) in paragraph.sentences.iter().enumerate() {
                        p {
                            @if let (0, Some(topic)) = (index, &paragraph.topic) { b { (topic) ":" } " " }
                            (sentence)
                        }
                    }
                    @for remark in &paragraph.remarks { p.note { (remark) } }
                    (glosses(terms))
                }
            }
        }
    }
}

fn picks(list: &Picks) -> Markup {
    html! {
        h3 { (list.heading) }
        p.note { (list.note) }
        @for pick in &list.picks {
            div.pick {
                h4 { (pick.name) }
                @if let Some(about) = &pick.about { p.note { (about) } }
                ul {
                    @for gain in &pick.gains { li.gain { b { "Gain" } " " span { (gain) } } }
                    @for cost in &pick.costs { li.cost { b { "Cost" } " " span { (cost) } } }
                }
            }
        }
    }
}

fn aid(CaseAid { summary, choices }: &CaseAid) -> Markup {
    html! {
        @if choices.is_empty() { p { (summary) } } @else {
            details {
                summary { (summary) }
                @for choice in choices {
                    p { (choice.before) " " code { (choice.statement) } (choice.after) }
                    @if !choice.rule.is_empty() { (code(&choice.rule, "Copy the rule of thumb")) }
                    @if let Some(table) = &choice.table { (table_block(table)) }
                }
            }
        }
    }
}

fn table_block(table: &Table) -> Markup {
    let (names, note) = (table.name_columns, table.note());
    // On a phone all the names of a row stack in its first cell, which stays in view.
    let name_cell = |texts: &[String], column: usize| {
        html! {
            (one_line(&texts[column]))
            @if column == 0 { @for text in &texts[1..names] { span.also { (one_line(text)) } } }
        }
    };
    let class = |column: usize| match column {
        0 => "name first",
        _ if column < names => "name",
        _ => "figure",
    };
    html! {
        div.table {
            h3 { (table.title) }
            div.scroll tabindex="0" role="region" aria-label=(table.title) {
                table {
                    thead { tr {
                        @for column in 0..table.headings.len() {
                            th scope="col" class=(class(column)) { (name_cell(&table.headings, column)) }
                        }
                    } }
                    tbody {
                        @for (index, row) in table.rows.iter().enumerate() {
                            @let texts: Vec<String> = row.iter().map(|cell| cell.text.clone()).collect();
                            tr.marked[table.marked.contains(&index)] {
                                @for column in 0..names {
                                    th scope="row" class=(class(column)) { (name_cell(&texts, column)) }
                                }
                                @for cell in &row[names..] {
                                    td.figure {
                                        (one_line(&cell.text))
                                        @if let Some(change) = &cell.change { " " small { "(" (change) ")" } }
                                    }
                                }
                            }
                        }
                    }
                }
            }
            p.swipe.note hidden { "Swipe the table sideways for more." }
            @if !note.is_empty() { p.note { (note) } }
            div.buttons {
                button type="button" data-copy=(table.html()) data-rich { "Copy as HTML" }
                button type="button" data-copy=(table.markdown()) { "Copy as Markdown" }
                button type="button" data-copy=(table.bbcode()) { "Copy as BBCode" }
            }
        }
    }
}

fn code(text: &str, button: &str) -> Markup {
    html! {
        div {
            pre { code { (text.trim_end()) } }
            div.buttons { button type="button" data-copy-code { (button) } }
        }
    }
}

fn with_code(text: &str) -> Markup {
    html! {
        @for (index, piece) in text.split('`').enumerate() {
            @if index % 2 == 1 { code { (piece) } } @else { (piece) }
        }
    }
}

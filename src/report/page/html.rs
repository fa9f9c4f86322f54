//! A page in, `report.html` out: one file that loads nothing else.

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use maud::{DOCTYPE, Markup, PreEscaped, html};

use super::{CREDIT, Page, Picture, Table};
use crate::report::illustrated::Theme;

/// The browser itself then refuses any request.
const POLICY: &str =
    "default-src 'none'; img-src data:; style-src 'unsafe-inline'; script-src 'unsafe-inline'";

impl Page<'_> {
    pub fn html(&self) -> String {
        let sections = [
            ("findings", "Findings", !self.findings.is_empty()),
            ("charts", "Charts", !self.pictures.is_empty()),
            ("tables", "Tables", !self.tables.is_empty()),
            ("rule", "The rule as run", true),
            ("again", "Run it again", true),
        ];
        let [findings, charts, tables, rule, again] = sections.map(|(id, title, is_shown)| {
            move |body: Markup| html! { @if is_shown { section id=(id) { h2 { (title) } (body) } } }
        });
        let page = html! {
            (DOCTYPE)
            html lang="en" class=(if self.look.theme == Theme::Dark { "dark" } else { "light" }) {
                head {
                    meta charset="utf-8";
                    meta name="viewport" content="width=device-width, initial-scale=1";
                    meta http-equiv="Content-Security-Policy" content=(POLICY);
                    link rel="icon" href="data:,";
                    title { (self.title) }
                    style { (PreEscaped(include_str!("page.css"))) }
                }
                body {
                    header {
                        h1 { (self.title) }
                        @for introduction in self.introductions() { p.about { (introduction) } }
                        nav { @for (id, title, is_shown) in sections { @if is_shown { a href={ "#" (id) } { (title) } } } }
                    }
                    main {
                        (findings(html! {
                            @for group in &self.findings {
                                @if !group.heading.is_empty() { h3 { (group.heading) } }
                                ul { @for sentence in &group.sentences { li { (sentence) } } }
                            }
                            @if let Some(premise) = &self.premise { p.note { (premise) } }
                        }))
                        @if !self.caveats.is_empty() {
                            aside { h3 { "Worth knowing" } ul { @for caveat in &self.caveats { li { (caveat) } } } }
                        }
                        (charts(html! { div.charts { @for picture in self.pictures { (self.figure(picture)) } } }))
                        (tables(html! { @for table in &self.tables { (table_with_buttons(table)) } }))
                        (rule(html! {
                            @for scenario in self.scenarios {
                                @if self.scenarios.len() > 1 { h3 { (scenario.title) } }
                                (code(&scenario.text, "Copy the rule"))
                            }
                        }))
                        (again(code(&self.look.command, "Copy the command")))
                    }
                    footer.note { (CREDIT) }
                    p #status role="status" {}
                    script { (PreEscaped(include_str!("page.js"))) }
                }
            }
        };
        page.into_string() + "\n"
    }

    fn figure(&self, picture: &Picture) -> Markup {
        let (width, height) = self.look.size;
        html! {
            figure {
                img src={ "data:image/png;base64," (STANDARD.encode(&picture.png)) } alt=(picture.description) width=(width) height=(height);
                figcaption {
                    @if let Some(about) = &picture.about { p.note { (about) } }
                    div.buttons { button type="button" data-save=(picture.file) { "Save chart" } }
                }
            }
        }
    }
}

fn table_with_buttons(table: &Table) -> Markup {
    html! {
        div.table {
            h3 { (table.title) }
            div.scroll tabindex="0" role="region" aria-label=(table.title) { (table.html()) }
            @if !table.note.is_empty() { p.note { (table.note) } }
            div.buttons {
                button type="button" data-copy-from="table" { "Copy as HTML" }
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
            div.buttons { button type="button" data-copy-from="code" { (button) } }
        }
    }
}

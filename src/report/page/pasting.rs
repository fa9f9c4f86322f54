//! A table in, the same table out as HTML, Markdown or a forum's BBCode. Its text stays text in each.

use maud::{Markup, html};

use super::Table;
use crate::report::drawing::one_line;

impl Table {
    /// Aligned by attributes, which a blog's editor keeps when it throws styles away.
    pub fn html(&self) -> Markup {
        let align = |column: usize| {
            if column < self.word_columns {
                "left"
            } else {
                "right"
            }
        };
        html! {
            table {
                thead { tr { @for (column, heading) in self.headings.iter().enumerate() { th align=(align(column)) { (one_line(heading)) } } } }
                tbody {
                    @for row in &self.rows {
                        tr { @for (column, cell) in row.iter().enumerate() { td align=(align(column)) { (one_line(cell)) } } }
                    }
                }
            }
        }
    }

    pub fn markdown(&self) -> String {
        let line = |cells: &Vec<String>| {
            format!(
                "| {} |\n",
                cells
                    .iter()
                    .map(|cell| markdown_text(cell))
                    .collect::<Vec<_>>()
                    .join(" | ")
            )
        };
        let rule: String = (0..self.headings.len())
            .map(|column| {
                if column < self.word_columns {
                    "|:--"
                } else {
                    "|--:"
                }
            })
            .collect();
        format!(
            "{}{rule}|\n{}",
            line(&self.headings),
            self.rows.iter().map(line).collect::<String>()
        )
    }

    /// Headings are bold cells, since many forums have no `[th]`.
    pub fn bbcode(&self) -> String {
        let line = |cells: &Vec<String>, (open, close): (&str, &str)| {
            // BBCode has no escapes, but a space of no width keeps a bracket from starting a tag.
            let cell = |text: &String| {
                format!(
                    "[td]{open}{}{close}[/td]",
                    one_line(text).replace('[', "[\u{200B}")
                )
            };
            format!("[tr]{}[/tr]\n", cells.iter().map(cell).collect::<String>())
        };
        let rows: String = self.rows.iter().map(|row| line(row, ("", ""))).collect();
        format!(
            "[table]\n{}{rows}[/table]\n",
            line(&self.headings, ("[b]", "[/b]"))
        )
    }
}

/// Text that Markdown shows as it is, inside a line. Braces are escaped for the blogs that read them as templates.
pub fn markdown_text(text: &str) -> String {
    let mut escaped = String::new();
    for character in one_line(text).chars() {
        match character {
            '<' => escaped += "&lt;",
            '>' => escaped += "&gt;",
            '&' => escaped += "&amp;",
            '~' | '$' => escaped += &format!("&#{};", u32::from(character)),
            '\\' | '`' | '*' | '_' | '[' | ']' | '{' | '}' | '|' | '#' => {
                escaped.extend(['\\', character])
            }
            _ => escaped.push(character),
        }
    }
    escaped
}

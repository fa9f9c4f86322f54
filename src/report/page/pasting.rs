//! A table, with its title and notes, as HTML, Markdown or a forum's BBCode. Its text stays text
//! in each.

use super::Table;
use crate::report::drawing::one_line;
use maud::html;

impl Table {
    fn texts(&self) -> impl Iterator<Item = Vec<String>> {
        self.rows
            .iter()
            .map(|row| row.iter().map(|cell| one_line(&cell.whole())).collect())
    }

    pub fn mentions(&self, term: &str) -> bool {
        let names = self.texts().flatten().chain(self.headings.iter().cloned());
        let mut texts = names.chain([self.title.clone(), self.note()]);
        texts.any(|text| text.to_lowercase().contains(&term.to_lowercase()))
    }

    /// Aligned by attributes, which a blog's editor keeps when it throws styles away.
    pub fn html(&self) -> String {
        let align = |column: usize| {
            if column < self.name_columns {
                "left"
            } else {
                "right"
            }
        };
        let note = self.note();
        let block = html! {
            p { strong { (one_line(&self.title)) } }
            table {
                thead { tr {
                    @for (column, heading) in self.headings.iter().enumerate() {
                        th align=(align(column)) { (one_line(heading)) }
                    }
                } }
                tbody {
                    @for row in self.texts() {
                        tr { @for (column, cell) in row.iter().enumerate() { td align=(align(column)) { (cell) } } }
                    }
                }
            }
            @if !note.is_empty() { p { small { (note) } } }
        };
        block.into_string()
    }

    pub fn markdown(&self) -> String {
        let line = |cells: &[String]| {
            let cells: Vec<String> = cells.iter().map(|cell| markdown_text(cell)).collect();
            format!("| {} |\n", cells.join(" | "))
        };
        let rule = |column| {
            if column < self.name_columns {
                "|:--"
            } else {
                "|--:"
            }
        };
        let rule: String = (0..self.headings.len()).map(rule).collect();
        let rows: String = self.texts().map(|row| line(&row)).collect();
        let (title, note) = (markdown_text(&self.title), markdown_paragraph(&self.note()));
        let block = format!(
            "**{title}**\n\n{}{rule}|\n{rows}\n{note}",
            line(&self.headings)
        );
        format!("{}\n", block.trim_end())
    }

    /// Headings are bold cells, since many forums have no `[th]`.
    pub fn bbcode(&self) -> String {
        // BBCode has no escapes, but a space of no width keeps a bracket from starting a tag.
        let plain = |text: &str| one_line(text).replace('[', "[\u{200B}");
        let line = |cells: &[String], (open, close): (&str, &str)| {
            let cell = |text: &String| format!("[td]{open}{}{close}[/td]", plain(text));
            format!("[tr]{}[/tr]\n", cells.iter().map(cell).collect::<String>())
        };
        let rows: String = self.texts().map(|row| line(&row, ("", ""))).collect();
        let (title, note) = (plain(&self.title), plain(&self.note()));
        let headings = line(&self.headings, ("[b]", "[/b]"));
        format!("[b]{title}[/b]\n[table]\n{headings}{rows}[/table]\n{note}\n")
    }
}

/// Text that Markdown shows as it is, inside a line. Braces are escaped for the blogs that read
/// them as templates.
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

/// Text at the start of a line, where `+`, `-` or `1.` would begin a list.
pub fn markdown_paragraph(text: &str) -> String {
    let mut text = markdown_text(text);
    let digits = text.bytes().take_while(u8::is_ascii_digit).count();
    let rest = &text[digits..];
    let starts_list = match digits {
        0 => rest.starts_with(['+', '-', '=']),
        _ => rest.starts_with(['.', ')']) && (rest.len() == 1 || rest[1..].starts_with(' ')),
    };
    if starts_list {
        text.insert(digits, '\\');
    }
    text
}

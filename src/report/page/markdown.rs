//! A page in, `report.md` out.

use super::pasting::markdown_text;
use super::{CREDIT, Page};

impl Page<'_> {
    pub fn markdown(&self) -> String {
        let mut blocks = vec![format!("# {}", markdown_text(&self.title))];
        blocks.extend(self.introductions().map(|text| paragraph(&text)));
        let list = |items: &[String]| {
            items
                .iter()
                .map(|item| format!("- {}", paragraph(item)))
                .collect::<Vec<_>>()
                .join("\n")
        };
        if !self.findings.is_empty() {
            blocks.push("## Findings".into());
            for group in &self.findings {
                blocks.extend(
                    (!group.heading.is_empty())
                        .then(|| format!("### {}", markdown_text(&group.heading))),
                );
                blocks.push(list(&group.sentences));
            }
            blocks.extend(self.premise.as_deref().map(paragraph));
        }
        if !self.caveats.is_empty() {
            blocks.extend(["## Worth knowing".into(), list(&self.caveats)]);
        }
        blocks.extend((!self.pictures.is_empty()).then(|| "## Charts".into()));
        for picture in self.pictures {
            blocks.push(format!(
                "![{}]({})",
                markdown_text(&picture.description),
                picture.path()
            ));
            blocks.extend(picture.about.as_deref().map(paragraph));
        }
        blocks.extend((!self.tables.is_empty()).then(|| "## Tables".into()));
        for table in &self.tables {
            blocks.extend([
                format!("### {}", markdown_text(&table.title)),
                table.markdown().trim_end().into(),
                paragraph(&table.note),
            ]);
        }
        blocks.push("## The rule as run".into());
        for scenario in self.scenarios {
            blocks.extend(
                (self.scenarios.len() > 1)
                    .then(|| format!("### {}", markdown_text(&scenario.title))),
            );
            blocks.push(fenced("toml", &scenario.text));
        }
        blocks.extend([
            "## Run it again".into(),
            fenced("text", &self.look.command),
            CREDIT.into(),
        ]);
        blocks.retain(|block| !block.is_empty());
        blocks.join("\n\n") + "\n"
    }
}

/// Text at the start of a line, where `+`, `-` or `1.` would begin a list.
fn paragraph(text: &str) -> String {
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

/// Code behind a fence that is longer than any inside it.
fn fenced(language: &str, code: &str) -> String {
    let fence = "`".repeat(
        code.split(|c| c != '`')
            .map(str::len)
            .max()
            .unwrap_or(0)
            .max(2)
            + 1,
    );
    format!("{fence}{language}\n{}\n{fence}", code.trim_end())
}

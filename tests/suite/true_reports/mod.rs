//! Small rules on which words and pictures could easily mislead, and what must be said of each.

mod figures;
mod pages;
mod sweeps;
mod tuning;

use crate::common::{Desk, Ran, in_repository};

/// A desk that has every file of `tests/data/reports`.
fn desk() -> Desk {
    let desk = Desk::new();
    for entry in std::fs::read_dir(in_repository("tests/data/reports"))
        .unwrap()
        .map(Result::unwrap)
    {
        desk.write(
            entry.file_name().to_str().unwrap(),
            std::fs::read(entry.path()).unwrap(),
        );
    }
    desk
}

/// What a command prints, and its `report.md` with its marks unescaped and without the rule.
struct Told {
    ran: Ran,
    page: String,
}

fn told(desk: &Desk, line: &str) -> Told {
    let engine = if line.contains("--games") {
        ""
    } else {
        "--engine exact"
    };
    let size = if line.contains("--no-charts") {
        ""
    } else {
        "--size 600x400"
    };
    let ran = desk
        .run(&format!("{line} {engine} {size} --out out"))
        .succeeds();
    let page = desk
        .read("out/report.md")
        .replace("&#126;", "~")
        .replace("&gt;", ">")
        .replace("&lt;", "<");
    Told {
        ran,
        page: page.split("## The rule as run").next().unwrap().into(),
    }
}

impl Told {
    #[track_caller]
    fn prints(self, words: &str) -> Self {
        Self {
            ran: self.ran.prints(words),
            ..self
        }
    }

    #[track_caller]
    fn shows(self, words: &str) -> Self {
        assert!(self.page.contains(words), "no `{words}` in:\n{}", self.page);
        self
    }

    #[track_caller]
    fn nowhere(self, words: &str) -> Self {
        for text in [&self.page, &self.ran.stdout] {
            assert!(!text.contains(words), "`{words}` is in:\n{text}");
        }
        self
    }

    /// The description of the chart whose file has this name.
    #[track_caller]
    fn chart(&self, name: &str) -> &str {
        let line = self
            .page
            .lines()
            .find(|line| line.ends_with(&format!("](charts/{name}.png)")));
        line.unwrap_or_else(|| panic!("no chart {name} in:\n{}", self.page))
    }
}

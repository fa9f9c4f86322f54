//! What `roll` prints.

use super::layout::Screen;
use crate::report::Rolled;
use crate::report::wording::{Line, Telling};
use unicode_width::UnicodeWidthStr;

const OUTCOME_MARK: &str = "=> ";

pub fn print(screen: &mut Screen, rolled: &Rolled) {
    for telling in Telling::all(&rolled.title, &rolled.games) {
        screen.sentence(&telling.heading);
        for sentence in &telling.key {
            screen.sentence(sentence);
        }
        let lines = telling.stages.iter().flat_map(|stage| &stage.lines);
        let widest = lines.map(|line| label(line).width()).max();
        let margin = widest.unwrap_or(0).min(screen.width / 4);
        for stage in &telling.stages {
            screen.blank();
            screen.line(&stage.heading);
            for line in &stage.lines {
                entry(screen, line, margin);
            }
        }
        screen.blank();
    }
    if rolled.games.iter().all(|game| game.fault.is_none()) {
        screen.sentence(&format!(
            "This was seed {}. For another game, use --seed {}.",
            rolled.seed,
            rolled.seed.wrapping_add(1)
        ));
    }
}

fn label(line: &Line) -> String {
    let mark = if line.is_outcome { OUTCOME_MARK } else { "" };
    format!("{mark}{}", line.label)
}

fn entry(screen: &mut Screen, line: &Line, margin: usize) {
    let mut items = line.items.clone();
    for item in items.iter_mut().rev().skip(1) {
        item.push(',');
    }
    let label = label(line);
    let gap = " ".repeat(margin.saturating_sub(label.width()));
    screen.hanging(&format!("  {label}{gap}  "), margin + 6, items);
}

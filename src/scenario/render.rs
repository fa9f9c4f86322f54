//! Renders a [`Mistake`] for a terminal: what is wrong, the line as written, and what to write
//! instead.

use super::{Mistake, Position, Span};
use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};
use std::fmt;
use std::ops::Range;

/// In letters: how much of a line is shown, and how much of that may come before the mistake.
const LINE_SHOWN: usize = 110;
const LEAD_SHOWN: usize = 70;
const LONGEST_QUOTATION: usize = 120;
const LONGEST_SENTENCE: usize = 800;

impl Mistake {
    pub fn render(&self, colour: bool) -> String {
        self.render_as(Level::ERROR, colour)
    }

    /// For a slip that does not stop the run.
    #[cfg(feature = "cli")]
    pub fn render_warning(&self, colour: bool) -> String {
        self.render_as(Level::WARNING, colour)
    }

    fn render_as(&self, level: Level<'static>, colour: bool) -> String {
        let mut group = Group::with_title(level.primary_title(readable(&self.message)));
        let mut cut_line = None;
        if let Some(span) = &self.span {
            let Excerpt { text, marked } = Excerpt::of(span);
            let Position { line, column } = span.start();
            let name = readable(&span.source.name);
            let (snippet, marked) = if span.is_of_dice_question() {
                (Snippet::source(text).line_numbering(false), marked)
            } else if name.starts_with("--") {
                let lead = name.len() + 1;
                (
                    Snippet::source(format!("{name} {text}")).line_numbering(false),
                    marked.start + lead..marked.end + lead,
                )
            } else {
                let shown_column = text[..marked.start].chars().count() + 1;
                cut_line =
                    Some([shown_column, column].map(|column| format!("{name}:{line}:{column}")));
                (Snippet::source(text).path(name).line_start(line), marked)
            };
            group = group.element(snippet.annotation(AnnotationKind::Primary.span(marked)));
        }
        let note = self
            .only_in
            .iter()
            .map(|cases| Level::NOTE.message(format!("in {}", readable(cases))));
        let help = self
            .advice
            .iter()
            .map(|advice| Level::HELP.message(readable(advice)));
        let renderer = if colour {
            Renderer::styled()
        } else {
            Renderer::plain()
        };
        // The excerpt is already short, so the renderer must not cut it again.
        let rendered = renderer
            .term_width(LINE_SHOWN * 8)
            .render(&[group.elements(note.chain(help))]);
        // The renderer counts columns in the excerpt, and an editor counts them in the whole line.
        match cut_line {
            Some([counted, real]) => rendered.replacen(&counted, &real, 1),
            None => rendered,
        }
    }
}

impl fmt::Display for Mistake {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.render(false))
    }
}

/// The part of one line that is shown.
struct Excerpt {
    text: String,
    marked: Range<usize>,
}

impl Excerpt {
    fn of(span: &Span) -> Self {
        let source = &span.source.text;
        let start = source.floor_char_boundary(span.range.start);
        let lead = source[..start].rsplit('\n').next().unwrap_or_default();
        let rest = source[start..].split('\n').next().unwrap_or_default();
        let (marked, tail) =
            rest.split_at(rest.ceil_char_boundary(span.range.end.saturating_sub(start)));
        let column = lead.chars().count();

        let skipped = if column + rest.chars().count() > LINE_SHOWN {
            column.saturating_sub(LEAD_SHOWN)
        } else {
            0
        };
        let mut text = String::from(if skipped > 0 { "..." } else { "" });
        text.extend(lead.chars().skip(skipped).map(harmless));
        let mut room = LINE_SHOWN - (column - skipped);
        let marked_from = text.len();
        text.extend(marked.chars().take(room).map(harmless));
        let marked_to = text.len();
        let is_cut = rest.chars().count() > room;
        room = room.saturating_sub(marked.chars().count());
        text.extend(tail.chars().take(room).map(harmless));
        text.push_str(if is_cut { "..." } else { "" });
        Self {
            text,
            marked: marked_from..marked_to,
        }
    }
}

/// A file must not be able to steer the terminal, or turn its text round.
fn harmless(letter: char) -> char {
    match letter {
        '\t' | '\n' => ' ',
        '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}' => '\u{fffd}',
        _ if letter.is_control() => '\u{fffd}',
        _ => letter,
    }
}

/// Harmless, and with very long quotations cut short.
fn readable(sentence: &str) -> String {
    let cut = |text: &str, most: usize| {
        let dots = if text.chars().nth(most).is_some() {
            "..."
        } else {
            ""
        };
        text.chars()
            .take(most)
            .map(harmless)
            .chain(dots.chars())
            .collect::<String>()
    };
    let pieces = sentence
        .split('`')
        .zip([LONGEST_SENTENCE, LONGEST_QUOTATION].into_iter().cycle());
    cut(
        &pieces
            .map(|(piece, most)| cut(piece, most))
            .collect::<Vec<_>>()
            .join("`"),
        LONGEST_SENTENCE,
    )
}

//! Fits text to a width, by wrapping it or cutting it with an ellipsis.

use super::{Canvas, Pen};

/// No line of a chart holds more characters, so longer text is cut before it is measured.
const LONGEST_LINE: usize = 400;

/// Text with single spaces, and without the invisible characters that would break XML or reorder
/// its neighbours.
pub fn one_line(text: &str) -> String {
    let is_hidden = |c: char| {
        c.is_control()
            || matches!(c, '\u{202A}'..='\u{202E}' | '\u{2066}'..='\u{2069}')
            || matches!(c, '\u{FE0F}' | '\u{FFFE}' | '\u{FFFF}')
    };
    let words = text
        .split_whitespace()
        .map(|word| word.replace(is_hidden, ""));
    words
        .filter(|word| !word.is_empty())
        .collect::<Vec<_>>()
        .join(" ")
}

/// Text of at most so many characters.
pub fn shortened(text: &str, most: usize) -> String {
    match text.chars().nth(most) {
        None => text.into(),
        Some(_) => format!(
            "{}…",
            text.chars().take(most - 1).collect::<String>().trim_end()
        ),
    }
}

/// The name of a row, a column or a line.
pub trait Name: AsRef<str> {
    /// Whether its end matters too much to be cut off.
    fn keeps_end(&self) -> bool {
        false
    }
}

impl Name for str {}

impl<Other: Name + ?Sized> Name for &Other {
    fn keeps_end(&self) -> bool {
        (**self).keeps_end()
    }
}

impl Canvas<'_> {
    /// The text, or as much of its start as fits.
    pub fn cut(&self, text: &str, pen: Pen, width: f64) -> String {
        self.cut_keeping(text, pen, width, 0.0)
    }

    /// As [`Self::cut`], but gives this share of the characters to the end of the text.
    fn cut_keeping(&self, text: &str, pen: Pen, width: f64, end_share: f64) -> String {
        let text = shortened(&one_line(text), LONGEST_LINE);
        if self.width(&text, pen) <= width {
            return text;
        }
        let characters: Vec<char> = text.chars().collect();
        let keeping = |kept: usize| {
            let at_end = (kept as f64 * end_share) as usize;
            let start: String = characters[..kept - at_end].iter().collect();
            let end: String = characters[characters.len() - at_end..].iter().collect();
            format!("{}…{}", start.trim_end(), end.trim_start())
        };
        let lengths: Vec<usize> = (0..characters.len()).collect();
        let fitting = lengths.partition_point(|&kept| self.width(&keeping(kept), pen) <= width);
        fitting.checked_sub(1).map(keeping).unwrap_or_default()
    }

    /// The text as at most so many lines, the last cut short if need be.
    pub fn wrap(&self, text: &str, pen: Pen, width: f64, most_lines: usize) -> Vec<String> {
        self.wrap_keeping(text, pen, width, most_lines, 0.0)
    }

    fn wrap_keeping(
        &self,
        text: &str,
        pen: Pen,
        width: f64,
        most_lines: usize,
        end_share: f64,
    ) -> Vec<String> {
        let text = shortened(&one_line(text), LONGEST_LINE * most_lines);
        let mut rest = text.as_str();
        let mut lines = Vec::new();
        while lines.len() + 1 < most_lines && self.width(rest, pen) > width {
            let ends: Vec<usize> = rest.char_indices().map(|(end, _)| end).skip(1).collect();
            let fitting =
                &ends[..ends.partition_point(|&end| self.width(&rest[..end], pen) <= width)];
            // A word is broken only if it is longer than a line.
            let between_words = fitting.iter().rfind(|&&end| rest[end..].starts_with(' '));
            let Some(&end) = between_words.or(fitting.last()) else {
                break;
            };
            lines.push(rest[..end].to_owned());
            rest = rest[end..].trim_start();
        }
        lines.extend((!rest.is_empty()).then(|| self.cut_keeping(rest, pen, width, end_share)));
        lines
    }

    /// As [`Self::wrap`], with lines of about one length, so that the last is not a lone word.
    pub fn wrap_evenly(&self, text: &str, pen: Pen, width: f64, most_lines: usize) -> Vec<String> {
        let lines = self.wrap(text, pen, width, most_lines);
        let whole = lines.join(" ");
        let narrower = (10..20).map(|twentieths| {
            self.wrap(text, pen, width * f64::from(twentieths) / 20.0, lines.len())
        });
        narrower
            .into_iter()
            .find(|even| even.join(" ") == whole)
            .unwrap_or(lines)
    }

    /// As [`Self::wrap`], broken between sentences if that takes no more lines.
    pub fn wrap_sentences(
        &self,
        text: &str,
        pen: Pen,
        width: f64,
        most_lines: usize,
    ) -> Vec<String> {
        let mut lines: Vec<String> = Vec::new();
        for sentence in one_line(text).split_inclusive(". ") {
            match lines
                .last_mut()
                .filter(|line| self.width(&format!("{line}{sentence}"), pen) <= width)
            {
                Some(line) => *line += sentence,
                None => lines.push(sentence.into()),
            }
        }
        let plain = self.wrap(text, pen, width, most_lines);
        if lines.len() <= plain.len() && self.widest(&lines, pen) <= width {
            lines
        } else {
            plain
        }
    }

    /// Each name as at most so many lines. Names that would be cut alike keep their ends too.
    pub fn wrap_names<Text: Name>(
        &self,
        names: &[Text],
        pen: Pen,
        width: f64,
        most_lines: usize,
    ) -> Vec<Vec<String>> {
        let plain: Vec<_> = names
            .iter()
            .map(|name| self.wrap(name.as_ref(), pen, width, most_lines))
            .collect();
        let has_twin =
            |lines: &Vec<String>| plain.iter().filter(|other| *other == lines).count() > 1;
        let kept_apart = |(name, lines): (&Text, &Vec<String>)| {
            if has_twin(lines) || name.keeps_end() {
                self.wrap_keeping(name.as_ref(), pen, width, most_lines, 0.45)
            } else {
                lines.clone()
            }
        };
        names.iter().zip(&plain).map(kept_apart).collect()
    }
}

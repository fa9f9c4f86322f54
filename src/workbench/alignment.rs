//! Maps offsets in a text that the scenario reader has mended back to the text as it was typed.

use crate::scenario::plain;
use std::ops::Range;

pub struct Alignment<'a> {
    original: &'a str,
    /// Rising pairs of (offset in the mended text, offset in the original), where they drift apart.
    anchors: Vec<(usize, usize)>,
}

impl<'a> Alignment<'a> {
    /// Mending only drops characters or swaps one for another, so a single pass pairs them up.
    pub fn new(original: &'a str, mended: &str) -> Self {
        let mut anchors = vec![(0, 0)];
        if original == mended {
            return Self { original, anchors };
        }
        let mut letters = original.char_indices();
        let mut drift = 0;
        for (offset, wanted) in mended.char_indices() {
            let became_wanted = |&(at, letter): &(usize, char)| match letter {
                '\u{2028}' | '\u{2029}' => wanted == '\n' || wanted == letter,
                '\r' => {
                    let rest = &original[at..];
                    wanted == '\n' && !rest.starts_with("\r\r\n") && !rest.starts_with("\r\n")
                }
                _ => letter.eq_ignore_ascii_case(&wanted) || plain(letter) == Some(wanted),
            };
            let Some((at, letter)) = letters.find(became_wanted) else {
                break;
            };
            if at - offset != drift {
                drift = at - offset;
                anchors.push((offset, at));
            }
            if letter.len_utf8() != wanted.len_utf8() {
                anchors.push((offset + wanted.len_utf8(), at + letter.len_utf8()));
                drift += letter.len_utf8() - wanted.len_utf8();
            }
        }
        Self { original, anchors }
    }

    /// What was dropped on either side of the span is left out of it.
    pub fn original(&self, span: Range<usize>) -> Range<usize> {
        let from_anchor =
            |index: usize, offset: usize| self.anchors[index].1 + offset - self.anchors[index].0;
        let passed = self
            .anchors
            .partition_point(|&(mended, _)| mended <= span.start);
        let start = from_anchor(passed - 1, span.start);
        if span.is_empty() {
            return start..start;
        }
        let passed = self
            .anchors
            .partition_point(|&(mended, _)| mended < span.end);
        let end = from_anchor(passed - 1, span.end);
        start..self.original.ceil_char_boundary(end)
    }
}

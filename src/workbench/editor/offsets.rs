//! Turns the scenario reader's spans into the offsets of a browser's text.

use crate::workbench::alignment::Alignment;
use serde::Serialize;
use std::ops::Range;

/// In UTF-16 units.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
pub struct Stretch {
    pub from: usize,
    pub to: usize,
}

pub struct Offsets<'a> {
    alignment: Alignment<'a>,
    /// After each character outside ASCII: its end in bytes, and how many more bytes than UTF-16
    /// units the text has up to there.
    surplus: Vec<(usize, usize)>,
}

impl<'a> Offsets<'a> {
    /// `mended` is the text that the spans are of.
    pub fn new(typed: &'a str, mended: &str) -> Self {
        let mut surplus = Vec::new();
        let mut extra = 0;
        for (at, letter) in typed
            .char_indices()
            .filter(|(_, letter)| !letter.is_ascii())
        {
            extra += letter.len_utf8() - letter.len_utf16();
            surplus.push((at + letter.len_utf8(), extra));
        }
        Self {
            alignment: Alignment::new(typed, mended),
            surplus,
        }
    }

    pub fn stretch(&self, span: Range<usize>) -> Stretch {
        let units = |offset: usize| {
            let passed = self.surplus.partition_point(|&(end, _)| end <= offset);
            offset - passed.checked_sub(1).map_or(0, |last| self.surplus[last].1)
        };
        let span = self.alignment.original(span);
        Stretch {
            from: units(span.start),
            to: units(span.end),
        }
    }
}

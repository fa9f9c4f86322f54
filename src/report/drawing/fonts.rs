//! Chooses a font for each character, and measures and shapes lines of text.
//!
//! Noto Sans is built in. The host is asked only for a character that it lacks.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use rustybuzz::Direction;
use unicode_bidi::{Level, ParagraphBidiInfo};
use unicode_width::UnicodeWidthChar;

use super::typeface::{Line, Typeface};
use crate::host::{Font, Host};

pub struct Fonts<'a> {
    host: &'a dyn Host,
    regular: Arc<Typeface>,
    bold: Arc<Typeface>,
    fallbacks: Mutex<Fallbacks>,
    #[cfg(feature = "png")]
    pub(super) glyph_cache: super::raster::GlyphCache,
}

/// What the host has answered so far.
#[derive(Default)]
struct Fallbacks {
    /// `None` for a character that no font has.
    by_character: BTreeMap<char, Option<Arc<Typeface>>>,
    /// Each font once, however many characters it was given for.
    faces: Vec<(Font, Arc<Typeface>)>,
}

/// Characters in reading order that one face can shape together.
struct Run {
    /// `None` if no font has them.
    face: Option<Arc<Typeface>>,
    text: String,
}

impl<'a> Fonts<'a> {
    pub fn new(host: &'a dyn Host) -> Self {
        let built_in = |bytes| Typeface::new(&Font::new(bytes, 0)).expect("Noto Sans is a font");
        Self {
            host,
            regular: built_in(notosans::REGULAR_TTF),
            bold: built_in(notosans::BOLD_TTF),
            fallbacks: Mutex::default(),
            #[cfg(feature = "png")]
            glyph_cache: Default::default(),
        }
    }

    /// As on a machine that has no fonts.
    #[cfg(test)]
    pub fn built_in_only() -> Self {
        Self::new(&())
    }

    /// The width of a text at size 1. In Noto Sans it leaves out kerning, which only narrows a
    /// text a little. Other fonts are shaped, since their scripts may join letters.
    pub fn width(&self, text: &str, bold: bool) -> f64 {
        let face = self.built_in(bold);
        let advances = text.chars().map(|character| face.advance(character));
        let unshaped: Option<f64> = advances.sum();
        unshaped.unwrap_or_else(|| self.shape(&super::one_line(text), bold).width)
    }

    /// The characters met so far that no font has.
    pub fn missing(&self) -> Vec<char> {
        self.fallbacks()
            .by_character
            .iter()
            .filter(|(_, face)| face.is_none())
            .map(|(&character, _)| character)
            .collect()
    }

    /// Sets a text as a browser sets it in an SVG file: the line runs from left to right, and
    /// the Arabic or Hebrew within it from right to left.
    pub(super) fn shape(&self, text: &str, bold: bool) -> Line {
        let mut line = Line::default();
        if text.is_empty() {
            return line;
        }
        let paragraph = ParagraphBidiInfo::new(text, Some(Level::ltr()));
        let (levels, spans) = paragraph.visual_runs(0..text.len());
        for span in spans {
            let is_right_to_left = levels[span.start].is_rtl();
            let mut runs = self.runs(&text[span], bold);
            let direction = if is_right_to_left {
                runs.reverse();
                Direction::RightToLeft
            } else {
                Direction::LeftToRight
            };
            for run in runs {
                if let Some(face) = run.face {
                    face.shape(&run.text, direction, &mut line);
                } else {
                    for room in run.text.chars().filter_map(room_for_missing) {
                        self.built_in(bold).add_box(room, &mut line);
                    }
                }
            }
        }
        line
    }

    /// Splits a text wherever the face must change.
    fn runs(&self, text: &str, bold: bool) -> Vec<Run> {
        let mut runs: Vec<Run> = Vec::new();
        for character in text.chars() {
            let previous = runs.last().and_then(|run| run.face.as_ref());
            let face = self.face_for(character, previous, bold);
            let is_same =
                |run: &Run| run.face.as_ref().map(Arc::as_ptr) == face.as_ref().map(Arc::as_ptr);
            match runs.last_mut() {
                Some(run) if is_same(run) => run.text.push(character),
                _ => runs.push(Run {
                    face,
                    text: character.into(),
                }),
            }
        }
        runs
    }

    /// Letters join, and accents find their letters, only within a face. So an accent, a joiner
    /// or a letter that Noto Sans lacks stays in the previous character's face if it can.
    fn face_for(
        &self,
        character: char,
        previous: Option<&Arc<Typeface>>,
        bold: bool,
    ) -> Option<Arc<Typeface>> {
        let built_in = Some(self.built_in(bold));
        let preferred = if character.width() == Some(0) {
            [previous, built_in]
        } else {
            [built_in, previous]
        };
        let mut preferred = preferred.into_iter().flatten();
        let face = preferred.find(|face| face.has(character)).cloned();
        face.or_else(|| self.fallback(character))
    }

    fn built_in(&self, bold: bool) -> &Arc<Typeface> {
        if bold { &self.bold } else { &self.regular }
    }

    fn fallback(&self, character: char) -> Option<Arc<Typeface>> {
        if let Some(face) = self.fallbacks().by_character.get(&character) {
            return face.clone();
        }
        // No lock is held here, as the host may be slow or may wait for another thread.
        let font = self.host.font_with(character);
        let mut fallbacks = self.fallbacks();
        let face = font.and_then(|font| fallbacks.face_of(font));
        let face = face.filter(|face| face.has(character));
        let entry = fallbacks.by_character.entry(character);
        entry.or_insert(face).clone()
    }

    fn fallbacks(&self) -> MutexGuard<'_, Fallbacks> {
        self.fallbacks
            .lock()
            .unwrap_or_else(PoisonError::into_inner)
    }
}

impl Fallbacks {
    /// `None` if the host's bytes are not a font.
    fn face_of(&mut self, font: Font) -> Option<Arc<Typeface>> {
        // A host usually shares one copy, which saves comparing megabytes.
        let is_same = |known: &Font| {
            known.index == font.index
                && (Arc::ptr_eq(&known.bytes, &font.bytes) || known.bytes == font.bytes)
        };
        if let Some((_, face)) = self.faces.iter().find(|(known, _)| is_same(known)) {
            return Some(face.clone());
        }
        let face = Typeface::new(&font)?;
        self.faces.push((font, face.clone()));
        Some(face)
    }
}

/// The ems to leave for a character that no font has. A browser may still find one when it shows
/// the SVG file, so this is enough for an ideograph or an emoji. `None` for a combining mark.
fn room_for_missing(character: char) -> Option<f64> {
    match character.width()? {
        0 => None,
        1 => Some(1.0),
        _ => Some(1.3),
    }
}

//! Text in, its width and its font out. Noto Sans is built in; the system's fonts are read only for a character that it lacks.

use std::collections::{BTreeMap, HashMap};
use std::sync::{Mutex, OnceLock, PoisonError};

use resvg::usvg::{self, FontData, FontKey, fontdb};
use skrifa::charmap::Charmap;
use skrifa::instance::{LocationRef, Size};
use skrifa::metrics::GlyphMetrics;
use skrifa::{FontRef, MetadataProvider};

use super::stamps::Stamps;

/// Regular, then bold. Their places here are their keys, and the system's fonts follow.
const BUILT_IN: [&[u8]; 2] = [notosans::REGULAR_TTF, notosans::BOLD_TTF];

pub struct Fonts {
    pub(super) stamps: Stamps,
    built_in: Vec<(Charmap<'static>, GlyphMetrics<'static>)>,
    system: OnceLock<SystemFonts>,
    /// The font found for each character that Noto Sans lacks.
    stand_ins: Mutex<BTreeMap<char, Option<FontKey>>>,
    /// The widths of texts that have such a character, by text and boldness.
    shaped: Mutex<HashMap<(String, bool), f64>>,
}

#[derive(Default)]
struct SystemFonts {
    database: fontdb::Database,
    /// Best first, each with its bytes once a chart has used it.
    faces: Vec<(fontdb::ID, OnceLock<Option<FontData>>)>,
}

impl SystemFonts {
    fn load() -> Self {
        let mut database = fontdb::Database::new();
        database.load_system_fonts();
        let mut faces: Vec<_> = database.faces().collect();
        // Folders list their files in any order, and the choice must repeat.
        faces.sort_by_key(|face| {
            let name = &face.post_script_name;
            let is_upright = face.style == fontdb::Style::Normal;
            (
                !is_upright,
                face.weight.0.abs_diff(400),
                face.monospaced,
                !name.contains("Sans"),
                name.len(),
                name,
            )
        });
        let faces = faces
            .iter()
            .map(|face| (face.id, OnceLock::new()))
            .collect();
        Self { database, faces }
    }

    fn first_with(&self, character: char) -> Option<usize> {
        let outlines = |bytes: &[u8], index| {
            let font = FontRef::from_index(bytes, index).ok()?;
            let glyph = font.charmap().map(character)?;
            // A colour font may list a character and have no plain outline for it.
            font.outline_glyphs().get(glyph)?;
            font.glyph_metrics(Size::unscaled(), LocationRef::default())
                .bounds(glyph)
                .filter(|ink| ink.x_max > ink.x_min)
                .map(|_| ())
        };
        self.faces.iter().position(|(id, _)| {
            self.database
                .with_face_data(*id, outlines)
                .flatten()
                .is_some()
        })
    }
}

impl Fonts {
    pub fn new() -> Self {
        let measured = |font: FontRef<'static>| {
            (
                font.charmap(),
                font.glyph_metrics(Size::new(1000.0), LocationRef::default()),
            )
        };
        let built_in = BUILT_IN
            .map(|bytes| measured(FontRef::new(bytes).expect("Noto Sans is a font")))
            .into();
        Self {
            stamps: Stamps::default(),
            built_in,
            system: OnceLock::new(),
            stand_ins: Mutex::default(),
            shaped: Mutex::default(),
        }
    }

    /// As on a machine that has no fonts.
    #[cfg(test)]
    pub fn built_in_only() -> Self {
        Self {
            system: SystemFonts::default().into(),
            ..Self::new()
        }
    }

    #[cfg(test)]
    pub fn has_read_the_system(&self) -> bool {
        self.system.get().is_some()
    }

    /// The width of a text at size 1. Kerning, which only narrows it a little, is left out.
    pub fn width(&self, text: &str, bold: bool) -> f64 {
        let (characters, metrics) = &self.built_in[usize::from(bold)];
        let advances = text
            .chars()
            .map(|character| metrics.advance_width(characters.map(character)?));
        match advances.sum::<Option<f32>>() {
            Some(width) => f64::from(width) / 1000.0,
            None => self.shaped_width(text, bold),
        }
    }

    /// A stand-in font may take over a whole text, so only the renderer knows its width.
    fn shaped_width(&self, text: &str, bold: bool) -> f64 {
        let key = (text.to_owned(), bold);
        if let Some(&width) = self
            .shaped
            .lock()
            .unwrap_or_else(PoisonError::into_inner)
            .get(&key)
        {
            return width;
        }
        // The renderer gives up at the first character that it can't find, and the warning should name them all.
        for character in text
            .chars()
            .filter(|&character| self.built_in[0].0.map(character).is_none())
        {
            self.stand_in(character);
        }
        let svg = maud::html! {
            svg xmlns="http://www.w3.org/2000/svg" width="1" height="1" {
                text font-size="100" font-weight=(if bold { "bold" } else { "normal" }) { (text) }
            }
        };
        let extent = self
            .read(&svg.0)
            .ok()
            .and_then(|tree| tree.root().bounding_box());
        let width = extent.map_or(0.0, |extent| f64::from(extent.right()) / 100.0);
        self.shaped
            .lock()
            .unwrap_or_else(PoisonError::into_inner)
            .insert(key, width);
        width
    }

    fn stand_in(&self, character: char) -> Option<FontKey> {
        *self
            .stand_ins
            .lock()
            .unwrap_or_else(PoisonError::into_inner)
            .entry(character)
            .or_insert_with(|| {
                let place = self
                    .system
                    .get_or_init(SystemFonts::load)
                    .first_with(character)?;
                Some(FontKey((BUILT_IN.len() + place) as u64))
            })
    }

    /// An SVG file with its text set in these fonts.
    pub fn read(&self, svg: &str) -> Result<usvg::Tree, usvg::Error> {
        usvg::Tree::from_str(
            svg,
            &usvg::Options::default(),
            &usvg::Resolvers {
                font: self,
                ..Default::default()
            },
        )
    }

    /// The characters asked for so far that no font has.
    pub fn missing(&self) -> Vec<char> {
        let stand_ins = self
            .stand_ins
            .lock()
            .unwrap_or_else(PoisonError::into_inner);
        stand_ins
            .iter()
            .filter(|(_, font)| font.is_none())
            .map(|(&character, _)| character)
            .collect()
    }
}

impl usvg::FontResolver for Fonts {
    fn select_font(&self, font: &usvg::Font) -> Option<FontKey> {
        Some(FontKey(u64::from(font.weight() >= 600)))
    }

    fn select_fallback(&self, character: char, _: &usvg::Font, _: &[FontKey]) -> Option<FontKey> {
        self.stand_in(character)
    }

    fn load(&self, FontKey(key): FontKey) -> Option<FontData> {
        if let Some(&bytes) = BUILT_IN.get(key as usize) {
            return Some(FontData::new(bytes, 0));
        }
        let system = self.system.get()?;
        let (id, data) = system.faces.get(key as usize - BUILT_IN.len())?;
        data.get_or_init(|| {
            system
                .database
                .with_face_data(*id, |bytes, index| FontData::new(bytes.to_vec(), index))
        })
        .clone()
    }
}

//! Finds a font on this computer for a character that the built-in font lacks.

use std::collections::BTreeMap;
use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use crate::host::Font;
use crate::report::drawing::is_last_resort;

/// Reads nothing until it is first asked.
#[derive(Default)]
pub struct SystemFonts {
    /// Best first.
    faces: OnceLock<Vec<Face>>,
    /// The files that have been given out. Any other is let go once it has been searched.
    kept: Mutex<BTreeMap<PathBuf, Arc<[u8]>>>,
}

struct Face {
    path: PathBuf,
    index: u32,
}

impl SystemFonts {
    /// The plainest font that can draw a character. `None` if none can.
    pub fn font_with(&self, character: char) -> Option<Font> {
        let faces = self.faces.get_or_init(installed_faces);
        let mut kept = self.kept.lock().unwrap_or_else(PoisonError::into_inner);
        for Face { path, index } in faces {
            let Some(bytes) = kept.get(path).cloned().or_else(|| read(path)) else {
                continue;
            };
            let font = Font::new(bytes, *index);
            if can_draw(&font, character) {
                kept.insert(path.clone(), font.bytes.clone());
                return Some(font);
            }
        }
        None
    }
}

fn installed_faces() -> Vec<Face> {
    let mut database = fontdb::Database::new();
    database.load_system_fonts();
    let mut faces = Vec::new();
    for face in database.faces() {
        if let fontdb::Source::File(path) = &face.source {
            // Folders list their files in any order, and the choice must repeat.
            let name = &face.post_script_name;
            let rank = (
                face.style != fontdb::Style::Normal,
                face.weight.0.abs_diff(400),
                face.monospaced,
                !name.contains("Sans"),
                name.len(),
                name,
            );
            faces.push((rank, path, face.index));
        }
    }
    faces.sort_unstable();
    let face = |(_, path, index): (_, &PathBuf, u32)| Face {
        path: path.clone(),
        index,
    };
    faces.into_iter().map(face).collect()
}

/// Reads a file straight into shared memory, as a font may be tens of megabytes.
fn read(path: &Path) -> Option<Arc<[u8]>> {
    let mut file = File::open(path).ok()?;
    let length = usize::try_from(file.metadata().ok()?.len()).ok()?;
    let mut bytes: Arc<[u8]> = std::iter::repeat_n(0, length).collect();
    file.read_exact(Arc::get_mut(&mut bytes)?).ok()?;
    Some(bytes)
}

/// A colour font may list a character and have no plain outline for it.
fn can_draw(font: &Font, character: char) -> bool {
    let face = rustybuzz::ttf_parser::Face::parse(&font.bytes, font.index).ok();
    let face = face.filter(|face| !is_last_resort(face));
    let ink = face.and_then(|face| face.glyph_bounding_box(face.glyph_index(character)?));
    ink.is_some_and(|ink| ink.x_max > ink.x_min)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A computer that has only these files, best first.
    fn computer(folder: &Path, files: &[&[u8]]) -> SystemFonts {
        let mut faces = Vec::new();
        for (number, bytes) in files.iter().enumerate() {
            let path = folder.join(format!("{number}.ttf"));
            std::fs::write(&path, bytes).unwrap();
            faces.push(Face { path, index: 0 });
        }
        SystemFonts {
            faces: faces.into(),
            ..SystemFonts::default()
        }
    }

    #[test]
    fn the_first_font_that_can_draw_a_character_is_read_once() {
        let folder = tempfile::tempdir().unwrap();
        let files = [b"no font", notosans::BOLD_TTF, notosans::REGULAR_TTF];
        let fonts = computer(folder.path(), &files);
        let first = fonts.font_with('a').unwrap();
        assert!(*first.bytes == *notosans::BOLD_TTF);
        let second = fonts.font_with('Ж').unwrap();
        assert!(Arc::ptr_eq(&first.bytes, &second.bytes));
        assert!(fonts.font_with('左').is_none());
        assert!(fonts.font_with(' ').is_none(), "a space has no ink");
    }

    #[test]
    fn a_font_of_last_resort_is_passed_over() {
        let folder = tempfile::tempdir().unwrap();
        let [flagged, all_alike] = crate::report::drawing::tests::last_resorts();
        let fonts = computer(folder.path(), &[&flagged, &all_alike, notosans::BOLD_TTF]);
        assert!(*fonts.font_with('Ж').unwrap().bytes == *notosans::BOLD_TTF);
        assert!(fonts.font_with('⚔').is_none());
    }
}

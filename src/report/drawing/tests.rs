//! Tests of fonts and of SVG output, and what the tests of pixels and of layout share.

use std::sync::Mutex;

use rustybuzz::ttf_parser::GlyphId;

use super::{Area, Canvas, Colours, Fonts, svg};
use crate::host::{Font, Host};
use crate::report::Theme;

/// Each text of a canvas's SVG file, and the box round its ink in points. The text is shaped as
/// a browser would shape it, which the layout does not do.
pub fn labels(canvas: &Canvas, fonts: &Fonts) -> Vec<(String, Area)> {
    let file = svg(canvas, "");
    let document = roxmltree::Document::parse(&file).unwrap();
    let zoom = f64::from(canvas.pixels.0) / canvas.area.width();
    let mut labels = Vec::new();
    for node in document.descendants() {
        if !node.has_tag_name("text") {
            continue;
        }
        let number = |name| -> f64 {
            let value = node.attribute(name).unwrap();
            value.trim_end_matches("em").parse().unwrap()
        };
        let (text, em) = (node.text().unwrap().trim(), number("font-size") / zoom);
        let (x, y) = (number("x") / zoom, number("y") / zoom);
        let line = fonts.shape(text, node.attribute("font-weight") == Some("bold"));
        let start = match node.attribute("text-anchor").unwrap() {
            "start" => x,
            "middle" => x - line.width * em / 2.0,
            _ => x - line.width * em,
        };
        let baseline = y + number("dy") * em;
        let mut ink = Area {
            left: f64::MAX,
            top: f64::MAX,
            right: f64::MIN,
            bottom: f64::MIN,
        };
        for glyph in &line.glyphs {
            let Some(bounds) = glyph.face.font().glyph_bounding_box(glyph.id) else {
                continue;
            };
            let left = start + (glyph.x + glyph.face.ems(bounds.x_min)) * em;
            let top = baseline - (glyph.y + glyph.face.ems(bounds.y_max)) * em;
            ink = Area {
                left: ink.left.min(left),
                top: ink.top.min(top),
                right: ink.right.max(left + glyph.face.ems(bounds.width()) * em),
                bottom: ink.bottom.max(top + glyph.face.ems(bounds.height()) * em),
            };
        }
        labels.push((text.to_owned(), ink));
    }
    labels
}

/// A host with one font, which it gives for any character. It remembers what it was asked.
pub(super) struct OneFont {
    font: Font,
    asked: Mutex<String>,
}

impl OneFont {
    fn new(bytes: Vec<u8>) -> Self {
        Self {
            font: Font::new(bytes, 0),
            asked: Mutex::default(),
        }
    }

    /// Noto Sans with another character map, so that foreign letters look like Latin ones.
    pub fn disguised() -> Self {
        // In the order of their code points.
        let disguises = [
            ('\u{5D0}', 'A'),
            ('\u{5D1}', 'B'),
            ('\u{628}', 'o'),
            ('左', 'H'),
        ];
        // One subtable, for Windows and all of Unicode, in format 12.
        let count = disguises.len() as u32;
        let mut map = vec![1, 3 << 16 | 10, 12, 12 << 16, 16 + 12 * count, 0, count];
        for (character, look) in disguises {
            let code = u32::from(character);
            map.extend([code, code, glyph_of(look).0.into()]);
        }
        let mut bytes = notosans::REGULAR_TTF.to_vec();
        let map = map.into_iter().flat_map(u32::to_be_bytes).collect();
        replace_table(&mut bytes, b"cmap", map);
        replace_table(&mut bytes, b"GSUB", joined_forms());
        Self::new(bytes)
    }
}

/// Stand-ins for the font of last resort on macOS: one that is known by the flag in its header,
/// and one by giving every character the same glyph.
pub fn last_resorts() -> [Vec<u8>; 2] {
    let with_one_glyph_from = |first: char| {
        // One subtable, for Windows and all of Unicode, in format 13.
        let range = [first.into(), char::MAX.into(), glyph_of('#').0.into()];
        let map = [1, 3 << 16 | 10, 12, 13 << 16, 28, 0, 1]
            .into_iter()
            .chain(range);
        let mut bytes = notosans::REGULAR_TTF.to_vec();
        replace_table(
            &mut bytes,
            b"cmap",
            map.flat_map(u32::to_be_bytes).collect(),
        );
        bytes
    };
    let mut flagged = with_one_glyph_from('\u{100}');
    let record = flagged.windows(4).position(|tag| tag == b"head").unwrap();
    let header = u32::from_be_bytes(flagged[record + 8..record + 12].try_into().unwrap());
    flagged[header as usize + 16] |= 0x40;
    [flagged, with_one_glyph_from('\0')]
}

/// Points a font's directory at a new table, which goes at the end.
fn replace_table(font: &mut Vec<u8>, name: &[u8], table: Vec<u8>) {
    let record = font.windows(4).position(|tag| tag == name).unwrap();
    let extent = [font.len() as u32, table.len() as u32].map(u32::to_be_bytes);
    font[record + 8..record + 16].copy_from_slice(&extent.concat());
    font.extend(table);
}

/// A GSUB table by which an Arabic `o` is `z` at the end of a word, `a` at its start and `m` within.
fn joined_forms() -> Vec<u8> {
    let words =
        |words: &[u16]| -> Vec<u8> { words.iter().flat_map(|word| word.to_be_bytes()).collect() };
    let header = words(&[1, 0, 10, 34, 72]);
    let scripts = [
        words(&[1]),
        b"arab".into(),
        words(&[8, 4, 0, 0, 0xFFFF, 3, 0, 1, 2]),
    ];
    let mut features = words(&[3]);
    for (tag, offset) in [(b"fina", 20), (b"init", 26), (b"medi", 32)] {
        features.extend([tag.to_vec(), words(&[offset])].concat());
    }
    features.extend(words(&[0, 1, 0, 0, 1, 1, 0, 1, 2]));
    let mut lookups = words(&[3, 8, 30, 52]);
    for form in ['z', 'a', 'm'] {
        let (from, to) = (glyph_of('o').0, glyph_of(form).0);
        lookups.extend(words(&[1, 0, 1, 8, 2, 8, 1, to, 1, 1, from]));
    }
    [header, scripts.concat(), features, lookups].concat()
}

impl Host for OneFont {
    fn font_with(&self, character: char) -> Option<Font> {
        self.asked.lock().unwrap().push(character);
        Some(self.font.clone())
    }
}

fn glyph_of(character: char) -> GlyphId {
    let font = rustybuzz::Face::from_slice(notosans::REGULAR_TTF, 0).unwrap();
    font.glyph_index(character).unwrap()
}

/// Asserts that a text's glyphs, from left to right, look like these Latin letters.
fn assert_looks_like(text: &str, look: &str) {
    let line = Fonts::new(&OneFont::disguised()).shape(text, false);
    let glyphs: Vec<_> = line.glyphs.iter().map(|glyph| glyph.id).collect();
    assert_eq!(glyphs, look.chars().map(glyph_of).collect::<Vec<_>>());
}

#[test]
fn the_host_is_asked_once_and_only_for_a_missing_character() {
    let host = OneFont::disguised();
    let fonts = Fonts::new(&host);
    for bold in [false, true] {
        fonts.width("Élan, φάλαγγα, фланг", bold);
        assert_eq!(*host.asked.lock().unwrap(), "");
    }
    for bold in [false, true] {
        assert_eq!(fonts.width("左", bold), fonts.width("H", false));
        assert_eq!(*host.asked.lock().unwrap(), "左");
    }
    assert_eq!(fonts.missing(), []);
}

#[test]
fn a_character_that_no_font_has_is_named_and_given_room() {
    let mut cut_short = notosans::REGULAR_TTF.to_vec();
    cut_short.truncate(300);
    let [flagged, all_alike] = last_resorts();
    let hosts: [&dyn Host; 6] = [
        &(),
        &OneFont::new(flagged),
        &OneFont::new(all_alike),
        &OneFont::new(b"no font".into()),
        &OneFont::new(cut_short),
        &OneFont::new(notosans::BOLD_TTF.into()),
    ];
    for host in hosts {
        let fonts = Fonts::new(host);
        assert!((2.0..3.0).contains(&fonts.width("左翼", false)));
        assert_eq!(fonts.missing(), ['左', '翼']);
    }
}

#[test]
fn the_fonts_notice_gives_what_the_font_files_say_of_themselves() {
    use rustybuzz::ttf_parser::name_id::{COPYRIGHT_NOTICE, LICENSE};
    let notice = super::one_line(include_str!("../../../LICENSE-FONT"));
    for bytes in [notosans::REGULAR_TTF, notosans::BOLD_TTF] {
        let font = rustybuzz::Face::from_slice(bytes, 0).unwrap();
        for id in [COPYRIGHT_NOTICE, LICENSE] {
            let mut names = font.names().into_iter().filter(|name| name.name_id == id);
            let text = names.find_map(|name| name.to_string()).unwrap();
            assert!(notice.contains(&text), "{text}");
        }
    }
}

#[test]
fn letters_are_kerned() {
    let fonts = Fonts::built_in_only();
    assert!(fonts.shape("AVATAR", false).width < fonts.width("AVATAR", false) - 0.1);
}

#[test]
fn hebrew_runs_from_right_to_left_within_a_line() {
    assert_looks_like("x \u{5D0}\u{5D1} \u{5D0}\u{5D0} 12 y", "x 12 AA BA y");
}

#[test]
fn arabic_letters_join() {
    assert_looks_like("\u{628}\u{628}\u{628} \u{628}", "o zma");
}

#[test]
fn an_svg_file_has_a_role_and_a_title_and_keeps_text_as_text() {
    let fonts = Fonts::built_in_only();
    let mut canvas = Canvas::new((1200, 800), Colours::of(Theme::Light), &fonts);
    canvas.text((50.0, 50.0), "<b> & \u{0}左", canvas.pen(14.0));
    let file = svg(&canvas, "</title>\n\u{FFFF}odds");
    let document = roxmltree::Document::parse(&file).unwrap();
    let root = document.root_element();
    assert_eq!(root.attribute("role"), Some("img"));
    assert_eq!(root.attribute("viewBox"), Some("0 0 1200 800"));
    let title = root.first_element_child().unwrap();
    assert!(title.has_tag_name("title"));
    assert_eq!(title.text(), Some("</title> odds"));
    assert!(matches!(&labels(&canvas, &fonts)[..], [(text, _)] if text == "<b> & 左"));
}

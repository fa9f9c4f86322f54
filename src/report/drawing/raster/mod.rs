//! Writes a canvas as a PNG file.
//!
//! No step uses a system library or one processor's approximations, so that every machine, and
//! WebAssembly, writes the same bytes.

mod backend;
mod glyph_cache;
mod palette;
#[cfg(test)]
mod tests;

use std::error::Error;

pub(super) use glyph_cache::GlyphCache;
use tiny_skia::Pixmap;

use super::{Canvas, Fonts, picture};
use backend::RasterBackend;

/// The file has a palette, which makes it smaller and quicker to pack.
pub fn png(canvas: &Canvas, fonts: &Fonts) -> Result<Vec<u8>, Box<dyn Error + Send + Sync>> {
    let (width, height) = canvas.pixels;
    let pixmap = Pixmap::new(width, height).ok_or("the picture is too large")?;
    let mut backend = RasterBackend { pixmap, fonts };
    picture::draw(canvas, &mut backend)?;
    let (palette, pixels) = palette::with_palette(backend.pixmap.data().as_chunks().0);

    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, width, height);
    encoder.set_color(png::ColorType::Indexed);
    encoder.set_palette(palette.concat());
    encoder.set_deflate_compression(png::DeflateCompression::Level(2));
    encoder.set_filter(png::Filter::NoFilter);
    let mut writer = encoder.write_header()?;
    writer.write_image_data(&pixels)?;
    writer.finish()?;
    Ok(file)
}

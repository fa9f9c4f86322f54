//! A canvas in, an SVG file out; and that in, a PNG file out.

use std::error::Error;

use plotters::backend::{DrawingBackend, SVGBackend};
use plotters::style::text_anchor::{HPos, Pos, VPos};
use plotters::style::{Color, FontDesc, FontFamily, FontStyle, RGBColor};
use resvg::tiny_skia::{Pixmap, Transform};
use rustc_hash::FxHashMap;

use super::canvas::Mark;
use super::{Align, Canvas, Colour, Fonts, Point, one_line};

type Failure = Box<dyn Error + Send + Sync>;

/// For readers of the SVG file. The later ones are no wider than the first.
const FONT_FAMILY: &str = "Noto Sans, Open Sans, Segoe UI, Helvetica, Arial, sans-serif";

/// plotters divides every font size by this.
const PLOTTERS_SHRINKS_BY: f64 = 1.24;

/// plotters hangs text from a line this far above the baseline, and the canvas from one 0.36 above it.
const TOP_TO_MIDDLE: f64 = 0.76 - 0.36;

pub fn svg(canvas: &Canvas, description: &str) -> Result<String, Failure> {
    let zoom = f64::from(canvas.pixels.0) / canvas.area.width();
    let pixel = |(x, y): Point| ((x * zoom).round() as i32, (y * zoom).round() as i32);
    let pixels = |points: f64| (points * zoom).round().max(1.0) as u32;
    let paint = |colour: Colour| {
        let [red, green, blue] = colour.channels();
        RGBColor(red, green, blue)
    };
    let mut svg = String::new();
    let mut backend = SVGBackend::with_string(&mut svg, canvas.pixels);
    for mark in [&Mark::Block(canvas.area, canvas.colours.paper)]
        .into_iter()
        .chain(&canvas.marks)
    {
        match mark {
            Mark::Block(area, colour) => {
                let (from, to) = (
                    pixel((area.left, area.top)),
                    pixel((area.right, area.bottom)),
                );
                backend.draw_rect(
                    from,
                    (to.0.max(from.0 + 1), to.1.max(from.1 + 1)),
                    &paint(*colour).filled(),
                    true,
                )?;
            }
            Mark::Line(points, thickness, colour) => {
                backend.draw_path(
                    points.iter().copied().map(pixel),
                    &paint(*colour).stroke_width(pixels(*thickness)),
                )?;
            }
            Mark::Shape(corners, colour) => {
                backend.fill_polygon(
                    corners.iter().copied().map(pixel),
                    &paint(*colour).mix(0.2).filled(),
                )?;
            }
            Mark::Dot(at, radius, colour) => {
                backend.draw_circle(pixel(*at), pixels(*radius), &paint(*colour).filled(), true)?
            }
            Mark::Text((x, y), text, pen) => {
                let weight = if pen.bold {
                    FontStyle::Bold
                } else {
                    FontStyle::Normal
                };
                let size = (pen.size * zoom * 4.0).floor() / 4.0 * PLOTTERS_SHRINKS_BY;
                let anchor = match pen.align {
                    Align::Left => HPos::Left,
                    Align::Centre => HPos::Center,
                    Align::Right => HPos::Right,
                };
                let style = FontDesc::new(FontFamily::Name(FONT_FAMILY), size, weight)
                    .color(&paint(pen.colour));
                backend.draw_text(
                    text,
                    &style.pos(Pos::new(anchor, VPos::Top)),
                    pixel((*x, y - TOP_TO_MIDDLE * pen.size)),
                )?;
            }
        }
    }
    backend.present()?;
    drop(backend);
    let title = maud::html! { title { (one_line(description)) } };
    Ok(svg.replacen(
        '>',
        &format!(" role=\"img\" stroke-linejoin=\"round\">\n{}", title.0),
        1,
    ))
}

/// The picture has a palette, which makes its file smaller and quicker to pack.
pub fn png(svg: &str, (width, height): (u32, u32), fonts: &Fonts) -> Result<Vec<u8>, Failure> {
    let mut picture = Pixmap::new(width, height).ok_or("the picture is too large")?;
    // The renderer sets hidden text, but leaves the painting of it to the stamps.
    let tree = fonts.read(&svg.replace("<text ", "<text visibility=\"hidden\" "))?;
    resvg::render(&tree, Transform::identity(), &mut picture.as_mut());
    fonts.stamps.print(&tree, fonts, &mut picture);
    let (palette, pixels) = with_palette(picture.data().as_chunks().0);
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

/// The stretches of one colour. Most are long, so they are compared a block at a time.
fn runs_of(mut pixels: &[[u8; 4]]) -> impl Iterator<Item = &[[u8; 4]]> {
    const BLOCK: usize = 8;
    std::iter::from_fn(move || {
        let first = *pixels.first()?;
        let in_blocks = BLOCK
            * pixels
                .as_chunks()
                .0
                .iter()
                .take_while(|&&block| block == [first; BLOCK])
                .count();
        pixels.split_off(
            ..in_blocks
                + pixels[in_blocks..]
                    .iter()
                    .take_while(|&&pixel| pixel == first)
                    .count(),
        )
    })
}

/// At most 256 colours, and each pixel's place among them. Only rare shades, at the edges of letters, are merged.
fn with_palette(pixels: &[[u8; 4]]) -> (Vec<[u8; 3]>, Vec<u8>) {
    let mut places = FxHashMap::default();
    let mut shades: Vec<([u8; 3], usize)> = Vec::new();
    let mut runs = Vec::new();
    for run in runs_of(pixels) {
        let [red, green, blue, _] = run[0];
        let place = *places.entry(u32::from_le_bytes(run[0])).or_insert_with(|| {
            shades.push(([red, green, blue], 0));
            shades.len() - 1
        });
        shades[place].1 += run.len();
        runs.push((place as u32, run.len() as u32));
    }

    let distance = |a: [u8; 3], b: [u8; 3]| {
        (0..3)
            .map(|channel| u32::from(a[channel].abs_diff(b[channel])).pow(2))
            .sum::<u32>()
    };
    let mut commonest = shades.clone();
    commonest.sort_by_key(|&(_, count)| std::cmp::Reverse(count));
    let mut palette = Vec::new();
    for least_distance in (0..).map(|step| 12 * step * step) {
        palette.clear();
        for (rank, &(shade, _)) in commonest.iter().enumerate() {
            if palette.len() <= 256
                && (rank < 32
                    || palette
                        .iter()
                        .all(|&kept| distance(kept, shade) > least_distance))
            {
                palette.push(shade);
            }
        }
        if palette.len() <= 256 {
            break;
        }
    }

    let nearest = |shade| {
        (0..palette.len())
            .min_by_key(|&place| distance(palette[place], shade))
            .unwrap_or(0) as u8
    };
    let in_palette: Vec<u8> = shades.iter().map(|&(shade, _)| nearest(shade)).collect();
    let mut indexed = Vec::with_capacity(pixels.len());
    for (place, length) in runs {
        indexed.resize(indexed.len() + length as usize, in_palette[place as usize]);
    }
    (palette, indexed)
}

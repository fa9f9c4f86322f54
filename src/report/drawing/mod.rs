//! The canvas that charts are drawn on, and its SVG and PNG output. Knows nothing of games.
//!
//! Everything is laid out in points. A picture is at least 600 by 400 of them whatever its size in
//! pixels, so its text keeps its share of the width and can still be read when a blog shrinks it.

mod canvas;
mod colours;
mod fitting;
mod fonts;
mod geometry;
mod labels;
mod liveries;
mod picture;
#[cfg(feature = "png")]
mod raster;
mod strokes;
#[cfg(test)]
pub mod tests;
mod typeface;

pub use canvas::{Align, Canvas, Pen};
pub use colours::{Colour, Colours, Hue};
pub use fitting::{Name, one_line, shortened};
pub use fonts::Fonts;
pub use geometry::{Area, Point, Scale};
pub use liveries::Livery;
pub use picture::svg;
#[cfg(feature = "png")]
pub use raster::png;
#[cfg(feature = "cli")]
pub use typeface::is_last_resort;

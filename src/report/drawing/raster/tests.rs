//! Tests of the pixels in a PNG file.

use super::png;
use crate::report::Theme;
use crate::report::drawing::tests::{OneFont, labels};
use crate::report::drawing::{Align, Area, Canvas, Colours, Fonts};

const SIZE: (u32, u32) = (1200, 800);

/// Each pixel's red, green and blue, row by row.
fn pixels(canvas: &Canvas, fonts: &Fonts) -> Vec<[u8; 3]> {
    let mut decoder = png::Decoder::new(std::io::Cursor::new(png(canvas, fonts).unwrap()));
    decoder.set_transformations(png::Transformations::EXPAND);
    let mut reader = decoder.read_info().unwrap();
    let mut bytes = vec![0; reader.output_buffer_size().unwrap()];
    let frame = reader.next_frame(&mut bytes).unwrap();
    assert_eq!((frame.width, frame.height), SIZE);
    bytes.as_chunks().0.to_vec()
}

fn titled<'a>(title: &str, theme: Theme, fonts: &'a Fonts) -> Canvas<'a> {
    let mut canvas = Canvas::new(SIZE, Colours::of(theme), fonts);
    canvas.text((20.0, 30.0), title, canvas.pen(22.0).bold());
    canvas
}

#[test]
fn letters_are_drawn_on_a_machine_with_no_fonts() {
    let fonts = Fonts::built_in_only();
    let inked = |title: &str, theme| {
        let ink = Colours::of(theme).ink.channels();
        let pixels = pixels(&titled(title, theme, &fonts), &fonts);
        pixels.iter().filter(|&&pixel| pixel == ink).count()
    };
    assert_eq!(inked("", Theme::Light), 0);
    for title in ["Left wing", "Élan à Żółć", "Φάλαγγα", "Левый фланг"] {
        assert!(inked(title, Theme::Light) > 1000, "{title}");
    }
    assert!(inked("Left wing", Theme::Dark) > 1000);
    assert_eq!(fonts.missing(), []);
    assert!(inked("左", Theme::Light) > 0, "a box stands for it");
}

#[test]
fn a_hosts_font_is_drawn() {
    let host = OneFont::disguised();
    let fonts = Fonts::new(&host);
    let drawn = |text| {
        let mut canvas = Canvas::new(SIZE, Colours::of(Theme::Light), &fonts);
        canvas.text((20.0, 30.0), text, canvas.pen(22.0));
        png(&canvas, &fonts).unwrap()
    };
    assert!(drawn("左") == drawn("H"));
    assert!(drawn("左") != drawn("翼"));
}

#[test]
fn text_is_where_the_svg_file_puts_it() {
    let fonts = Fonts::built_in_only();
    for align in [Align::Left, Align::Centre, Align::Right] {
        let mut canvas = Canvas::new(SIZE, Colours::of(Theme::Light), &fonts);
        canvas.text((300.0, 200.0), "Heavy AV", canvas.pen(17.0).aligned(align));
        let paper = canvas.colours.paper.channels();
        let (mut across, mut down) = ((f64::MAX, f64::MIN), (f64::MAX, f64::MIN));
        for (index, pixel) in (0..).zip(pixels(&canvas, &fonts)) {
            if pixel != paper {
                let (x, y) = (f64::from(index % SIZE.0), f64::from(index / SIZE.0));
                across = (across.0.min(x), across.1.max(x + 1.0));
                down = (down.0.min(y), down.1.max(y + 1.0));
            }
        }
        // A point is two pixels.
        let painted = Area::between(
            (across.0 / 2.0, across.1 / 2.0),
            (down.0 / 2.0, down.1 / 2.0),
        );
        let described = labels(&canvas, &fonts)[0].1;
        assert!(
            painted.grown(0.75).holds(&described) && described.grown(0.75).holds(&painted),
            "{painted:?} is not {described:?}"
        );
    }
}

#[test]
fn blocks_are_sharp_and_lines_and_dots_are_smooth() {
    let fonts = Fonts::built_in_only();
    let colours = Colours::of(Theme::Light);
    // How many pixels are all ink, and how many are between ink and paper.
    let count = |draw: &dyn Fn(&mut Canvas)| {
        let mut canvas = Canvas::new(SIZE, colours, &fonts);
        draw(&mut canvas);
        let mut marked = pixels(&canvas, &fonts);
        marked.retain(|&pixel| pixel != colours.paper.channels());
        let all = marked.len();
        marked.retain(|&pixel| pixel == colours.ink.channels());
        (marked.len(), all - marked.len())
    };
    let square = Area::between((10.2, 20.2), (10.2, 20.2));
    assert_eq!(count(&|canvas| canvas.block(square, colours.ink)), (400, 0));

    let corners = vec![(10.0, 10.0), (20.0, 10.0), (20.0, 20.0), (10.0, 20.0)];
    let see_through = count(&|canvas| canvas.shape(corners.clone(), colours.ink));
    assert_eq!(see_through, (0, 400));

    let slope = vec![(10.0, 10.0), (110.0, 47.0)];
    let (solid, edge) = count(&|canvas| canvas.line(slope.clone(), 2.0, colours.ink));
    assert!(solid > 500 && edge > 200, "{solid} and {edge}");

    let (solid, edge) = count(&|canvas| canvas.dot(0, (50.0, 50.0), 5.0, colours.ink));
    assert!(
        (250..314).contains(&solid) && edge > 30,
        "{solid} and {edge}"
    );
}

#[test]
fn marks_may_leave_the_picture_or_have_no_size() {
    let fonts = Fonts::built_in_only();
    let mut canvas = Canvas::new(SIZE, Colours::of(Theme::Light), &fonts);
    let ink = canvas.colours.ink;
    for at in [(-500.0, -500.0), (5000.0, 100.0), (100.0, 5000.0)] {
        canvas.text(at, "Away", canvas.pen(14.0));
        canvas.dot(0, at, 3.0, ink);
        canvas.block(Area::around(at, 9.0, 9.0), ink);
    }
    for points in [vec![], vec![(9.0, 9.0)], vec![(9.0, 9.0); 3]] {
        canvas.line(points.clone(), 2.0, ink);
        canvas.shape(points, ink);
    }
    let paper = canvas.colours.paper.channels();
    assert!(pixels(&canvas, &fonts).iter().all(|&pixel| pixel == paper));
}

#[test]
fn what_was_drawn_before_changes_no_byte() {
    let drawn = |title, fonts: &Fonts| png(&titled(title, Theme::Light, fonts), fonts).unwrap();
    let host = OneFont::disguised();
    let used = Fonts::new(&host);
    drawn("\u{5D0} wing, Left 左", &used);
    assert!(drawn("Left wing 左", &used) == drawn("Left wing 左", &Fonts::new(&host)));
}

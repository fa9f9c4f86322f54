//! Places the names of a scatter plot's points.

use super::scatter::Spot;
use crate::report::drawing::{Area, Canvas, Point};

const DIRECTIONS: [Point; 8] = [
    (1.0, 0.0),
    (-1.0, 0.0),
    (0.0, -1.0),
    (0.0, 1.0),
    (1.0, -1.0),
    (-1.0, -1.0),
    (1.0, 1.0),
    (-1.0, 1.0),
];

/// How far from its dot a label may stand, nearest first.
const REACHES: [f64; 6] = [9.0, 17.0, 26.0, 36.0, 48.0, 62.0];
/// From this reach on a label may stand in the better corner though its spot does not.
const LAST_RESORT: f64 = REACHES[2];
const ATTEMPTS: usize = 12;

/// Spots in one place share a label. `corner` is the shaded one.
pub fn label_spots<'a>(
    canvas: &mut Canvas,
    spots: impl Iterator<Item = (Point, &'a Spot)>,
    bounds: Area,
    corner: Option<Area>,
) {
    let mut clusters: Vec<(Point, Vec<&Spot>)> = Vec::new();
    for (at, spot) in spots {
        match clusters
            .iter_mut()
            .find(|(other, _)| (other.0 - at.0).abs() + (other.1 - at.1).abs() < 3.0)
        {
            Some((_, together)) => together.push(spot),
            None => clusters.push((at, vec![spot])),
        }
    }
    let size = if clusters.len() > 11 {
        canvas.least_size()
    } else if canvas.is_narrow() {
        12.0
    } else {
        13.5
    };
    let is_crowded = clusters.len() > 14 || canvas.is_narrow();
    let names: Vec<&str> = clusters
        .iter()
        .map(|(_, together)| together[0].name.text.as_str())
        .collect();
    let names = canvas.wrap_names(
        &names,
        canvas.pen(size).bold(),
        if is_crowded { 130.0 } else { 200.0 },
        1,
    );
    let label = |canvas: &mut Canvas, index: usize, reach: f64| {
        let ((at, together), name) = (&clusters[index], names[index].concat());
        let pen = canvas
            .pen(size)
            .bold_if(together[0].is_bold)
            .coloured(canvas.colours.text(together[0].name.hue));
        let text = match together.as_slice() {
            // Several sides of one variant, which the dots' shapes tell apart.
            [first, others @ ..] if others.iter().all(|other| other.name == first.name) => name,
            [_, other] if other.name.text.len() <= 20 => format!("{name}, {}", other.name.text),
            _ => format!("{name} and {} more", together.len() - 1),
        };
        // A spot outside the better corner, or on its edge, should not be named inside it.
        let is_outside = |corner: &Area| !corner.grown(-0.5).holds(&Area::around(*at, 0.0, 0.0));
        let places = match corner.filter(is_outside) {
            Some(corner) if reach < LAST_RESORT => around(corner, bounds).to_vec(),
            _ => vec![bounds],
        };
        // On a narrow chart, a name may fit on two lines where it does not on one.
        let mut shapes = vec![vec![text.clone()]];
        if canvas.is_narrow() {
            let halves = canvas.wrap(&text, pen, 0.7 * canvas.width(&text, pen), 2);
            shapes.extend((halves.join(" ") == text).then_some(halves));
        }
        for lines in &shapes {
            // Two lines go only to the left or right, where it is plain whose they are.
            let count = if lines.len() > 1 { 2 } else { DIRECTIONS.len() };
            for &direction in &DIRECTIONS[..count] {
                let mut places = places.iter();
                if places.any(|&bounds| canvas.label(*at, lines, pen, bounds, &[direction], reach))
                {
                    return true;
                }
            }
        }
        false
    };

    // Labels that find no room choose first in the next attempt. The best attempt is kept.
    let (blank, mut favoured, mut fewest_unnamed) = (canvas.clone(), Vec::new(), usize::MAX);
    for _ in 0..if clusters.len() <= 20 { ATTEMPTS } else { 1 } {
        let mut attempt = blank.clone();
        let mut waiting: Vec<usize> = (0..clusters.len()).collect();
        for &index in &favoured {
            if REACHES
                .iter()
                .any(|&reach| label(&mut attempt, index, reach))
            {
                waiting.retain(|&other| other != index);
            }
        }
        // All the rest try the nearest places before any tries further off.
        for reach in REACHES {
            waiting.retain(|&index| !label(&mut attempt, index, reach));
        }
        if waiting.len() < fewest_unnamed {
            (*canvas, fewest_unnamed) = (attempt, waiting.len());
        }
        if waiting.is_empty() {
            return;
        }
        favoured.retain(|index| !waiting.contains(index));
        favoured = [waiting, favoured].concat();
    }
    canvas.note(format!(
        "There is no room to name {fewest_unnamed} of the points."
    ));
}

/// The parts of the bounds to the left of a corner, to its right, above it and below it.
fn around(corner: Area, bounds: Area) -> [Area; 4] {
    [
        Area {
            right: corner.left,
            ..bounds
        },
        Area {
            left: corner.right,
            ..bounds
        },
        Area {
            bottom: corner.top,
            ..bounds
        },
        Area {
            top: corner.bottom,
            ..bounds
        },
    ]
}

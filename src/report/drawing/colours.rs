//! The colours of the two themes. Those that tell things apart do so for colour-blind readers too.

use super::liveries::{Livery, NAMED};
use crate::report::Theme;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Colour(u32);

impl Colour {
    pub fn channels(self) -> [u8; 3] {
        let [_, red, green, blue] = self.0.to_be_bytes();
        [red, green, blue]
    }

    /// This colour, moved a share of the way to another.
    pub fn toward(self, other: Self, share: f64) -> Self {
        let (from, to) = (
            self.channels().map(f64::from),
            other.channels().map(f64::from),
        );
        let mixed =
            |channel: usize| (from[channel] + (to[channel] - from[channel]) * share).round() as u8;
        Self(u32::from_be_bytes([0, mixed(0), mixed(1), mixed(2)]))
    }

    /// About the contrast ratio of the web accessibility guidelines, from 1 to 21.
    fn contrast(self, other: Self) -> f64 {
        let light = |colour: Self| {
            let [red, green, blue] = colour
                .channels()
                .map(|channel| (f64::from(channel) / 255.0).powf(2.2));
            0.2126 * red + 0.7152 * green + 0.0722 * blue + 0.05
        };
        (light(self) / light(other)).max(light(other) / light(self))
    }

    /// The colour for text that stands on this one.
    pub fn lettering(self) -> Self {
        if self.contrast(LIGHT.paper) >= 3.3 {
            LIGHT.paper
        } else {
            DARK.paper
        }
    }
}

/// What a colour stands for. The theme says what it looks like.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Hue {
    Plain,
    /// What the others are compared with.
    Strong,
    /// What the title speaks of.
    Accent,
    /// What the title speaks of, when that is unwelcome.
    Alarm,
    Zone(usize),
    /// A variant other than the one that the rest are compared with, counted from 0.
    Variant(usize),
    Side(Livery),
    /// One of several things that are not zones.
    Series(usize),
}

impl Hue {
    /// Whether it has no colour of its own.
    pub fn is_plain(self) -> bool {
        match self {
            Self::Variant(variant) => variant >= Colours::VARIANTS,
            Self::Side(Livery::Usual(side)) => side >= Colours::SIDES,
            _ => self == Self::Plain,
        }
    }
}

/// Okabe and Ito's set, then some of Paul Tol's.
const ZONES: [u32; 12] = [
    0x0072B2, 0xE69F00, 0x009E73, 0xCC79A7, 0x56B4E9, 0xD55E00, 0xE3D335, 0x6B5BC7, 0x999933,
    0xAA4499, 0x44AA99, 0x8C6D5A,
];

#[derive(Debug)]
pub struct Colours {
    pub paper: Colour,
    pub ink: Colour,
    pub secondary: Colour,
    pub bar: Colour,
    pub grid: Colour,
    /// Behind a row that stands out.
    pub band: Colour,
    strong: Colour,
    /// The accent and the alarm come first.
    series: [u32; Self::SERIES],
    /// The first few are the furthest apart, since most charts need no more.
    variants: [u32; Self::VARIANTS],
    sides: [u32; Self::SIDES],
}

const LIGHT: Colours = Colours {
    paper: Colour(0xFFFFFF),
    ink: Colour(0x1F2630),
    secondary: Colour(0x59626E),
    bar: Colour(0xA9B2BD),
    grid: Colour(0xE3E6EA),
    band: Colour(0xF1F3F5),
    strong: Colour(0x434D5B),
    series: [
        0x542788, 0xB2182B, 0x2A9D9F, 0xF4A582, 0xB2ABD2, 0x8C510A, 0xDE77AE, 0x7A9A3A,
    ],
    variants: [
        0x179BAB, 0xA37E00, 0x7851DB, 0xA8288F, 0x156E3C, 0xF75C7C, 0x190B90, 0x712C0B, 0xE78E00,
        0xA37FEE,
    ],
    sides: [0x174CBE, 0x9D5518, 0xC362E0, 0x7CA51B],
};

const DARK: Colours = Colours {
    paper: Colour(0x14181E),
    ink: Colour(0xECEFF3),
    secondary: Colour(0xA5AEBA),
    bar: Colour(0x606B79),
    grid: Colour(0x303843),
    band: Colour(0x222831),
    strong: Colour(0xC9D0D9),
    series: [
        0xB594F0, 0xF2707A, 0x4CC3C5, 0xF7C5A0, 0x6F66A8, 0xB9803A, 0xF1B6DA, 0x9DBF5A,
    ],
    variants: [
        0x33BEB2, 0xFFB24A, 0x5C73F9, 0xCD4CB0, 0x7E9A21, 0xFF8788, 0x8E3FC3, 0xA26222, 0xEFF264,
        0xCEA0F5,
    ],
    sides: [0xAFA7FF, 0xE09B8C, 0xAC6AED, 0x86F267],
};

impl Colours {
    /// How many series can be told apart.
    pub const SERIES: usize = 8;
    /// How many variants have a colour. The rest are plain, so that no colour means two things.
    pub const VARIANTS: usize = 10;
    /// How many sides have a colour. The rest are plain.
    pub const SIDES: usize = 4;

    pub fn of(theme: Theme) -> &'static Self {
        match theme {
            Theme::Light => &LIGHT,
            Theme::Dark => &DARK,
        }
    }

    pub fn fill(&self, hue: Hue) -> Colour {
        match hue {
            Hue::Plain => self.bar,
            Hue::Strong => self.strong,
            Hue::Accent => Colour(self.series[0]),
            Hue::Alarm => Colour(self.series[1]),
            Hue::Zone(zone) => Colour(ZONES[zone % ZONES.len()]),
            Hue::Series(series) => Colour(self.series[series % Self::SERIES]),
            Hue::Variant(variant) => self.variants.get(variant).copied().map_or(self.bar, Colour),
            Hue::Side(Livery::Usual(side)) => {
                self.sides.get(side).copied().map_or(self.bar, Colour)
            }
            Hue::Side(Livery::Named(colour)) if self.paper == DARK.paper => {
                Colour(NAMED[colour].dark)
            }
            Hue::Side(Livery::Named(colour)) => Colour(NAMED[colour].light),
        }
    }

    /// The hue, dark or light enough to be read as text on the paper.
    pub fn text(&self, hue: Hue) -> Colour {
        if hue.is_plain() || hue == Hue::Strong {
            return self.ink;
        }
        let mut shades =
            (0..20).map(|step| self.fill(hue).toward(self.ink, f64::from(step) / 20.0));
        shades
            .find(|shade| shade.contrast(self.paper) >= 4.5)
            .unwrap_or(self.ink)
    }

    /// The hue for a line or a dot, which needs more contrast than a bar does.
    pub fn stroke(&self, hue: Hue) -> Colour {
        let share = if hue.is_plain() { 0.15 } else { 0.3 };
        self.fill(hue).toward(self.text(hue), share)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    type Matrix = [[f64; 3]; 3];

    /// Full colour vision, then protanopia, deuteranopia and tritanopia as Machado, Oliveira and
    /// Fernandes model them.
    const SIGHTS: [Matrix; 4] = [
        [[1.0, 0.0, 0.0], [0.0, 1.0, 0.0], [0.0, 0.0, 1.0]],
        [
            [0.1523, 1.0526, -0.2049],
            [0.1145, 0.7863, 0.0992],
            [-0.0039, -0.0481, 1.052],
        ],
        [
            [0.3673, 0.8606, -0.228],
            [0.2801, 0.6725, 0.0474],
            [-0.0118, 0.0429, 0.9689],
        ],
        [
            [1.2555, -0.0767, -0.1788],
            [-0.0784, 0.9308, 0.1476],
            [0.0047, 0.6914, 0.3039],
        ],
    ];
    const TO_CONES: Matrix = [
        [0.4122, 0.5363, 0.0514],
        [0.2119, 0.6807, 0.1074],
        [0.0883, 0.2817, 0.63],
    ];
    const TO_OKLAB: Matrix = [
        [0.2105, 0.7936, -0.0041],
        [1.978, -2.4286, 0.4506],
        [0.0259, 0.7828, -0.8087],
    ];

    /// The distance in Oklab, where black to white is 100 and about 2 can just be seen.
    fn difference(a: Colour, b: Colour, sight: &Matrix) -> f64 {
        let times = |matrix: &Matrix, v: [f64; 3]| {
            matrix.map(|row| row[0] * v[0] + row[1] * v[1] + row[2] * v[2])
        };
        let [a, b] = [a, b].map(|colour| {
            let light = colour
                .channels()
                .map(|channel| (f64::from(channel) / 255.0).powf(2.2));
            let seen = times(sight, light).map(|channel| channel.clamp(0.0, 1.0));
            times(&TO_OKLAB, times(&TO_CONES, seen).map(f64::cbrt))
        });
        100.0
            * (0..3)
                .map(|axis| (a[axis] - b[axis]).powi(2))
                .sum::<f64>()
                .sqrt()
    }

    #[test]
    fn variants_and_sides_stay_apart_for_colour_blind_readers() {
        let variants: Vec<Hue> = (0..Colours::VARIANTS).map(Hue::Variant).collect();
        let sides: Vec<Hue> = (0..Colours::SIDES).map(usual_side).collect();
        for (colours, family) in [
            (&LIGHT, &variants),
            (&LIGHT, &sides),
            (&DARK, &variants),
            (&DARK, &sides),
        ] {
            for (index, &hue) in family.iter().enumerate() {
                assert!(colours.text(hue).contrast(colours.paper) >= 4.5, "{hue:?}");
                assert_ne!(colours.text(hue), colours.ink, "{hue:?}");
                for &other in family[..index].iter().chain(&[Hue::Plain, Hue::Strong]) {
                    for sight in &SIGHTS {
                        let apart = difference(colours.fill(hue), colours.fill(other), sight);
                        assert!(apart >= 8.0, "{hue:?} and {other:?}: {apart}");
                    }
                }
            }
        }
    }

    #[test]
    fn sides_differ_from_the_first_variants_and_zones() {
        for colours in [&LIGHT, &DARK] {
            for side in (0..Colours::SIDES).map(usual_side) {
                for other in (0..4).map(Hue::Variant).chain((0..6).map(Hue::Zone)) {
                    let apart = difference(colours.fill(side), colours.fill(other), &SIGHTS[0]);
                    assert!(apart >= 10.0, "{side:?} and {other:?}: {apart}");
                }
            }
        }
    }

    fn usual_side(side: usize) -> Hue {
        Hue::Side(Livery::Usual(side))
    }

    #[test]
    fn a_side_that_is_named_after_a_colour_is_drawn_in_it() {
        for colours in [&LIGHT, &DARK] {
            let fills = |sides: &[&str]| {
                let liveries = Livery::of_sides(sides).into_iter();
                Vec::from_iter(liveries.map(|livery| colours.fill(Hue::Side(livery))))
            };
            let strongest = |fill: &Colour| (0..3).max_by_key(|&at| fill.channels()[at]).unwrap();
            let primaries = fills(&["the REDS", "Green", "Blue force"]);
            assert_eq!(Vec::from_iter(primaries.iter().map(strongest)), [0, 1, 2]);
            for sight in &SIGHTS {
                let apart = difference(primaries[0], primaries[2], sight);
                assert!(apart >= 8.0, "red and blue: {apart}");
            }
            for colour in &NAMED {
                let pair = fills(&[colour.words[0], "French"]);
                let apart = difference(pair[0], pair[1], &SIGHTS[0]);
                assert!(apart >= 15.0, "{:?}: {apart}", colour.words);
            }
            assert_eq!(fills(&["Red 1", "Red 2"]), fills(&["Alfred", "Guthrum"]));
        }
    }

    #[test]
    fn past_its_palette_a_hue_is_plain() {
        for hue in [Hue::Variant(Colours::VARIANTS), usual_side(Colours::SIDES)] {
            assert_eq!(LIGHT.fill(hue), LIGHT.fill(Hue::Plain));
            assert_eq!(DARK.text(hue), DARK.text(Hue::Plain));
        }
    }
}

//! The colours of the two themes. Those that tell things apart stay apart for colour-blind readers.

use crate::report::illustrated::Theme;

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
    Side(usize),
    /// One of several things that are not zones.
    Series(usize),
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
};

impl Colours {
    /// How many series can be told apart.
    pub const SERIES: usize = 8;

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
            Hue::Series(series) | Hue::Variant(series) | Hue::Side(series) => {
                Colour(self.series[series % Self::SERIES])
            }
        }
    }

    /// The hue, dark or light enough to be read as text on the paper.
    pub fn text(&self, hue: Hue) -> Colour {
        if matches!(hue, Hue::Plain | Hue::Strong) {
            return self.ink;
        }
        let mut shades =
            (0..20).map(|step| self.fill(hue).toward(self.ink, f64::from(step) / 20.0));
        shades
            .find(|shade| shade.contrast(self.paper) >= 4.5)
            .unwrap_or(self.ink)
    }
}

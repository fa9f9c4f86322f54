//! Gives each side its colour: the one that it is named after, or else one that stays apart from those.

use super::Colours;

/// The colour of a side.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Livery {
    /// A place in the theme's colours for sides.
    Usual(usize),
    /// A place in [`NAMED`].
    Named(usize),
}

/// A colour that a side may be named after.
pub(super) struct NamedColour {
    pub words: &'static [&'static str],
    pub light: u32,
    pub dark: u32,
    /// The usual colours of sides that are too like it to stand beside it.
    like: &'static [usize],
}

const fn named(
    words: &'static [&'static str],
    [light, dark]: [u32; 2],
    like: &'static [usize],
) -> NamedColour {
    NamedColour {
        words,
        light,
        dark,
        like,
    }
}

/// Black and white stop short of the paper's own colour.
pub(super) const NAMED: [NamedColour; 11] = [
    named(&["red"], [0xC1121F, 0xF0524F], &[1]),
    named(&["blue"], [0x174CBE, 0x6FA8FF], &[0, 2]),
    named(&["green"], [0x5FAF46, 0x86F267], &[3]),
    named(&["yellow", "gold"], [0xE3C000, 0xF5E050], &[3]),
    named(&["orange"], [0xEE7F0E, 0xFFA23E], &[1, 3]),
    named(&["purple"], [0x7B2FA8, 0xAC6AED], &[0, 2]),
    named(&["pink"], [0xF07CB4, 0xF9A8D0], &[0, 1, 2]),
    named(&["brown"], [0x7A4515, 0xA9744A], &[1]),
    named(&["grey", "gray"], [0x7D8590, 0x98A1AD], &[0, 1]),
    named(&["black"], [0x15181D, 0x4A525E], &[]),
    named(&["white"], [0xD3D8DE, 0xFFFFFF], &[]),
];

impl Livery {
    /// One for each side. `Red` and `Red Army` are drawn in red, unless two sides would be.
    pub fn of_sides(sides: &[&str]) -> Vec<Self> {
        let colour_in = |side: &&str| {
            side.split(|letter: char| !letter.is_alphabetic())
                .find_map(|word| {
                    let word = word.to_lowercase();
                    let word = word.strip_suffix('s').unwrap_or(&word);
                    NAMED.iter().position(|colour| colour.words.contains(&word))
                })
        };
        let claims: Vec<Option<usize>> = sides.iter().map(colour_in).collect();
        let is_alone =
            |colour: &usize| claims.iter().flatten().filter(|it| *it == colour).count() == 1;
        let granted: Vec<_> = claims.iter().map(|claim| claim.filter(is_alone)).collect();
        let taken: Vec<usize> = (granted
            .iter()
            .flatten()
            .flat_map(|&colour| NAMED[colour].like)
            .copied())
        .collect();
        let mut free = (0..).filter(|usual| !taken.contains(usual));
        let livery = |granted: &Option<usize>| match *granted {
            Some(colour) => Self::Named(colour),
            None => Self::Usual(free.next().unwrap_or(Colours::SIDES)),
        };
        granted.iter().map(livery).collect()
    }
}

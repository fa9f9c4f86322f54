//! Reduces a picture to a palette of at most 256 colours.

use rustc_hash::FxHashMap;

const MOST_COLOURS: usize = 256;

/// So many of the commonest colours are never merged, however alike they are.
const ALWAYS_KEPT: usize = 32;

type Rgb = [u8; 3];

/// The palette, and each pixel's index in it. Only rare shades, such as at an edge, are merged.
pub fn with_palette(pixels: &[[u8; 4]]) -> (Vec<Rgb>, Vec<u8>) {
    // Count the pixels of each shade, and remember the runs so as not to read them again.
    let mut indexes = FxHashMap::default();
    let mut shades: Vec<(Rgb, usize)> = Vec::new();
    let mut runs = Vec::new();
    for run in runs_of(pixels) {
        let [red, green, blue, _] = run[0];
        let index = *indexes
            .entry(u32::from_le_bytes(run[0]))
            .or_insert_with(|| {
                shades.push(([red, green, blue], 0));
                shades.len() - 1
            });
        shades[index].1 += run.len();
        runs.push((index as u32, run.len() as u32));
    }

    // Give each shade the nearest colour of the palette, and write the runs out in those.
    let palette = choose(shades.clone());
    let nearest = |shade| {
        (0..palette.len())
            .min_by_key(|&index| distance(palette[index], shade))
            .unwrap_or(0) as u8
    };
    let in_palette: Vec<u8> = shades.iter().map(|&(shade, _)| nearest(shade)).collect();
    let mut indexed = Vec::with_capacity(pixels.len());
    for (index, length) in runs {
        indexed.resize(indexed.len() + length as usize, in_palette[index as usize]);
    }
    (palette, indexed)
}

/// Takes shades from the commonest down, skipping any that is close to one already taken.
/// "Close" widens until few enough are left.
fn choose(mut shades: Vec<(Rgb, usize)>) -> Vec<Rgb> {
    shades.sort_by_key(|&(_, count)| std::cmp::Reverse(count));
    let mut palette = Vec::new();
    for close in (0..).map(|step| 12 * step * step) {
        palette.clear();
        for (rank, &(shade, _)) in shades.iter().enumerate() {
            if rank < ALWAYS_KEPT || palette.iter().all(|&kept| distance(kept, shade) > close) {
                palette.push(shade);
            }
            if palette.len() > MOST_COLOURS {
                break;
            }
        }
        if palette.len() <= MOST_COLOURS {
            break;
        }
    }
    palette
}

/// The square of the distance between two colours.
fn distance(a: Rgb, b: Rgb) -> u32 {
    (0..3)
        .map(|channel| u32::from(a[channel].abs_diff(b[channel])).pow(2))
        .sum()
}

/// The stretches of one colour. Most are long, so they are compared a block at a time.
fn runs_of(mut pixels: &[[u8; 4]]) -> impl Iterator<Item = &[[u8; 4]]> {
    const BLOCK: usize = 8;
    std::iter::from_fn(move || {
        let first = *pixels.first()?;
        let blocks = pixels.as_chunks().0.iter();
        let in_blocks = BLOCK * blocks.take_while(|&&block| block == [first; BLOCK]).count();
        let rest = pixels[in_blocks..].iter();
        pixels.split_off(..in_blocks + rest.take_while(|&&pixel| pixel == first).count())
    })
}

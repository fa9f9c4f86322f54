//! Changes an input a word at a time, since few changes of a byte leave a rule that compiles.

use rand::{RngExt, SeedableRng, seq::IndexedRandom};
use rand_xoshiro::Xoshiro256PlusPlus;
use std::sync::LazyLock;

/// Any one of a line can often stand for another.
static ALIKE: LazyLock<Vec<Vec<&str>>> = LazyLock::new(|| {
    let lines = include_str!("alike.txt").lines();
    lines.map(|line| line.split(" | ").collect()).collect()
});

pub fn mutate(data: &mut [u8], size: usize, most: usize, seed: u32) -> usize {
    let random = &mut Xoshiro256PlusPlus::seed_from_u64(seed.into());
    let text = str::from_utf8(&data[..size]).ok();
    let text = text.filter(|_| random.random_bool(0.5));
    match text.and_then(|text| with_another_word(text, random)) {
        Some(text) if text.len() <= most => {
            data[..text.len()].copy_from_slice(text.as_bytes());
            text.len()
        }
        _ => libfuzzer_sys::fuzzer_mutate(data, size, most),
    }
}

fn with_another_word(text: &str, random: &mut Xoshiro256PlusPlus) -> Option<String> {
    let is_letter = |letter: char| letter.is_alphanumeric() || letter == '_';
    (0..40).find_map(|_| {
        let line = ALIKE.choose(random)?;
        let (old, new) = (line.choose(random)?, line.choose(random)?);
        let is_whole = |&at: &usize| {
            let is_end = old.starts_with(is_letter) && text[..at].ends_with(is_letter);
            let is_start =
                old.ends_with(is_letter) && text[at + old.len()..].starts_with(is_letter);
            !is_end && !is_start
        };
        let places = text.match_indices(old).map(|(at, _)| at);
        let at = *places.filter(is_whole).collect::<Vec<_>>().choose(random)?;
        Some([&text[..at], new, &text[at + old.len()..]].concat())
    })
}

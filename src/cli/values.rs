//! Parses the numbers that flags take, however people write them.

use crate::report::Look;
use crate::study::MOST_GAMES;
use crate::text::count;

const MOST_THREADS: usize = 1024;

/// `50000`, `1e6`, `2.5M`, `10k`, `3 million` or `1,000,000`.
pub fn games(text: &str) -> Result<u64, String> {
    let text = text.trim().to_lowercase();
    let scales = [
        ("thousand", 1e3),
        ("million", 1e6),
        ("billion", 1e9),
        ("k", 1e3),
        ("m", 1e6),
        ("b", 1e9),
        ("g", 1e9),
    ];
    let scaled = scales
        .iter()
        .find_map(|(suffix, scale)| Some((text.strip_suffix(suffix)?.trim_end(), *scale)));
    let (digits, scale) = scaled.unwrap_or((&text, 1.0));
    let number = match ungrouped(digits) {
        // Much of the world writes a thousand as 1.000.
        _ if scale == 1.0 && digits.contains('.') && !digits.contains('e') => None,
        Some(whole) => whole.parse::<f64>().ok(),
        None => digits.parse::<f64>().ok(),
    };
    match number.map(|number| number * scale) {
        Some(games) if !(1.0..=MOST_GAMES as f64).contains(&games) => {
            Err(format!("it must be from 1 to {}", count(MOST_GAMES)))
        }
        Some(games) if (games - games.round()).abs() < 1e-3 => Ok(games.round() as u64),
        _ => Err("write a whole number of games, such as 50000, 1e6, 2M or 1,000,000".into()),
    }
}

pub fn seed(text: &str) -> Result<u64, String> {
    ungrouped(text.trim())
        .and_then(|digits| digits.parse().ok())
        .ok_or(format!("write a whole number from 0 to {}", u64::MAX))
}

pub fn threads(text: &str) -> Result<usize, String> {
    let threads = text
        .trim()
        .parse()
        .ok()
        .filter(|threads| (1..=MOST_THREADS).contains(threads));
    threads.ok_or(format!("write a whole number from 1 to {MOST_THREADS}"))
}

pub fn size(text: &str) -> Result<(u32, u32), String> {
    let pixels = |side: &str| side.trim().trim_end_matches("px").parse::<u32>().ok();
    let sides = text
        .to_lowercase()
        .trim_end_matches("px")
        .split_once(['x', '×', '*'])
        .and_then(|(a, b)| pixels(a).zip(pixels(b)));
    let (width, height) = sides.ok_or("write the width, an x and the height, as in 1600x900")?;
    Look::check_size((width, height)).map(|()| (width, height))
}

/// The digits of a whole number, which may be written in threes.
fn ungrouped(text: &str) -> Option<String> {
    let groups: Vec<&str> = text
        .split([',', '_', ' ', '\'', '\u{a0}', '\u{202f}'])
        .collect();
    let in_threes = groups.len() == 1
        || (1..=3).contains(&groups[0].len()) && groups[1..].iter().all(|group| group.len() == 3);
    Some(groups.concat())
        .filter(|digits| in_threes && digits.bytes().all(|byte| byte.is_ascii_digit()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_million_games_can_be_written_many_ways() {
        for text in [
            "1000000",
            "1e6",
            "1E6",
            "1M",
            "1m",
            "1,000,000",
            "1 000 000",
            "1_000_000",
            "1000k",
            "1 Million",
        ] {
            assert_eq!(games(text), Ok(1_000_000), "{text}");
        }
        assert_eq!(
            [games("2.3M"), games("1.5e3"), games(" 1 ")],
            [Ok(2_300_000), Ok(1500), Ok(1)]
        );
    }

    #[test]
    fn a_doubtful_number_of_games_is_refused() {
        for text in [
            "", "0", "-5", "1.000", "1,5", "2,5M", "1,00,000", "1.5", "1e-3", "1e13", "nan", "inf",
            "lots", "1.2345k",
        ] {
            assert!(games(text).is_err(), "{text}");
        }
    }

    #[test]
    fn a_size_is_a_width_and_a_height() {
        for text in ["1600x900", "1600X900", "1600 × 900", "1600x900px"] {
            assert_eq!(size(text), Ok((1600, 900)), "{text}");
        }
        for text in ["1600", "0x0", "1600x", "100000x900", "-1600x900"] {
            assert!(size(text).is_err(), "{text}");
        }
    }
}

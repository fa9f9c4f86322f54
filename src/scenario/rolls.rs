//! Reads and writes the keys of a table of rolls, such as `3-4` and `"5 or more"`.

use super::key_of;

/// Where an open-ended row ends: far past any number, with room left to add to it.
pub const ENDLESS: i64 = i64::MAX / 4;

/// The lowest and highest roll of a stretch.
pub type Stretch = (i64, i64);

/// The stretches that a key names, as written. `None` if it is a word.
pub fn stretches(key: &str) -> Option<Vec<Stretch>> {
    key_of(key)
        .replace(", and ", ",")
        .replace("and", ",")
        .split(',')
        .map(stretch)
        .collect()
}

fn stretch(text: &str) -> Option<Stretch> {
    let (first, rest) = leading_number(text)?;
    match rest.split_whitespace().collect::<String>().as_str() {
        "" => Some((first, first)),
        "+" | "ormore" => Some((first, ENDLESS)),
        "-" | "orless" => Some((-ENDLESS, first)),
        _ => {
            let rest = rest.trim_start();
            let (last, rest) =
                leading_number(rest.strip_prefix("..").or_else(|| rest.strip_prefix('-'))?)?;
            rest.trim().is_empty().then_some((first, last))
        }
    }
}

fn leading_number(text: &str) -> Option<(i64, &str)> {
    let text = text.trim_start();
    let unsigned = text.strip_prefix(['+', '-']).unwrap_or(text);
    let rest = unsigned.trim_start_matches(|c: char| c.is_ascii_digit());
    let size = text[..text.len() - rest.len()].parse().unwrap_or(ENDLESS);
    (rest.len() < unsigned.len()).then_some((size.clamp(1 - ENDLESS, ENDLESS - 1), rest))
}

/// The key that names a stretch.
pub fn spell((low, high): Stretch) -> String {
    match (low, high) {
        _ if low == high => low.to_string(),
        (_, ENDLESS) => format!("{low} or more"),
        _ if low == -ENDLESS => format!("{high} or less"),
        _ if low < 0 => format!("{low}..{high}"),
        _ => format!("{low}-{high}"),
    }
}

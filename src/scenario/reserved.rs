//! The names that have a fixed meaning in rule text. No new one may be added.

/// Besides `d` followed by digits.
const RESERVED: [&str; 22] = [
    "if", "else", "repeat", "until", "for", "in", "by", "stop", "and", "or", "not", "true",
    "false", "none", "orders", "used", "stall", "results", "turn", "turns", "zones", "units",
];

pub fn is_reserved(key: &str) -> bool {
    RESERVED.contains(&key) || faces_of(key).is_some()
}

/// 6 for `d6`.
pub fn faces_of(key: &str) -> Option<i64> {
    let digits = key
        .strip_prefix('d')
        .filter(|rest| !rest.is_empty() && rest.bytes().all(|b| b.is_ascii_digit()))?;
    Some(digits.parse().unwrap_or(i64::MAX))
}

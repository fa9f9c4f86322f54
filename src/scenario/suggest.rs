//! Advice on a name that is probably misspelt.

use super::key_of;

/// "did you mean `centre`?", if one of the known names is close to what was written.
pub fn did_you_mean<'a>(written: &str, known: impl IntoIterator<Item = &'a str>) -> Option<String> {
    nearest(written, known).map(|name| format!("did you mean `{name}`?"))
}

/// The known name that is fewest slips of the finger away, if it is close at all.
pub fn nearest<'a>(written: &str, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    const LONGEST_COMPARED: usize = 100;
    let written = key_of(written);
    let letters = written.chars().count();
    // Two changes turn a short name into another word altogether: `Harold` into `hold`.
    let most_edits = |name: &str| match letters.min(name.chars().count()) {
        0..=5 => 1,
        6..=9 => 2,
        _ => 3,
    };
    known
        .into_iter()
        .filter(|name| name.len().max(written.len()) <= LONGEST_COMPARED)
        .map(|name| (strsim::osa_distance(&written, &key_of(name)), name))
        .filter(|&(edits, name)| (1..=most_edits(name)).contains(&edits) && edits < letters)
        .min()
        .map(|(_, name)| name)
}

/// A name as rule text can write it: `british_units` for `british units`.
pub fn spellable(name: &str) -> String {
    let parts = name.split(|letter: char| !letter.is_alphanumeric() && letter != '_');
    let joined = Vec::from_iter(parts.filter(|part| !part.is_empty())).join("_");
    if joined.starts_with(|first: char| first.is_alphabetic() || first == '_') {
        joined
    } else {
        format!("my_{joined}")
    }
}

/// What to write for a value that is given as a rule book prints it: `4+`, `35%` or `2d6`.
pub fn advice_on_printed_value(value: &str) -> Option<String> {
    let is_number = |text: &str| !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit());
    let number_before = |sign| Some(value.strip_suffix(sign)?.trim()).filter(|it| is_number(it));
    if let Some(number) = number_before('+') {
        return Some(format!(
            "write the number alone, `{number}`, and let the rule test the roll with `>=`"
        ));
    }
    if let Some(number) = number_before('%') {
        return Some(format!(
            "write the number alone, `{number}`, and let the rule test it with `d100 <=`"
        ));
    }
    let (count, faces) = value.split_once(['d', 'D'])?;
    let count = if count.is_empty() { "1" } else { count };
    (is_number(count) && is_number(faces)).then(|| {
        format!(
            "only a step rolls dice: write how many, `{count}`, \
             and roll them there as `(NAME)d{faces}`"
        )
    })
}

/// The nearest known name, or else the first few of them.
pub fn choices<'a>(written: &str, known: impl IntoIterator<Item = &'a str>) -> String {
    const MOST_LISTED: usize = 20;
    let known: Vec<&str> = known.into_iter().collect();
    if known.is_empty() {
        return "there are none to choose from: add it first".to_owned();
    }
    did_you_mean(written, known.iter().copied()).unwrap_or_else(|| {
        let more = if known.len() > MOST_LISTED {
            ", and more"
        } else {
            ""
        };
        format!(
            "choose from `{}`{more}",
            known[..known.len().min(MOST_LISTED)].join("`, `")
        )
    })
}

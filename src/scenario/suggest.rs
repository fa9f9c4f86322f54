//! Advice on a name that is probably misspelt.

use super::key_of;

/// "did you mean `centre`?", if one of the known names is close to what was written.
pub fn did_you_mean<'a>(written: &str, known: impl IntoIterator<Item = &'a str>) -> Option<String> {
    const LONGEST_COMPARED: usize = 100;
    let written = key_of(written);
    let letters = written.chars().count();
    known
        .into_iter()
        .filter(|name| name.len().max(written.len()) <= LONGEST_COMPARED)
        .map(|name| (strsim::osa_distance(&written, &key_of(name)), name))
        .filter(|&(edits, _)| (1..=letters.div_ceil(3).min(3)).contains(&edits) && edits < letters)
        .min()
        .map(|(_, name)| format!("did you mean `{name}`?"))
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

//! Turns users' names into file names that are safe on every system.

use std::collections::HashSet;

const LONGEST_SLUG: usize = 60;

/// Lower-case ASCII letters and digits, with `-` between the words. Never empty.
pub fn slug(name: &str) -> String {
    let plain = deunicode::deunicode(name).to_ascii_lowercase();
    let words: Vec<&str> = plain
        .split(|c: char| !c.is_ascii_alphanumeric())
        .filter(|word| !word.is_empty())
        .collect();
    let mut slug = words.join("-");
    slug.truncate(LONGEST_SLUG);
    match slug.trim_end_matches('-') {
        "" => "unnamed".into(),
        device if is_windows_device(device) => format!("{device}-1"),
        slug => slug.into(),
    }
}

/// Windows keeps these names for devices, whatever the extension.
fn is_windows_device(slug: &str) -> bool {
    let numbered = slug.strip_prefix("com").or(slug.strip_prefix("lpt"));
    matches!(slug, "con" | "prn" | "aux" | "nul")
        || numbered.is_some_and(|n| matches!(n.as_bytes(), [b'0'..=b'9']))
}

/// The slugs of one folder, each handed out once.
#[derive(Debug, Default)]
pub struct Slugs(HashSet<String>);

impl Slugs {
    /// The name's slug, with `-2`, `-3` and so on where that is taken.
    pub fn unique(&mut self, name: &str) -> String {
        let plain = slug(name);
        let mut slug = plain.clone();
        let mut copies = 1;
        while !self.0.insert(slug.clone()) {
            copies += 1;
            slug = format!("{plain}-{copies}");
        }
        slug
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_name_gives_a_safe_slug_of_its_own() {
        let names = ["../x", "X", "x 2", "Über Ωmega", "<>", "CON", "stall.left"];
        let mut slugs = Slugs::default();
        assert_eq!(
            names.map(|name| slugs.unique(name)),
            [
                "x",
                "x-2",
                "x-2-2",
                "uber-omega",
                "unnamed",
                "con-1",
                "stall-left"
            ]
        );
        assert_eq!(slug(&"long ".repeat(100)).len(), 59);
    }
}

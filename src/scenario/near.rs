//! Tells whether one name is likely to be another, mistyped.
//!
//! It is stricter than `did_you_mean`, which only picks advice for what is known to be wrong.

use super::Name;

/// A longer name is a sentence, and slow to compare.
const LONGEST_COMPARED: usize = 60;
/// A name of this many letters may be two slips away.
const LONG: usize = 8;

/// Compares names until it has done its fill, so that a huge file stays quick.
pub struct Speller {
    comparisons_left: usize,
}

impl Default for Speller {
    fn default() -> Self {
        Self {
            comparisons_left: 2_000_000,
        }
    }
}

impl Speller {
    /// The first of the others that the name is nearly.
    pub fn nearly<'a>(
        &mut self,
        name: &Name,
        others: impl IntoIterator<Item = &'a Name>,
    ) -> Option<&'a Name> {
        let others = others.into_iter().take(self.comparisons_left);
        others
            .inspect(|_| self.comparisons_left -= 1)
            .find(|other| are_near(&name.key, &other.key))
    }
}

/// Of two keys.
fn are_near(a: &str, b: &str) -> bool {
    let digits = |key| str::bytes(key).filter(u8::is_ascii_digit);
    if a.len().abs_diff(b.len()) > 4
        || a.len() > LONGEST_COMPARED
        || a == b
        || !digits(a).eq(digits(b))
    {
        return false;
    }
    let [a, b] = [a, b].map(|key| Vec::from_iter(key.split([' ', '_', '-', '.'])));
    if a.concat() == b.concat() {
        // Between numbers, a dash or a space may be all the difference.
        return a.concat().chars().any(char::is_alphabetic);
    }
    // Only the parts that differ count, so that `probe east` is no nearer `probe west` than `east`
    // is to `west`.
    let differing = |one: &[&str], other: &[&str]| -> String {
        let parts = one.iter().filter(|part| !other.contains(part));
        parts.copied().collect()
    };
    let (a, b) = (differing(&a, &b), differing(&b, &a));
    let is_label = |part: &str| part.len() <= 1 || part.chars().all(|c| "ivx".contains(c));
    let letters = [&a, &b].map(|part| part.chars().count());
    let (fewest, most) = (letters[0].min(letters[1]), letters[0].max(letters[1]));
    if most < 3 || fewest < 2 || is_label(&a) && is_label(&b) {
        return false;
    }
    let rest = |part: &str| String::from_iter(part.chars().skip(1));
    let differ_in_first_letter = rest(&a) == rest(&b) || rest(&a) == b || a == rest(&b);
    let is_doubled = a.chars().next() == b.chars().next();
    match strsim::osa_distance(&a, &b) {
        // Another first letter makes another word: `right`, `light` and `flight`.
        1 => is_doubled || !differ_in_first_letter,
        // `unformed` is not `formed`, nor `northeast` `southeast`.
        2 => fewest >= LONG && a.chars().take(2).eq(b.chars().take(2)) && !is_compass(&a, &b),
        _ => false,
    }
}

fn is_compass(a: &str, b: &str) -> bool {
    a.replace("east", "west") == b.replace("east", "west")
}

#[cfg(test)]
mod tests {
    use super::are_near;

    #[test]
    fn a_slip_of_the_fingers_is_near_and_a_sibling_is_not() {
        for (a, b) in [
            ("red", "rde"),
            ("red", "rd"),
            ("red", "erd"),
            ("red", "rred"),
            ("run", "runn"),
            ("crossbows", "crosbows"),
            ("cuirassiers", "curasiers"),
            ("is_red", "is_rde"),
            ("is_red", "isred"),
            ("probe left", "probe lfet"),
            ("probe left", "probe_left"),
            ("1st foot", "1st fot"),
            ("armée", "armee"),
        ] {
            assert!(are_near(a, b) && are_near(b, a), "{a} {b}");
        }
        for (a, b) in [
            ("red", "red"),
            ("red1", "red2"),
            ("red", "red2"),
            ("1st foot", "2nd foot"),
            ("cohort ii", "cohort iii"),
            ("company a", "company b"),
            ("a_hits", "b_hits"),
            ("hold", "bold"),
            ("right", "light"),
            ("light", "flight"),
            ("russians", "prussians"),
            ("probe east", "probe west"),
            ("northeast", "northwest"),
            ("northeast", "southeast"),
            ("shaken", "unshaken"),
            ("-1", "1"),
        ] {
            assert!(!are_near(a, b) && !are_near(b, a), "{a} {b}");
        }
    }
}

//! Counts and lists as English, for messages and reports alike.

/// `416,667`.
pub fn count(count: u64) -> String {
    let digits = count.to_string();
    let mut written = String::new();
    for (index, digit) in digits.chars().enumerate() {
        if index > 0 && (digits.len() - index).is_multiple_of(3) {
            written.push(',');
        }
        written.push(digit);
    }
    written
}

/// `1 turn`, `24 turns`.
pub fn counted(number: u64, noun: &str) -> String {
    let ending = if number == 1 { "" } else { "s" };
    format!("{} {noun}{ending}", count(number))
}

/// `a`, `a and b`, `a, b and c`.
pub fn listed<Item: AsRef<str>>(items: &[Item]) -> String {
    joined(items, "and")
}

/// As [`listed`], with another word before the last item.
pub fn joined<Item: AsRef<str>>(items: &[Item], word: &str) -> String {
    let items: Vec<&str> = items.iter().map(AsRef::as_ref).collect();
    match items.split_last() {
        Some((last, earlier)) if !earlier.is_empty() => {
            format!("{} {word} {last}", earlier.join(", "))
        }
        _ => items.concat(),
    }
}

/// A list of at most so many parts: `a, b and 3 more`.
pub fn some_of<Item: AsRef<str>>(items: &[Item], most: usize) -> String {
    some_named(items, most, |item| item.as_ref().to_owned())
}

/// As [`some_of`], naming only the items that are listed.
pub fn some_named<Item>(items: &[Item], most: usize, name: impl Fn(&Item) -> String) -> String {
    let shown = if items.len() <= most {
        items.len()
    } else {
        most - 1
    };
    let mut names: Vec<String> = items[..shown].iter().map(name).collect();
    if shown < items.len() {
        names.push(format!("{} more", count((items.len() - shown) as u64)));
    }
    listed(&names)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn counts_and_lists_read_plainly() {
        assert_eq!(
            [999, 1000, 12_345_678].map(count),
            ["999", "1,000", "12,345,678"]
        );
        assert_eq!(
            [listed(&["a"]), listed(&["a", "b", "c"])],
            ["a", "a, b and c"]
        );
        assert_eq!(some_of(&["a", "b", "c"], 3), "a, b and c");
        assert_eq!(some_of(&["a", "b", "c", "d"], 3), "a, b and 2 more");
    }
}

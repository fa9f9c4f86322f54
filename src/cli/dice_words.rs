//! Makes the questions of `odds` from the words that a shell split them into.

const OPERATORS: &str = "+-*/<>=,.";
const JOINING_WORDS: [&str; 6] = ["if", "else", "for", "in", "and", "or"];

/// `2d6 + 1 d8` is two questions. A word that has a space in it was quoted, so it is a whole one.
pub fn questions(words: Vec<String>) -> Vec<String> {
    let mut questions: Vec<String> = Vec::new();
    let mut earlier_is_whole = true;
    for word in words {
        let is_whole = word.trim().contains(char::is_whitespace);
        let open = questions
            .last_mut()
            .filter(|_| !earlier_is_whole && !is_whole);
        match open.filter(|so_far| goes_on(so_far, &word)) {
            Some(so_far) => *so_far = format!("{so_far} {word}"),
            None => questions.push(word),
        }
        earlier_is_whole = is_whole;
    }
    questions
}

/// Whether this is the rest of a question that starts with a word in quotes, as in
/// `'hit' if d6 > 3 else 'miss'`. Those quotes are the word's own, and not a shell's.
pub fn follows_a_word(rest: &str) -> bool {
    let rest = rest.trim_start().to_lowercase();
    rest.starts_with("if ") && rest.contains("else")
}

fn goes_on(so_far: &str, next: &str) -> bool {
    let is_joining = |word: &str| JOINING_WORDS.contains(&word.to_lowercase().as_str());
    let is_operator = |letter: char| OPERATORS.contains(letter) || "–—−‑×÷≥≤≠".contains(letter);
    let last = so_far.rsplit(' ').next().unwrap_or_default();
    let is_open = so_far.matches(['(', '[']).count() > so_far.matches([')', ']']).count();
    let is_count = so_far.bytes().all(|byte| byte.is_ascii_digit()) && next.starts_with(['d', 'D']);
    let is_function = last.chars().all(char::is_alphabetic) && next.starts_with('(');
    !so_far.ends_with(';')
        && (is_open
            || is_count
            || is_function
            || is_joining(last)
            || is_joining(next)
            || last.eq_ignore_ascii_case("not")
            || last.ends_with(is_operator)
            || next.starts_with(is_operator)
            || next.starts_with(['!', ')']))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn words_that_cannot_stand_alone_are_joined() {
        for (typed, expected) in [
            ("2d6|+|1", "2d6 + 1"),
            ("2d6|-1|d8", "2d6 -1|d8"),
            ("2d6+|1|3d6", "2d6+ 1|3d6"),
            ("3|d6", "3 d6"),
            ("d6!|d8", "d6!|d8"),
            ("highest(3,|4d6)|3d6", "highest(3, 4d6)|3d6"),
            ("not|d6|==|1|OR|d6|!=|2", "not d6 == 1 OR d6 != 2"),
            ("2d6|-d6 + 7", "2d6|-d6 + 7"),
            ("2d6;|-d6", "2d6;|-d6"),
            ("d6|(d6)d6", "d6|(d6)d6"),
        ] {
            let words = typed.split('|').map(Into::into).collect();
            assert_eq!(questions(words).join("|"), expected);
        }
    }
}

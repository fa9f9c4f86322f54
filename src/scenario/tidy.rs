//! Mends text that was pasted from a web page, so that TOML accepts it. Lines stay where they were.

use super::limits::MOST_NESTING;

pub const CURLY_QUOTES: [char; 8] = ['“', '”', '„', '‟', '‘', '’', '«', '»'];
const INVISIBLE: [char; 7] = [
    '\u{feff}', '\u{200b}', '\u{200e}', '\u{200f}', '\u{2060}', '\u{ad}', '\u{1a}',
];
const LONG_DASHES: [char; 6] = ['‐', '‑', '‒', '–', '—', '−'];

/// The keyboard's version of a typographer's space or dash. `None` for a mark that cannot be seen.
pub fn plain(letter: char) -> Option<char> {
    match letter {
        '\n' | '\t' => Some(letter),
        _ if INVISIBLE.contains(&letter) => None,
        _ if LONG_DASHES.contains(&letter) => Some('-'),
        _ if letter.is_whitespace() => Some(' '),
        _ => Some(letter),
    }
}

#[derive(Default)]
pub struct Tidied {
    pub text: String,
    /// Where a line first has a curly quote in place of a straight one.
    pub curly_quotes: Vec<usize>,
    /// Where brackets first go too deep to be handed to a recursive parser.
    pub too_deep: Option<usize>,
}

/// Mends what stands outside quotes and comments: odd spaces and dashes, `TRUE`, and code fences.
pub fn tidy(pasted: &str) -> Tidied {
    let mut tidied = Tidied::default();
    let mut nesting = Nesting::default();
    let mut rest = pasted;
    while let Some(letter) = rest.chars().next() {
        let line = || rest.find('\n').unwrap_or(rest.len());
        let text = &mut tidied.text;
        let mut keep = |length: usize| {
            text.push_str(&rest[..length]);
            length
        };
        let taken = match letter {
            '"' | '\'' => keep(quoted_length(rest)),
            '#' => keep(line()),
            '`' | '~' if is_fence(text, rest) => line(),
            _ if CURLY_QUOTES.contains(&letter) => {
                tidied.curly_quotes.push(text.len());
                text.push_str(&rest[..line()]);
                line()
            }
            _ if letter.is_ascii_alphabetic() => {
                let length = rest
                    .find(|c: char| !c.is_ascii_alphanumeric() && c != '_')
                    .unwrap_or(rest.len());
                let (word, after) = rest.split_at(length);
                let yes_no = ["true", "false"]
                    .into_iter()
                    .find(|known| word.eq_ignore_ascii_case(known));
                text.push_str(
                    yes_no
                        .filter(|_| stands_as_value(text, after, nesting.is_in_list()))
                        .unwrap_or(word),
                );
                length
            }
            _ => {
                if nesting.pass(letter) > MOST_NESTING {
                    tidied.too_deep.get_or_insert(text.len());
                }
                text.extend(plain(letter));
                letter.len_utf8()
            }
        };
        rest = &rest[taken..];
    }
    tidied
}

fn is_fence(before: &str, rest: &str) -> bool {
    let before = before.trim_end_matches([' ', '\t']);
    (before.is_empty() || before.ends_with('\n'))
        && (rest.starts_with("```") || rest.starts_with("~~~"))
}

/// A key keeps its spelling, since reports show it.
fn stands_as_value(before: &str, after: &str, in_list: bool) -> bool {
    let before = before.trim_end();
    let opens_heading = || {
        before
            .strip_suffix('[')
            .is_some_and(|before| before.is_empty() || before.ends_with('\n'))
    };
    before.ends_with('=')
        || (in_list && before.ends_with([',', '[']) && !opens_heading() && !after.starts_with('.'))
}

/// The length of the TOML string that starts this text. An unclosed one runs as far as its kind
/// may.
pub fn quoted_length(text: &str) -> usize {
    let bytes = text.as_bytes();
    let quote = bytes[0];
    let marks = if bytes.starts_with(&[quote; 3]) { 3 } else { 1 };
    let mut at = marks;
    while at < bytes.len() {
        if bytes[at] == b'\n' && marks == 1 {
            return at;
        }
        if bytes[at..].starts_with(&[quote; 3][..marks]) {
            // Two more quotes may stand just inside the closing three.
            return at
                + bytes[at..]
                    .iter()
                    .take(2 * marks - 1)
                    .take_while(|&&byte| byte == quote)
                    .count();
        }
        at += if bytes[at] == b'\\' && quote == b'"' {
            2
        } else {
            1
        };
    }
    bytes.len()
}

/// Counts open brackets, and the dotted keys that lead to them.
#[derive(Default)]
struct Nesting {
    open: Vec<(char, usize)>,
    dots: usize,
}

impl Nesting {
    /// The depth of the innermost open bracket, after this letter.
    fn pass(&mut self, letter: char) -> usize {
        match letter {
            '.' => self.dots += 1,
            ',' | '\n' => self.dots = 0,
            '[' | '{' => {
                let depth = self.depth() + std::mem::take(&mut self.dots) + 1;
                self.open.push((letter, depth));
            }
            ']' | '}' => drop(self.open.pop()),
            _ => {}
        }
        self.depth()
    }

    fn depth(&self) -> usize {
        self.open.last().map_or(0, |&(_, depth)| depth)
    }

    fn is_in_list(&self) -> bool {
        matches!(self.open.last(), Some(('[', _)))
    }
}

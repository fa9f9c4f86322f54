//! Writes a command line that means the same in bash, zsh, cmd, a batch file and PowerShell.
//!
//! Double quotes are the only ones that all of those know, and no way of escaping a character works
//! in them all. So a character that some shell acts on even there is spelt out between braces, which
//! every shell passes on, and the command line reads it back.

const NAMES: [(char, &str); 5] = [
    ('"', "quote"),
    ('%', "percent"),
    ('$', "dollar"),
    ('!', "bang"),
    ('\n', "newline"),
];

pub fn command_line<Word: AsRef<str>>(words: impl IntoIterator<Item = Word>) -> String {
    let words: Vec<String> = words
        .into_iter()
        .map(|word| quoted(word.as_ref()))
        .collect();
    format!("friction {}", words.join(" "))
}

fn quoted(word: &str) -> String {
    let is_plain = |c: char| c.is_alphanumeric() || "_-./=:+".contains(c);
    // PowerShell splits a bare `-a.b` in two, and zsh takes `=a` for the path of a program.
    let is_flag = word.starts_with("--") && !word.contains('.');
    if !word.is_empty() && word.chars().all(is_plain) && (is_flag || !word.starts_with(['-', '=']))
    {
        return word.into();
    }
    let mut quoted = String::from('"');
    for (at, letter) in word.char_indices() {
        if is_safe(letter, &word[at..]) {
            quoted.push(letter);
        } else if let Some((_, name)) = NAMES.iter().find(|(named, _)| *named == letter) {
            quoted += &format!("{{{name}}}");
        } else {
            quoted += &format!("{{U+{:04X}}}", u32::from(letter));
        }
    }
    quoted + "\""
}

/// Whether the letter that starts `rest` gets through double quotes as it is.
fn is_safe(letter: char, rest: &str) -> bool {
    let next = rest.chars().nth(1);
    match letter {
        // PowerShell takes curly quotes for straight ones.
        '"' | '“' | '”' | '„' | '%' | '$' | '`' => false,
        // Before anything else it calls up an earlier command in bash and zsh.
        '!' => matches!(next, Some('=' | ' ')),
        '\\' => !matches!(next, None | Some('\\' | '!')),
        '{' => spelt_out(rest).is_none(),
        _ => letter == ' ' || !(letter.is_whitespace() || letter.is_control()),
    }
}

/// The character that is spelt out at the start of a text, and what follows it.
fn spelt_out(text: &str) -> Option<(char, &str)> {
    let (name, rest) = text.strip_prefix('{')?.split_once('}')?;
    let named = NAMES.iter().find(|(_, known)| *known == name);
    let numbered = || char::from_u32(u32::from_str_radix(name.strip_prefix("U+")?, 16).ok()?);
    Some((named.map(|&(letter, _)| letter).or_else(numbered)?, rest))
}

/// An argument with each character that was spelt out put back.
#[cfg(feature = "cli")]
pub fn read_back(mut argument: &str) -> String {
    let mut text = String::new();
    while let Some(first) = argument.chars().next() {
        let (letter, rest) = spelt_out(argument).unwrap_or((first, &argument[first.len_utf8()..]));
        text.push(letter);
        argument = rest;
    }
    text
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_what_a_shell_would_change_is_quoted_or_spelt_out() {
        for (word, written) in [
            ("--vary", "--vary"),
            ("base=1..6", "base=1..6"),
            ("at=left,right", r#""at=left,right""#),
            ("-1", r#""-1""#),
            ("=ls", r#""=ls""#),
            ("it's", r#""it's""#),
            ("m=pips != 1 and used > 2", r#""m=pips != 1 and used > 2""#),
            ("s=if a { b = 1 }", r#""s=if a { b = 1 }""#),
            (r"rules\club.toml", r#""rules\club.toml""#),
            ("stall.* <= 25%", r#""stall.* <= 25{percent}""#),
            ("d6!>4", r#""d6{bang}>4""#),
            ("it's $5", r#""it's {dollar}5""#),
            ("a == \"b\"\n", r#""a == {quote}b{quote}{newline}""#),
            ("`“\t\\", r#""{U+0060}{U+201C}{U+0009}{U+005C}""#),
            ("{quote}", r#""{U+007B}quote}""#),
        ] {
            assert_eq!(quoted(word), written);
        }
    }

    #[cfg(feature = "cli")]
    proptest::proptest! {
        #![proptest_config(proptest::test_runner::Config {
            rng_seed: proptest::test_runner::RngSeed::Fixed(1),
            failure_persistence: None,
            ..Default::default()
        })]

        #[test]
        fn any_word_is_read_back_as_it_was(word in r#"([{}"%$!\\`'“ \n=a]|quote|U\+22|\PC){0,12}"#) {
            let written = quoted(&word);
            let inside = written.trim_matches('"');
            proptest::prop_assert!(!inside.contains(['"', '%', '$', '`', '\n']));
            proptest::prop_assert_eq!(read_back(inside), word);
        }
    }
}

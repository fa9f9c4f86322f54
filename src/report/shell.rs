//! Writes a command line that can be pasted into bash, cmd or PowerShell.

pub fn command_line<Word: AsRef<str>>(words: impl IntoIterator<Item = Word>) -> String {
    let words: Vec<String> = words
        .into_iter()
        .map(|word| quoted(word.as_ref()))
        .collect();
    format!("friction {}", words.join(" "))
}

fn quoted(word: &str) -> String {
    let is_plain = |c: char| c.is_alphanumeric() || "_-./=:+".contains(c);
    // PowerShell splits a bare `-a.b` in two.
    let is_flag = word.starts_with("--") && !word.contains('.');
    if !word.is_empty() && word.chars().all(is_plain) && (is_flag || !word.starts_with('-')) {
        return word.into();
    }
    // Some shell acts on each of these even inside double quotes. cmd passes single quotes on, and
    // friction drops them.
    if word.contains(['"', '$', '`', '!']) || word.contains("\\\\") || word.ends_with('\\') {
        return format!("'{}'", word.replace('\'', r"'\''"));
    }
    format!("\"{word}\"")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_what_a_shell_would_change_is_quoted() {
        let words = [
            "tune",
            "--vary",
            "base=1..6",
            "at=left,right",
            "stall.* <= 25%",
            "it's",
            "-1",
            "costs $5",
        ];
        let expected = r#"friction tune --vary base=1..6 "at=left,right" "stall.* <= 25%" "it's" "-1" 'costs $5'"#;
        assert_eq!(command_line(words), expected);
    }
}

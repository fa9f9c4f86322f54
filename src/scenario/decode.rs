//! Decodes a file's bytes as text with plain line ends, and encodes more text to match it.

use super::limits::{MOST_FILE_BYTES, MOST_MISTAKES};
use super::separators::{self, SEPARATORS};
use super::{Mistake, Mistakes, ScenarioFile, Span};
use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

const SAVE_AS_TEXT: &str = "save it as plain text (UTF-8), with an editor such as Notepad";

/// A file's text, and how it was saved.
pub struct Decoded {
    pub text: String,
    encoding: &'static Encoding,
    line_end: &'static str,
    pub doubts: Vec<Doubt>,
}

/// A line that may not have been read as its writer sees it.
pub struct Doubt {
    /// From 0.
    pub line: usize,
    pub message: String,
    pub advice: &'static str,
}

pub fn decode(file_name: &str, bytes: &[u8]) -> Result<Decoded, Mistake> {
    let refuse = |what: &str| Mistake::new(format!("`{file_name}` {what}")).advise(SAVE_AS_TEXT);
    if bytes.len() > MOST_FILE_BYTES {
        return Err(refuse("is larger than 4 MB, the limit for a scenario")
            .advise("split it into several files"));
    }
    if bytes.starts_with(b"{\\rtf") {
        return Err(refuse("is rich text (RTF), not plain text"));
    }
    if bytes.starts_with(b"PK\x03\x04") {
        return Err(refuse(
            "is a word processor's document or a zip file, not plain text",
        ));
    }
    let (encoding, mark) =
        Encoding::for_bom(bytes).unwrap_or_else(|| (unmarked_encoding(bytes), 0));
    let is_mixed = encoding == WINDOWS_1252 && holds_utf_8(bytes);
    let is_mended = is_mixed && !must_stay_garbled(bytes);
    let text = is_mended
        .then(|| mixed(bytes).into())
        .or_else(|| encoding.decode_without_bom_handling_and_without_replacement(&bytes[mark..]))
        .ok_or_else(|| {
            refuse(&format!(
                "starts as {} text, but part of it is not",
                encoding.name()
            ))
        })?;
    if text.contains('\0') {
        return Err(refuse("is not plain text in UTF-8, UTF-16 or Windows-1252"));
    }
    let line_end = ["\r\n", "\n", "\r"]
        .into_iter()
        .find(|end| text.contains(end))
        .unwrap_or("\n");
    let mut doubts = Vec::from_iter(is_mixed.then(|| first_stray(bytes, is_mended)).flatten());
    Ok(Decoded {
        text: separators::settle(with_plain_ends(&text), &mut doubts),
        encoding: if is_mended { UTF_8 } else { encoding },
        line_end,
        doubts,
    })
}

fn with_plain_ends(text: &str) -> String {
    text.replace("\r\r\n", "\n")
        .replace("\r\n", "\n")
        .replace('\r', "\n")
}

/// Whether bytes that are not all UTF-8 have a character that surely is. In Windows-1252 a letter
/// with an accent can pass for UTF-8 before a closing mark or a caron, as in `„Gruß“`.
fn holds_utf_8(bytes: &[u8]) -> bool {
    const AFTER_A_LETTER: &[u8] = b"\x85\x8a\x8e\x91\x92\x93\x94\x96\x97\x9a\x9e\xa0\xab\xbb";
    let is_sure = |letter: char| match letter.encode_utf8(&mut [0; 4]).as_bytes() {
        [0xC2 | 0xC3, _] => true,
        // ÇÉÊËÖÜß may end a word before any sign, and in UTF-8 they start only rare characters.
        [0xC7 | 0xC9..=0xCB | 0xD6 | 0xDC | 0xDF, _] => false,
        bytes => bytes[1..].iter().any(|byte| !AFTER_A_LETTER.contains(byte)),
    };
    let mut chunks = bytes.utf8_chunks();
    chunks.any(|chunk| chunk.valid().chars().any(is_sure))
}

/// As UTF-8, and whatever is not that as Windows-1252.
fn mixed(bytes: &[u8]) -> String {
    let mut text = String::new();
    for chunk in bytes.utf8_chunks() {
        text += chunk.valid();
        text += &WINDOWS_1252.decode_without_bom_handling(chunk.invalid()).0;
    }
    text
}

/// Release 0.1.0 read a mixed file as all Windows-1252, and a file that ran then keeps its figures.
/// Mending it could make one name of two, or end a comment at a separator.
fn must_stay_garbled(bytes: &[u8]) -> bool {
    let is_sound = |text: &str| ScenarioFile::read("", text.as_bytes()).is_ok();
    let mended = mixed(bytes);
    (mended.contains(SEPARATORS) || !is_sound(&mended))
        && is_sound(&WINDOWS_1252.decode_without_bom_handling(bytes).0)
}

fn first_stray(bytes: &[u8], is_mended: bool) -> Option<Doubt> {
    let chunk = bytes.utf8_chunks().next()?;
    let stray = mixed(chunk.invalid()).chars().next()?.escape_debug();
    let mut before = with_plain_ends(chunk.valid());
    let message = if is_mended {
        before = separators::settle(before, &mut Vec::new());
        format!(
            "this file is UTF-8, but a character in this line is not, and is taken for `{stray}`"
        )
    } else {
        format!(
            "part of this file is UTF-8, but the `{stray}` in this line is not, so all is read as \
             Windows-1252, and names that look the same to you may count as two"
        )
    };
    Some(Doubt {
        line: before.matches('\n').count(),
        message,
        advice: "type it again, and any others like it, and save the file as UTF-8",
    })
}

/// Scenarios are mostly ASCII, so in UTF-16 nearly every other byte is 0.
fn unmarked_encoding(bytes: &[u8]) -> &'static Encoding {
    let zeros_from = |start: usize| {
        bytes
            .iter()
            .skip(start)
            .step_by(2)
            .filter(|&&byte| byte == 0)
            .count()
    };
    if zeros_from(1) > bytes.len() / 8 {
        UTF_16LE
    } else if zeros_from(0) > bytes.len() / 8 {
        UTF_16BE
    } else if str::from_utf8(bytes).is_ok() {
        UTF_8
    } else {
        WINDOWS_1252
    }
}

impl Decoded {
    /// `whole` is the text as it was parsed, which has the same lines.
    pub fn warnings(&self, whole: &Span) -> Mistakes {
        let warning = |doubt: &Doubt| {
            let mut lines = whole.source.text.split('\n');
            let start = lines
                .by_ref()
                .take(doubt.line)
                .map(|line| line.len() + 1)
                .sum();
            let line = whole.at(start..start + lines.next()?.len());
            Some(Mistake::at(&line, &doubt.message).advise(doubt.advice))
        };
        let doubts = self.doubts.iter().take(MOST_MISTAKES);
        doubts.filter_map(warning).collect()
    }

    /// More TOML for the end of this file. A letter that Windows-1252 lacks becomes an escape,
    /// so such letters may stand only in double quotes.
    pub fn encode_alike(&self, toml: &str) -> Vec<u8> {
        let toml = toml.replace('\n', self.line_end);
        if self.encoding == UTF_16LE {
            toml.encode_utf16().flat_map(u16::to_le_bytes).collect()
        } else if self.encoding == UTF_16BE {
            toml.encode_utf16().flat_map(u16::to_be_bytes).collect()
        } else {
            let encode = |letter: char| {
                let mut buffer = [0; 4];
                let (bytes, _, is_lacking) = self.encoding.encode(letter.encode_utf8(&mut buffer));
                if is_lacking {
                    format!("\\U{:08X}", u32::from(letter)).into_bytes()
                } else {
                    bytes.into_owned()
                }
            };
            toml.chars().flat_map(encode).collect()
        }
    }
}

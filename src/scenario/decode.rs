//! Decodes a file's bytes as text with plain line ends, and encodes more text to match it.

use super::Mistake;
use super::limits::MOST_FILE_BYTES;
use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

const SAVE_AS_TEXT: &str = "save it as plain text (UTF-8), with an editor such as Notepad";

/// A file's text, and how it was saved.
pub struct Decoded {
    pub text: String,
    encoding: &'static Encoding,
    line_end: &'static str,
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
    let text = encoding
        .decode_without_bom_handling_and_without_replacement(&bytes[mark..])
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
    let text = text
        .replace("\r\r\n", "\n")
        .replace("\r\n", "\n")
        .replace(['\r', '\u{2028}', '\u{2029}'], "\n");
    Ok(Decoded {
        text,
        encoding,
        line_end,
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

//! Packs a rule into the fragment of a link, and unpacks it.
//!
//! Links are stored data: every later release must open them. A link is its version, a full stop,
//! and a body. In version 1 the body is the rule's name, a line break and its text, in UTF-8,
//! compressed as zlib and written in URL-safe base64 with no padding.

use crate::scenario::{MOST_FILE_BYTES, Mistake, decode};
use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use miniz_oxide::deflate::compress_to_vec_zlib;
use miniz_oxide::inflate::{TINFLStatus, decompress_to_vec_zlib_with_limit};
use serde::{Deserialize, Serialize};

const VERSION: u32 = 1;
const LONGEST_NAME: usize = 200;
/// A name's characters take up to four bytes each.
const MOST_BYTES: usize = MOST_FILE_BYTES + 4 * LONGEST_NAME + 1;

#[derive(Debug, PartialEq, Serialize, Deserialize)]
pub struct Shared {
    pub name: String,
    pub text: String,
}

pub fn pack(shared: &Shared) -> Result<String, Mistake> {
    if shared.text.len() > MOST_FILE_BYTES {
        return Err(Mistake::new(
            "this rule is larger than 4 MB, the limit for a scenario",
        ));
    }
    let body = format!("{}\n{}", plain_name(&shared.name), shared.text);
    let body = URL_SAFE_NO_PAD.encode(compress_to_vec_zlib(body.as_bytes(), 9));
    Ok(format!("{VERSION}.{body}"))
}

pub fn unpack(packed: &str) -> Result<Shared, Mistake> {
    let again = "ask for the link again, or for the rule's file";
    let broken = || Mistake::new("this link is damaged, and its rule cannot be read").advise(again);
    let cut_off =
        || Mistake::new("this link is cut off, so part of its rule is missing").advise(again);
    let huge =
        || Mistake::new("the rule in this link is larger than 4 MB, the limit for a scenario");

    let (version, body) = packed.split_once('.').ok_or_else(broken)?;
    match version.parse().map_err(|_| broken())? {
        VERSION => {}
        0 => return Err(broken()),
        _ => {
            let mistake = Mistake::new("this link was made by a newer friction");
            return Err(mistake.advise("open it in the newest workbench"));
        }
    }
    if body.len() > 2 * MOST_BYTES {
        return Err(huge());
    }
    // A forum may take the punctuation after a link for part of it.
    let body = body.trim_end_matches(['.', ',', ')', ']', '!', '?', ';', ' ', '\n']);
    // A link that is cut off may end in the middle of a group of four letters.
    let whole_groups = || URL_SAFE_NO_PAD.decode(&body.as_bytes()[..body.len() / 4 * 4]);
    let bytes = URL_SAFE_NO_PAD
        .decode(body)
        .or_else(|_| whole_groups())
        .map_err(|_| broken())?;
    let bytes =
        decompress_to_vec_zlib_with_limit(&bytes, MOST_BYTES).map_err(|error| {
            match error.status {
                TINFLStatus::HasMoreOutput => huge(),
                TINFLStatus::NeedsMoreInput | TINFLStatus::FailedCannotMakeProgress => cut_off(),
                _ => broken(),
            }
        })?;
    let body = String::from_utf8(bytes).map_err(|_| broken())?;
    let (name, text) = body.split_once('\n').ok_or_else(broken)?;
    if text.len() > MOST_FILE_BYTES {
        return Err(huge());
    }
    let name = plain_name(name);
    let text = decode(&name, text.as_bytes())?.text;
    Ok(Shared { name, text })
}

fn plain_name(name: &str) -> String {
    name.chars()
        .filter(|letter| !letter.is_control())
        .take(LONGEST_NAME)
        .collect()
}

//! What a command needs from the program that runs it: someone to hear its progress, a way to be
//! stopped, and fonts.

use std::sync::Arc;

/// The program that runs a command. Every method has a default, and may be called from any thread.
pub trait Host: Sync {
    /// Hears that `done` of `total` units of work are done. `total` grows when more work turns up.
    fn progress(&self, _done: u64, _total: u64) {}

    /// Asked many times a second. Once it is true, the command soon ends with an error.
    fn is_cancelled(&self) -> bool {
        false
    }

    /// A font for a character that the built-in one lacks. Without it, a PNG shows a box.
    fn font_with(&self, _character: char) -> Option<Font> {
        None
    }
}

/// Hears nothing, never cancels and has no fonts.
impl Host for () {}

/// One face of a TrueType or OpenType file.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Font {
    pub(crate) bytes: Arc<[u8]>,
    pub(crate) index: u32,
}

impl Font {
    /// `index` picks a face in a collection (`.ttc`), and is otherwise 0.
    pub fn new(bytes: impl Into<Arc<[u8]>>, index: u32) -> Self {
        Self {
            bytes: bytes.into(),
            index,
        }
    }
}

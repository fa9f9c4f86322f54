//! `run --watch` and `run --open`.

use super::console;
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Duration;

/// Reading a small file a few times a second costs nothing, and works on every drive and with
/// every editor's way of saving.
const PAUSE: Duration = Duration::from_millis(150);

/// Waits until a file holds something other than these bytes, and has stopped changing.
pub fn wait_for_change(path: &Path, as_run: &[u8]) {
    let mut before = None;
    loop {
        std::thread::sleep(PAUSE);
        // While an editor saves, the file may be missing or empty for a moment.
        let now = super::scenarios::read(path)
            .ok()
            .filter(|bytes| !bytes.is_empty());
        if now == before && now.as_ref().is_some_and(|bytes| bytes != as_run) {
            return;
        }
        before = now;
    }
}

/// Shows a page in the user's browser, or in the program that `BROWSER` names.
pub fn open(page: &Path) {
    let usual = if cfg!(windows) {
        "explorer"
    } else if cfg!(target_os = "macos") {
        "open"
    } else {
        "xdg-open"
    };
    let program = std::env::var_os("BROWSER")
        .filter(|name| !name.is_empty())
        .unwrap_or(usual.into());
    // A whole path cannot be taken for a flag.
    let started = std::path::absolute(page).and_then(|page| {
        let mut command = Command::new(&program);
        command
            .arg(page)
            .stdin(Stdio::null())
            .stdout(Stdio::null())
            .stderr(Stdio::null())
            .spawn()
    });
    if let Err(error) = started {
        let (program, page) = (program.display(), page.display());
        console::note(&format!(
            "Cannot start `{program}` ({error}). Open {page} yourself."
        ));
    }
}

//! Tries again where a file is refused for a moment, as it is while a virus scanner, a search index
//! or a cloud drive reads it.

use std::io::{self, ErrorKind};
use std::time::Duration;

/// Each pause is twice the one before, so they come to about five seconds.
const FIRST_PAUSE: Duration = Duration::from_millis(10);
const MOST_PAUSES: u32 = 9;

pub fn patiently(work: impl FnMut() -> io::Result<()>) -> io::Result<()> {
    with_pauses(work, std::thread::sleep)
}

fn with_pauses(
    mut work: impl FnMut() -> io::Result<()>,
    mut pause: impl FnMut(Duration),
) -> io::Result<()> {
    for pauses in 0..MOST_PAUSES {
        match work() {
            Err(error) if may_pass(&error) => pause(FIRST_PAUSE * (1 << pauses)),
            done => return done,
        }
    }
    work()
}

fn may_pass(error: &io::Error) -> bool {
    // Windows' sharing and lock violations have no kind of their own.
    let is_held = cfg!(windows) && matches!(error.raw_os_error(), Some(32 | 33));
    is_held
        || matches!(
            error.kind(),
            ErrorKind::PermissionDenied | ErrorKind::ResourceBusy | ErrorKind::DirectoryNotEmpty
        )
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_refusal_that_may_pass_is_waited_for_and_not_for_ever() {
        let waited = |kind: ErrorKind| {
            let mut waited = Duration::ZERO;
            let error = with_pauses(|| Err(kind.into()), |pause| waited += pause).unwrap_err();
            assert_eq!(error.kind(), kind);
            waited.as_millis()
        };
        assert_eq!(waited(ErrorKind::PermissionDenied), 5110);
        assert_eq!(waited(ErrorKind::StorageFull), 0);
    }
}

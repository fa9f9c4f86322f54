//! Why a command ends without success, and its exit code.

use crate::scenario::Mistake;
use crate::study::Failure;

#[derive(Debug)]
pub enum Stop {
    Study(Failure),
    /// The work could not be done or kept, through no fault in the arguments or the scenario.
    Failed(Mistake),
    /// No setting of `tune` meets the limits, as its answer has said.
    Unmet,
    /// There are warnings, which have been shown, and `--strict` was given.
    Warned,
}

impl<Cause: Into<Failure>> From<Cause> for Stop {
    fn from(cause: Cause) -> Self {
        Self::Study(cause.into())
    }
}

impl Stop {
    pub fn exit_code(&self) -> u8 {
        match self {
            Self::Study(Failure::Mistakes(_)) | Self::Warned => 2,
            _ => 1,
        }
    }

    /// With colours. `None` if there is nothing more to say.
    pub fn message(&self) -> Option<String> {
        match self {
            Self::Study(failure) => Some(failure.render(true)),
            Self::Failed(mistake) => Some(mistake.render(true)),
            Self::Unmet => None,
            Self::Warned => {
                Some(Mistake::new("there are warnings, and --strict allows none").render(true))
            }
        }
    }
}

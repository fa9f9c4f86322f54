//! What can interrupt the reference's play.

/// Why play did not go on.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Halt {
    /// An error in play.
    Error,
    /// A `stop` on its way to its loop.
    Stop,
    /// The end of the game, on its way out of the turn.
    Ended,
    /// A run of luck too unlikely to follow.
    Negligible,
}

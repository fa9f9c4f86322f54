//! What the targets share. A panic, a hang or a runaway allocation is a finding; a refusal is not.

use friction::{Engine, Error, Options, Scenario};

pub fn sample() -> Scenario {
    Scenario::from_bytes("sample.toml", include_bytes!("sample.toml")).unwrap()
}

pub fn one_game() -> Options {
    Options::new().engine(Engine::Simulate).games(1)
}

/// Showing a message is part of the work, and must not let a file steer the terminal.
pub fn show<Done>(result: Result<Done, Error>) {
    if let Err(error) = result {
        assert!(
            !error
                .to_string()
                .contains(|letter: char| letter.is_control() && letter != '\n')
        );
    }
}

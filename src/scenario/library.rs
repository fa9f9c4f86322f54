//! The scenarios that are built in, so that they run by name from any folder.

use super::key_of;

#[derive(Debug)]
pub struct BuiltIn {
    pub name: &'static str,
    pub text: &'static str,
}

macro_rules! built_in {
    ($($name:literal),* $(,)?) => {
        &[$(BuiltIn {
            name: $name,
            text: include_str!(concat!("../../scenarios/", $name, ".toml")),
        }),*]
    };
}

pub fn all() -> &'static [BuiltIn] {
    built_in![
        "zonal-command",
        "activation-chart",
        "command-cards",
        "dba-pips",
        "napoleons-war",
        "reaction-test",
        "black-powder",
        "warmaster",
        "tea-break",
        "order-dice",
        "command-dice",
        "zonal-battle",
        "activation-battle",
        "nightfall",
        "morale-chits",
        "zonal-attack",
        "dice-to-risk",
        "press-on",
        "starter"
    ]
}

/// In any letter case, with or without `.toml`.
pub fn find(name: &str) -> Option<&'static BuiltIn> {
    let key = key_of(name);
    all()
        .iter()
        .find(|scenario| scenario.name == key.strip_suffix(".toml").unwrap_or(&key))
}

//! The built-in rules, each with a sentence that helps a newcomer to pick one.

use crate::scenario::{Mistakes, ScenarioFile, library};
use serde::Serialize;

const KINDS: [(&str, &str); 19] = [
    (
        "zonal-command",
        "Roll for command points, then roll for the zone that gets each one.",
    ),
    (
        "activation-chart",
        "Each command tests, and a chart says how its leader's temperament takes it.",
    ),
    (
        "command-cards",
        "Play a card from a hand to order the left, the centre or the right.",
    ),
    (
        "dba-pips",
        "One die gives the points, and orders far from the general cost more.",
    ),
    (
        "napoleons-war",
        "A steady number of points, with a little added by a die.",
    ),
    (
        "reaction-test",
        "Roll two dice against a leader's rating, and count the passes.",
    ),
    (
        "black-powder",
        "Roll under a staff rating: the further under, the more moves.",
    ),
    (
        "warmaster",
        "Order unit after unit, until one roll fails and ends the turn.",
    ),
    (
        "tea-break",
        "Units act as their cards come up, until a stop card ends the turn.",
    ),
    (
        "order-dice",
        "Two armies draw their order dice from one bag.",
    ),
    (
        "command-dice",
        "Throw a handful of dice, and read each face as a kind of order.",
    ),
    (
        "zonal-battle",
        "Two armies on command points, played until one has six banners.",
    ),
    (
        "activation-battle",
        "Two armies on temperament charts, played until one breaks.",
    ),
    (
        "nightfall",
        "The game ends once the command dice add up to an agreed number.",
    ),
    (
        "morale-chits",
        "Each loss draws a chit from a shared pot, until one side breaks.",
    ),
    (
        "zonal-attack",
        "The player picks where the commander rides, until every zone has carried its objective.",
    ),
    (
        "dice-to-risk",
        "The player picks a figure and how many dice to risk, and two failures end the turn.",
    ),
    (
        "press-on",
        "Two columns race for a bridge, and each may halt or risk the ground it has gained.",
    ),
    (
        "starter",
        "A small rule to make your own: each command rolls for its orders.",
    ),
];

#[derive(Debug, Serialize)]
pub struct Exhibit {
    pub name: &'static str,
    pub title: String,
    pub kind: &'static str,
    pub text: &'static str,
}

pub fn gallery() -> Result<Vec<Exhibit>, Mistakes> {
    let exhibit = |rule: &library::BuiltIn| {
        let kind = KINDS.iter().find(|(name, _)| *name == rule.name);
        Ok(Exhibit {
            name: rule.name,
            title: ScenarioFile::read(rule.name, rule.text.as_bytes())?
                .title()
                .to_owned(),
            kind: kind.map_or("", |(_, kind)| kind),
            text: rule.text,
        })
    };
    library::all().iter().map(exhibit).collect()
}

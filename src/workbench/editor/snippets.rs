//! Pieces of rule that are often needed, for the editor to insert.

use serde::Serialize;

#[derive(Debug, Serialize)]
pub struct Snippet {
    pub label: &'static str,
    pub about: &'static str,
    pub place: Place,
    /// `${name}` is a field, which starts as `name`. Fields with one name change together.
    pub template: &'static str,
}

#[derive(Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "camelCase")]
pub enum Place {
    Rule,
    File,
}

// In CodeMirror, a field that is only a number is a place in the order of fields. So numbers are
// written `${order:number}`.
pub const SNIPPETS: [Snippet; 17] = [
    Snippet {
        label: "Reroll",
        about: "Roll a die, and roll again once if it is low.",
        place: Place::Rule,
        template: "${die} = d6\nif ${die} <= ${1:2} { ${die} = d6 }",
    },
    Snippet {
        label: "Test for each unit",
        about: "Each named unit rolls, and gets an order if it passes.",
        place: Place::Rule,
        template: "for unit in units {\n  if d6 >= ${1:4} { orders[unit.zone] += 1 }\n}",
    },
    Snippet {
        label: "Roll for each zone",
        about: "Each zone rolls for its own orders.",
        place: Place::Rule,
        template: "for z in zones { orders[z] += ${d3} }",
    },
    Snippet {
        label: "Count the passes",
        about: "Throw several dice, and count those that pass.",
        place: Place::Rule,
        template: "${passes} = count(${3d6} >= ${1:4})",
    },
    Snippet {
        label: "Keep the best dice",
        about: "Throw three dice, and add the highest two.",
        place: Place::Rule,
        template: "${score} = highest(${1:2}, ${3d6})",
    },
    Snippet {
        label: "Roll again on a 6",
        about: "Add the dice for as long as they come up 6.",
        place: Place::Rule,
        template: "repeat until ${die} < 6 {\n  ${die} = d6\n  ${score} += ${die}\n}",
    },
    Snippet {
        label: "Order until one fails",
        about: "Each zone tests in turn, and the first failure ends the turn.",
        place: Place::Rule,
        template: "for z in zones {\n  if 2d6 > ${1:8} { stop }\n  orders[z] += 1\n}",
    },
    Snippet {
        label: "Help the neediest zone",
        about: "One more order goes to the zone that has fewest.",
        place: Place::Rule,
        template: "${neediest} = best(-orders[z] for z in zones)\norders[${neediest}] += 1",
    },
    Snippet {
        label: "Let the player choose",
        about: "One more order goes where the player likes. The player needs a goal.",
        place: Place::Rule,
        template: "${helped} = choose(zones)\norders[${helped}] += 1",
    },
    Snippet {
        label: "End the game",
        about: "From some turn on, a die may end the game.",
        place: Place::Rule,
        template: "if turn >= ${1:6} and ${d6} == 6 { end game }",
    },
    Snippet {
        label: "Lose a unit",
        about: "Each zone may lose a unit, for the rest of the game.",
        place: Place::Rule,
        template: "for z in zones {\n  if d6 <= ${1:1} { lose(z) }\n}",
    },
    Snippet {
        label: "Table",
        about: "A table to read with a die, as in swing[d6].",
        place: Place::File,
        template: "[tables.${swing}]\n1-2 = -1\n3-4 = 0\n5-6 = 1",
    },
    Snippet {
        label: "Deck",
        about: "Cards to draw, as in card = draw(command).",
        place: Place::File,
        template: "[decks.${command}.cards]\n${advance} = { count = 4, moves = 2 }\n${hold} = 2",
    },
    Snippet {
        label: "Variant",
        about: "A proposal to set beside the plain rule.",
        place: Place::File,
        template: "[variants.\"${short game}\"]\nabout = \"${What it changes.}\"\n${turns = 6}",
    },
    Snippet {
        label: "Question",
        about: "A measure of your own.",
        place: Place::File,
        template: "[measures.${busy}]\nvalue = \"${used >= 3}\"\n\
                   label = \"${Three orders or more}\"\nbetter = \"higher\"",
    },
    Snippet {
        label: "Player's goal",
        about: "What the player tries for, wherever the rule says choose.",
        place: Place::File,
        template: "[player]\ngoal = \"${highest} ${total_used}\"",
    },
    Snippet {
        label: "Sweep",
        about: "Try a range of values in every report.",
        place: Place::File,
        template: "[sweeps.\"${game length}\"]\nvary = { ${turns} = \"${4..12}\" }\n\
                   show = [\"${stalls}\"]",
    },
];

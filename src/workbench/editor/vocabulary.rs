//! The names that all rule text has, each with a hint for the editor's menu.

pub const KEYWORDS: [&str; 14] = [
    "if", "else", "repeat", "until", "for", "in", "by", "stop", "and", "or", "not", "true",
    "false", "none",
];

pub const BUILT_IN: [(&str, &str); 14] = [
    ("orders", "given so far this turn"),
    ("used", "orders that there are units for"),
    ("stall", "whether no order is used"),
    ("results", "results[ZONE][WORD] += 1"),
    ("turn", "this turn's number"),
    ("turns", "the most turns that a game lasts"),
    ("zones", "all the zones"),
    ("units", "all the units"),
    ("wasted", "in measures: orders - used"),
    ("total_used", "in measures: over the game"),
    ("stalls", "in measures: over the game"),
    ("longest_stall", "in measures: turns running"),
    ("drought", "in measures: a zone's longest wait"),
    ("worst_drought", "in measures: the longest wait of any zone"),
];

/// A file's own names win over these.
pub const OF_WHOLE_GAMES: [(&str, &str); 10] = [
    ("end game", "nothing after it is done"),
    ("lost", "units lost so far"),
    ("standing", "units that are left"),
    ("side", "in a battle: this side"),
    ("enemy", "in a battle: the other side"),
    ("sides", "in a battle: all the sides"),
    ("length", "in measures: the turns played"),
    ("out_of_turns", "in measures: nothing ended the game"),
    ("wins", "in measures: this side won"),
    ("drawn", "in measures: nobody won"),
];

pub const FUNCTIONS: [(&str, &str); 29] = [
    ("count", "count(5d6 >= 5)"),
    ("highest", "highest(2, 3d6)"),
    ("lowest", "lowest(2, 3d6)"),
    ("roll", "throw = roll(5d6)"),
    ("min", "min(a, b)"),
    ("max", "max(a, b)"),
    ("abs", "abs(x)"),
    ("clamp", "clamp(x, low, high)"),
    ("round_down", "round_down(a / b)"),
    ("round_up", "round_up(a / b)"),
    ("distance", "distance(ZONE, ZONE)"),
    ("toward", "toward(from, to)"),
    ("sum", "sum(E for x in LIST)"),
    ("any", "any(C for x in LIST)"),
    ("all", "all(C for x in LIST)"),
    ("best", "best(E for x in LIST)"),
    ("choose", "x = choose(LIST): the player decides"),
    ("draw", "card = draw(DECK)"),
    ("play", "card = play(SCORE for c in DECK)"),
    ("shuffle", "shuffle(DECK)"),
    ("remove", "remove(DECK, CARD)"),
    ("lose", "lose(ZONE, N)"),
    ("win", "win(SIDE)"),
    ("act", "in the battle's steps: act(SIDE)"),
    ("skip", "in the battle's steps: skip(SIDE)"),
    ("total", "in measures: total(E)"),
    ("longest", "in measures: longest(C)"),
    ("first", "in measures: first(C)"),
    ("last", "in measures: last(E)"),
];

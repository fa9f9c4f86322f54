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
    ("turns", "the length of the game"),
    ("zones", "all the zones"),
    ("units", "all the units"),
    ("wasted", "in measures: orders - used"),
    ("total_used", "in measures: over the game"),
    ("stalls", "in measures: over the game"),
    ("longest_stall", "in measures: turns running"),
    ("drought", "in measures: a zone's longest wait"),
    ("worst_drought", "in measures: the longest wait of any zone"),
];

pub const FUNCTIONS: [(&str, &str); 24] = [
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
    ("draw", "card = draw(DECK)"),
    ("play", "card = play(SCORE for c in DECK)"),
    ("shuffle", "shuffle(DECK)"),
    ("remove", "remove(DECK, CARD)"),
    ("total", "in measures: total(E)"),
    ("longest", "in measures: longest(C)"),
    ("first", "in measures: first(C)"),
    ("last", "in measures: last(E)"),
];

//! Each part of rule text against an answer worked out on paper. Both engines run, and check each
//! other.

use friction::{Engine, Error, Options, Results, Scenario};

const ZONES: &str = "[zones]\nleft.units = 2\ncentre.units = 3\nright.units = 1";

fn run(
    turns: u32,
    step: &str,
    sections: &str,
    measure: &str,
    engine: Engine,
) -> Result<Results, Error> {
    let text = format!(
        "turns = {turns}\n{sections}\n[steps]\nact = '''\n{step}'''\n[measures]\nasked = '''{measure}'''"
    );
    Scenario::from_bytes("rule.toml", text.as_bytes())?
        .run(&Options::new().games(2_000).show("asked").engine(engine))
}

#[track_caller]
fn assert_odds(turns: u32, step: &str, sections: &str, measure: &str, answer: f64) {
    let results = run(turns, step, sections, measure, Engine::Both)
        .unwrap_or_else(|error| panic!("{step}\n{error}"));
    let exact = results.cases()[0]
        .figure("asked")
        .unwrap()
        .exact()
        .expect(step);
    assert!(
        (exact - answer).abs() < 1e-9,
        "{step}\n{measure} is {exact}, not {answer}"
    );
}

/// Each step sets `x`, whose mean in one turn is given.
#[track_caller]
fn assert_means(sections: &str, steps: &[(&str, f64)]) {
    for &(step, mean) in steps {
        assert_odds(1, step, sections, "x", mean);
    }
}

#[test]
fn dice() {
    assert_means(
        "",
        &[
            ("x = (d3)d6", 7.0),
            ("x = (-2)d6 + 0d6", 0.0),
            ("x = d(d4)", 1.75),
            ("x = (d40)d2", 30.75),
            ("x = -2d6", -7.0),
            ("x = count(5d6 >= 5)", 5.0 / 3.0),
            ("x = count(3 > 3d6) + count(4d6 in 2..4)", 3.0),
            ("x = count(2d6 >= d6) == 2", 91.0 / 216.0),
            ("x = highest(3d6)", 119.0 / 24.0),
            ("x = highest(3, 4d6)", 15_869.0 / 1_296.0),
            ("x = lowest(2, 3d6)", 133.0 / 24.0),
            ("x = highest(5, 2d6) + lowest(0, 2d6) + lowest(0d6)", 7.0),
            ("x = lowest((d2 - 1)d6)", 1.75),
            ("n = d2; x = highest(n, 2d6)", (161.0 / 36.0 + 7.0) / 2.0),
        ],
    );
}

#[test]
fn dice_from_tables() {
    assert_means(
        "[tables]\naverage = [2, 3, 3, 4, 4, 5]",
        &[("x = 2d(average) == 7", 10.0 / 36.0)],
    );
    assert_means(
        "[tables.fate]\n-1 = -5\n'0..2' = 1",
        &[
            ("x = d(fate)", -0.5),
            ("x = highest(2d(fate))", 10.0 / 16.0),
            ("t = roll(2d(fate)); x = t[2]", -26.0 / 16.0),
        ],
    );
    assert_means(
        "[tables.battle]\n1-2 = 'foot'\n3 = 'flag'\n4-6 = 'miss'",
        &[
            ("x = count(3d(battle) == foot)", 1.0),
            ("x = d(battle) != miss", 0.5),
            ("t = roll(6d(battle)); x = count(t == flag)", 1.0),
        ],
    );
    assert_means(
        "[tables.die]\n1 = [1, 1, 4]\n2 = [5, 7]",
        &[("x = 2d(die[d2])", 8.0)],
    );
}

#[test]
fn kept_throws() {
    assert_means(
        ZONES,
        &[
            ("t = roll(3d6); x = t[2]", 3.5),
            ("t = roll(3d6); x = t[0] + t[4]", 0.0),
            ("t = roll(3d6); x = highest(2, t)", 203.0 / 24.0),
            ("t = roll(3d6); x = sum(t) == t[1] + t[2] + lowest(t)", 1.0),
            ("if d2 == 1 { t = roll(2d6) }; x = sum(t)", 3.5),
            (
                "t = roll(2d4); kept = t; t = roll(d8); x = sum(kept) + sum(t)",
                9.5,
            ),
            (
                "for z in zones { t[z] = roll((z.units)d2) }; x = count(t[centre] == 2) + t[right][2]",
                1.5,
            ),
        ],
    );
}

#[test]
fn exploding_dice() {
    assert_means(
        "",
        &[
            ("x = d6!", 4.2),
            ("x = 3D10! + 0d2!", 55.0 / 3.0),
            ("x = (d3)d6!", 8.4),
            ("x = 2d(d2 + 1)!", 6.0),
            ("x = d6! == 6", 0.0),
            ("x = d6!>=8", 5.0 / 36.0),
            ("x = d6!=3", 5.0 / 6.0),
            ("x = d(6)!=6", 5.0 / 6.0),
            ("x = count(4d6! > 6)", 4.0 / 6.0),
            ("x = count(30d6! in 7..11)", 150.0 / 36.0),
            // A d2! is 1 + 2k with a chance of 1 in 2^(k + 1).
            ("x = lowest(2d2!)", 5.0 / 3.0),
            ("x = highest(2d2!)", 13.0 / 3.0),
            ("x = lowest(2, 3d2!)", 9.0 / 7.0 + 17.0 / 7.0),
            (
                "x = highest(5, 2d6!) + lowest(0, 2d6!) + highest(0d6!)",
                8.4,
            ),
            ("n = d2; x = highest(n, 2d2!)", (13.0 / 3.0 + 6.0) / 2.0),
            ("t = roll(2d2!); x = t[2] + t[3]", 5.0 / 3.0),
            ("t = roll(2d2!); x = highest(t)", 13.0 / 3.0),
            ("t = roll(2d6!); x = sum(t) + count(t < 2)", 8.4 + 1.0 / 3.0),
            (
                "if d2 == 1 { t = roll(d6!) } else { t = roll(2d6) }; x = sum(t)",
                5.6,
            ),
        ],
    );
    assert_means(
        "[tables]\nt = { 1-5 = 0, '7+' = 6 }",
        &[("x = t[d6!]", 1.0)],
    );
}

#[test]
fn the_best_few_of_many_exploding_dice() {
    let step = "x = highest(3, 6d10!)";
    assert_odds(1, step, "", "x", 26.541_821_955_167);
    assert_odds(1, step, "", "x >= 30", 0.309_376_24);
}

#[test]
fn mixed_throws() {
    assert_means(
        "",
        &[
            ("t = roll(d10, 2d8); x = sum(t)", 14.5),
            ("t = roll(d10, 2d8); x = count(t >= 8)", 0.55),
            ("t = roll(d2, d4); x = t[1]", 21.0 / 8.0),
            ("t = roll(d2, 0d6, d4); x = lowest(t)", 11.0 / 8.0),
            ("t = roll(d2!, d2); x = t[2]", 1.25),
            ("t = roll(d2, d2!); x = highest(t)", 3.25),
        ],
    );
    assert_means(
        "[tables]\nfate = [-1, 0]",
        &[
            ("t = roll(d(fate), d2!); x = 10 * t[2] + t[1]", -2.0),
            (
                "t = roll(d(fate), (d2 - 1)d2!); x = count(die < 1 for die in t)",
                1.0,
            ),
        ],
    );
}

#[test]
fn a_throw_is_a_list_from_its_highest_die() {
    assert_means(
        ZONES,
        &[
            ("t = roll(2d6); for die in t { x = die }", 91.0 / 36.0),
            (
                "t = roll(2d6); for die in t { x = die; stop }",
                161.0 / 36.0,
            ),
            (
                "t = roll(2d6); for die in t { x += die; t = roll(9d2) }",
                7.0,
            ),
            ("t = roll((d3)d6); for die in t { x += d(die) }", 4.5),
            ("if d2 == 1 { t = roll(2d6) }; for die in t { x += 1 }", 1.0),
            ("t = roll(2d6); x = max(-die for die in t)", -91.0 / 36.0),
            ("t = roll(2d6); x = min(die for die in t)", 91.0 / 36.0),
            ("t = roll(2d3); x = sum(die * die for die in t)", 28.0 / 3.0),
            (
                "t = roll(3d6); x = any(count(t == die) > 1 for die in t)",
                4.0 / 9.0,
            ),
            ("t = roll(d4, d6); x = all(die > 2 for die in t)", 1.0 / 3.0),
            ("t = roll(2d6); x = best(-die for die in t)", 91.0 / 36.0),
            ("t = roll(3d6); x = best(0 for die in t)", 3.5),
            (
                "t = roll(2d3); x = sum(count(a > b for b in t) for a in t)",
                2.0 / 3.0,
            ),
            ("t = roll(2d2!); for die in t { x = die }", 5.0 / 3.0),
            ("t[left] = roll(2d6); x = sum(die for die in t[left])", 7.0),
        ],
    );
    let chosen = "t = roll(3d6); x = choose(t)";
    assert_means(
        "[player]\ngoal = 'highest asked'",
        &[(chosen, 119.0 / 24.0)],
    );
    assert_means(
        "[player]\nplays = 'random'",
        &[
            (chosen, 3.5),
            (
                "t = roll(d1, 2d2); x = choose(die > 0 for die in t)",
                4.0 / 3.0,
            ),
        ],
    );
}

#[test]
fn a_table_may_have_gaps_that_no_roll_falls_in() {
    let chart = "[tables]\nt = { 11-13 = 0, 21-23 = 3, 31-32 = 6, 33 = 9 }";
    let steps = [
        "x = t[10 * d3 + d3]",
        "r = 10 * d3 + d3; x = t[r]",
        "tens = d3; ones = d3; x = t[tens * 10 + ones]",
        "if turn == 1 { r[1] = d3; r[2] = d3; x = t[10 * r[1] + r[2]] }",
        "repeat until d2 == 1 { r = 10 * d3 + d3 }; x = t[r]",
    ];
    assert_means(chart, &steps.map(|step| (step, 10.0 / 3.0)));
    assert_means(chart, &[("x = t[10 * (d3 + 1) + d3]", 19.0 / 3.0)]);
    let remembered = format!("{chart}\n[state]\nr = 11");
    assert_odds(2, "x = t[r]; r = 10 * d3 + d3", &remembered, "x", 5.0 / 3.0);
}

#[test]
fn arithmetic_and_conditions() {
    assert_means(
        ZONES,
        &[
            ("x = round_down(-7 / 2)", -4.0),
            (
                "x = round_up(-7 / 2) + 10 * round_up(7 / -2) + 100 * round_down(-7 / -2)",
                267.0,
            ),
            ("x = round_up(3 * d4 / 2)", 4.0),
            ("x = 2 + 3 * -4 - 1 - 1", -12.0),
            (
                "x = true + (2 in 2..4) + (not 1 > 2 and false or true)",
                3.0,
            ),
            ("x = clamp(d6, 2, 4) + abs(d3 - 3)", 19.0 / 6.0 + 1.0),
            ("x = toward(d6, 3, 2)", 19.0 / 6.0),
            (
                "x = distance(toward(left, right), right) + 10 * distance(toward(right, left, 9), left)",
                1.0,
            ),
            ("r = d6; x = 1 if r < 3 else 10 if r < 6 else 100", 22.0),
            (
                "r = d6; if r < 3 { x = 1 } else if r < 6 { x += 10 } else { x -= 100 }",
                -68.0 / 6.0,
            ),
            ("x = 150 * 200 - 15000 - 15000 - 30000", -30_000.0),
        ],
    );
}

#[test]
fn loops_and_lists() {
    assert_means(
        ZONES,
        &[
            ("n = 3; repeat n { n += 1; x += 1 }", 3.0),
            ("repeat d3 - 2 { x += 1 }", 1.0 / 3.0),
            ("repeat d50 { x += 2 }", 51.0),
            ("repeat until r != 6 { r = d6; x += r }", 4.2),
            ("repeat until true { x += 1 }", 1.0),
            ("repeat until false { if d4 == 1 { stop }; x += 1 }", 3.0),
            (
                "repeat 3 { repeat 3 { if d2 == 1 { stop }; x += 1 } }",
                21.0 / 8.0,
            ),
            (
                "for n in 6..1 { x += n }; for a in 1..3 { for b in 1..a { x += b } }",
                10.0,
            ),
            (
                "for z in zones by z.units { x = 10 * x + distance(z, left) }",
                102.0,
            ),
            (
                "for z in zones by z == right { x = 10 * x + distance(z, left) }",
                201.0,
            ),
            (
                "for u in units { if d2 == 1 { stop }; x += 1 }",
                63.0 / 64.0,
            ),
            (
                "at = best(0 for z in zones); x = count(u.zone == at for u in units) + sum(1 for u in at.units)",
                4.0,
            ),
            ("x = best(min(z.units, 2) for z in zones) == left", 0.5),
            (
                "x = all(d2 == 1 for z in zones) + 8 * any(d2 == 1 for z in zones)",
                57.0 / 8.0,
            ),
            (
                "seen[d6] += 1; seen[d6] += 1; x = max(seen[n] for n in 1..6) == 2",
                1.0 / 6.0,
            ),
            (
                "orders[left] = -1; x = 10 * used + stall; orders[left] = 0",
                1.0,
            ),
            (
                "orders[right] = d3 - 1; x = 10 * used + stall[right] + 100 * orders",
                107.0,
            ),
        ],
    );
}

#[test]
fn a_modified_roll_reads_the_nearest_row() {
    let table = "[tables.swing]\n1 = -2\n'2 and 3' = 0\n4-6 = 1";
    assert_means(
        table,
        &[
            ("x = swing[d6 - 3]", -8.0 / 6.0),
            ("x = swing[d6 + 90]", 1.0),
        ],
    );
    assert_means(
        "[tables.far]\n'1..5000' = 0\n'5001+' = 4",
        &[("x = far[d10000]", 2.0)],
    );
}

#[test]
fn decks() {
    let deck = "[decks.pack.cards]\nace = 1\nking = 2";
    assert_odds(
        1,
        "a = draw(pack); b = draw(pack)",
        deck,
        "a == king and b == king",
        1.0 / 3.0,
    );
    assert_odds(9, "a = draw(pack)", deck, "total(a == ace) == 3", 1.0);
    assert_odds(
        2,
        "shuffle(pack); a = draw(pack)",
        deck,
        "total(a == ace) == 2",
        1.0 / 9.0,
    );
    // The card in play is not among the discards that are shuffled for the next.
    assert_odds(
        4,
        "a = draw(pack); b = draw(pack)",
        deck,
        "a == ace and b == ace",
        0.0,
    );
    assert_odds(3, "a = draw(pack)", deck, "pack.remaining", 1.0);
    assert_odds(
        6,
        "a = draw(pack); if a == ace { remove(pack, a) }",
        deck,
        "10 * total(a == ace) + last(pack.size)",
        12.0,
    );
    assert_odds(
        1,
        "remove(pack, king); a = draw(pack)",
        deck,
        "a == ace",
        0.5,
    );
    assert_odds(
        1,
        "a = draw(pack)",
        "[decks.pack.cards]\n-1 = 1\n4 = { count = 3, bonus = 2 }",
        "a + a.bonus",
        4.25,
    );
}

#[test]
fn hands() {
    let hand = |size| {
        format!(
            "[decks.pack]\nhand = {size}\ncards = {{ a = {{ worth = 1 }}, b = {{ count = 2, worth = 1 }}, low = 2 }}"
        )
    };
    let play = "card = play(c.worth for c in pack)";
    assert_odds(1, play, &hand(5), "card == a", 1.0 / 3.0);
    assert_odds(1, play, &hand(2), "card == low", 0.1);
    assert_odds(
        1,
        "up = d2 == 1; card = play(c.worth if up else -c.worth for c in pack)",
        &hand(2),
        "card == low",
        0.4,
    );
    assert_odds(
        2,
        play,
        &hand(2),
        "pack.hand * 10 + last(pack.remaining)",
        22.0,
    );
}

#[test]
fn things_with_one_name_keep_their_own_attributes() {
    let sections = "[zones.guard]\nrank = 1\nunits.guard.rank = 10\n[decks.one.cards]\nguard.rank = 100\n[decks.two.cards]\nguard.rank = 1000";
    let step = "if d2 == 1 { card = draw(one) } else { card = draw(two) }
                x = card.rank + guard.rank + sum(u.rank for u in units); orders[card] += card == guard";
    assert_odds(1, step, sections, "x + orders", 562.0);
}

#[test]
fn state_and_game_measures() {
    let coin = "orders += d2 - 1";
    assert_odds(3, coin, "", "longest(stall)", 11.0 / 8.0);
    assert_odds(3, coin, "", "first(stall)", 15.0 / 8.0);
    assert_odds(3, coin, "", "first(total(used) >= 2)", 3.25);
    assert_odds(2, coin, "", "total(first(orders > 1))", 6.0);
    assert_odds(3, coin, "", "total(first(turn == 2))", 8.0);
    assert_odds(
        3,
        coin,
        "[measures.when]\nvalue = 'first(turn == 2)'",
        "total(when) + 100 * when",
        208.0,
    );
    assert_odds(3, coin, "", "total(longest(stall))", 0.5 + 1.0 + 11.0 / 8.0);
    assert_odds(3, coin, "", "last(turn * orders) + turns", 4.5);
    assert_odds(3, coin, "", "total_used / stalls", 1.0);
    assert_odds(
        2,
        "orders += d6",
        "",
        "(orders == 6) / (orders >= 4)",
        1.0 / 3.0,
    );
    assert_odds(2, "orders += 30000", "", "total(orders * orders)", 1.8e9);
    assert_odds(
        3,
        "if d2 == 1 { alive = false }",
        "[state]\nalive = true",
        "alive",
        7.0 / 24.0,
    );
    let cells = format!("{ZONES}\n[state]\nwait = {{ centre = 5 }}");
    assert_odds(
        2,
        "for z in zones { wait[z] += 1 }",
        &cells,
        "last(wait[left] + 10 * wait[centre])",
        72.0,
    );
    assert_odds(
        3,
        "orders[left] += d2 - 1",
        ZONES,
        "drought[left] == drought.left and worst_drought == 3",
        1.0,
    );
}

#[test]
fn an_error_in_a_branch_that_no_game_takes_is_not_raised() {
    let sections = format!("{ZONES}\n[decks.pack.cards]\nace = 1");
    assert_means(
        &sections,
        &[
            ("n = d3 - 1; x = round_down(6 / n) if n != 0 else 0", 3.0),
            (
                "n = d3 - 1; x = n != 0 and round_down(6 / n) == 3",
                1.0 / 3.0,
            ),
            (
                "n = d6; if n + n == 7 { x = round_down(1 / 0); orders[left] -= 1; repeat 2 { c = draw(pack) } }",
                0.0,
            ),
            (
                "n = d3; if n == 1 { at = right }; if n < 2 { orders[at] += 3 }; x = orders",
                1.0,
            ),
            ("n = d4 * 100; if n < 150 { x = n * n }", 2_500.0),
            ("repeat 0 { x = min(n for n in 2..1) }", 0.0),
        ],
    );
    // In the first turn the total is 0, but a game measure is read only after the last.
    assert_odds(
        2,
        "orders += turn - 1",
        "",
        "round_down(6 / total(orders))",
        6.0,
    );
    assert_odds(
        2,
        "orders += turn - 1",
        "",
        "last(round_down(6 / orders))",
        6.0,
    );
}

#[test]
fn an_error_in_play_is_raised_by_each_engine_with_its_variant_step_and_turn() {
    let sections = format!("{ZONES}\n[decks.pack.cards]\nace = 1");
    for (step, words) in [
        (
            "orders[left] += round_down(6 / (d3 - 1))",
            "divides by zero",
        ),
        ("orders[left] -= d2 - 1", "orders below 0"),
        (
            "if d2 == 1 { at = left }; orders[at] += 1",
            "`at` is `none`",
        ),
        ("repeat d2 { c = draw(pack) }", "a card is needed"),
        ("repeat d2 { remove(pack, ace) }", "left to remove"),
        (
            "orders[left] += max(n for n in 2..1)",
            "nothing to choose from",
        ),
        ("orders[left] += d2 * 20000 - 20000", "±30,000"),
        ("orders[left] += count((d2 * 1000)d2 == 1)", "1,000 dice"),
        ("orders[left] += d(d2 - 1)", "1 to 10,000 faces"),
        (
            "orders[left] += d(d2)!",
            "exploding die outside the limit of 2 to",
        ),
        (
            "t = roll(600d1, (d2 * 400)d1); orders[left] += t[1]",
            "1,000 dice",
        ),
        ("n[d2 + 99] = 1; orders[left] += n[1]", "0 to 100"),
        ("repeat until false { orders[left] = 1 }", "100,000 passes"),
    ] {
        for engine in [Engine::Simulate, Engine::Exact] {
            let error = run(
                3,
                &format!("if turn == 2 {{ {step} }}"),
                &sections,
                "turn",
                engine,
            )
            .expect_err(step)
            .to_string();
            for wanted in [words, "step `act`", "turn 2", "variant `baseline`"] {
                assert!(
                    error.contains(wanted),
                    "{step} with {engine:?} did not say {wanted}:\n{error}"
                );
            }
        }
    }
}

#[test]
fn a_choice_written_as_in_other_dice_tools_is_shown_our_form() {
    let refused = run(1, "x = if d6 > 3 then 1 else 0", "", "x", Engine::Exact);
    let message = refused.err().unwrap().to_string();
    assert!(
        message.contains("write `A if CONDITION else B`"),
        "{message}"
    );
}

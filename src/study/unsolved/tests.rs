//! Each kind of cause, from a rule that has it, to the words of the note.

use crate::exact::Budget;
use crate::records::{Blocked, Cause, Reason};
use crate::rules::{Label, Program};
use crate::study::engines::Worked;
use crate::tests::support::{solve, try_lower};
use crate::{Engine, Options, Scenario};

const SMALL: Budget = Budget {
    operations_per_measure: 2_000_000,
    operations: 20_000_000,
    states: 20_000,
};

/// Those of the measures whose names start with `m`.
fn reasons(text: &str, budget: Budget) -> Vec<Reason> {
    let program = try_lower(text).unwrap_or_else(|mistakes| panic!("{mistakes}"));
    let program = program.only(|measure| measure.name.starts_with('m'), false);
    reasons_of(&program, budget)
}

fn reasons_of(program: &Program, budget: Budget) -> Vec<Reason> {
    let worked = Worked {
        few_games: None,
        sampled: None,
        solved: Some(solve(&program.code, budget).unwrap()),
        keep_both: false,
    };
    worked.unsolved(program, 0).reasons
}

fn cause(text: &str) -> Cause {
    reasons(text, SMALL).remove(0).cause
}

fn variable(name: &str) -> Label {
    Label::Variable(name.into())
}

const WIDE: &str = "turns = 2
steps.calm = 'orders += d2'
steps.melee = 'a = d900; b = d900; c = d900'
measures.m = 'a * b > c * (a + b)'";

const WALK: &str = "turns = 30
state = { near = 0, far = 0, still = 0, unread = 0 }
steps.march = 'near += d3 - 2; far += d100; unread += d6; orders += unread + still > 0'
measures.m = 'near + still > 0 and far > 99 * near'";

#[test]
fn a_wide_turn_names_only_the_step_whose_dice_are_read() {
    let Cause::Throws { rolled, ways } = cause(WIDE) else {
        panic!("{:?}", cause(WIDE));
    };
    assert_eq!((rolled, ways), (vec![Label::Step("melee".into())], 900));
}

#[test]
fn a_long_turn_is_not_called_wide() {
    let text = "turns = 1
steps.roll = 'repeat 300 { repeat 299 { best = max(best, d20) } }; orders += best'
measures.m = 'best'";
    let rolled = vec![Label::Step("roll".into())];
    assert_eq!(cause(text), Cause::LongTurn { rolled });
}

#[test]
fn a_long_loop_over_a_wide_variable_is_blamed_on_its_passes() {
    let text = "turns = 1
steps.roll = 'repeat 20000 { x = clamp(x + d6 - d6, -1000, 1000) }; orders += x > 0'
measures.m = 'x'";
    assert!(matches!(
        reasons(text, Budget::CELL)[0].cause,
        Cause::LongTurn { .. }
    ));
}

#[test]
fn a_hopeless_long_rule_is_left_early_and_no_budget_is_blamed() {
    let program = try_lower(include_str!("../../../tests/data/reach/chits-60.toml")).unwrap();
    let reasons = reasons_of(&program, Budget::CASE);
    assert!(
        matches!(
            reasons[..],
            [Reason {
                cause: Cause::Throws { .. },
                ..
            }]
        ),
        "{reasons:?}"
    );
}

#[test]
fn state_is_named_if_it_varies_and_is_read_and_the_widest_first() {
    let Cause::State {
        remembered,
        situations,
        turn: Some(turn),
    } = cause(WALK)
    else {
        panic!("{:?}", cause(WALK));
    };
    assert_eq!(remembered, [variable("far"), variable("near")]);
    // No more can have been met than there are.
    let by_then = (100 * turn as usize + 1) * (2 * turn as usize + 1);
    assert!((300..=by_then).contains(&situations), "{situations}");
}

#[test]
fn a_deck_is_named() {
    let cards: String = (1..=40).map(|n| format!("{n} = 1\n")).collect();
    let text = format!(
        "steps.turn = 'card = draw(pack); orders += card'\nmeasures.m = 'card'\n[decks.pack.cards]\n{cards}"
    );
    let Cause::State { remembered, .. } = cause(&text) else {
        panic!("{:?}", cause(&text));
    };
    assert_eq!(remembered, [Label::Deck("pack".into())]);
}

#[test]
fn streaks_are_counted() {
    let text = "steps.roll = 'a = d20; orders += a'
measures.m = 'longest(a > 1) * longest(a != 2 and a != 3) * longest(a < 17) * longest(a != 9)'";
    let is_right = matches!(
        cause(text),
        Cause::Counts { streaks: 4, has_totals: false, remembered, .. }
            if remembered.is_empty()
    );
    assert!(is_right, "{:?}", cause(text));
}

#[test]
fn a_long_game_is_blamed_on_its_turns() {
    let text = "turns = 9000\nsteps.roll = 'orders += d6'\nmeasures.m = 'total(orders)'";
    let reason = reasons(text, SMALL).remove(0);
    assert!(matches!(reason.figure, Blocked::Distribution(_)));
    assert!(matches!(
        reason.cause,
        Cause::Turns {
            turns: 9000,
            may_be_more: false,
            ..
        }
    ));
}

#[test]
fn an_ending_that_is_too_big_is_the_one_reason() {
    let text = WALK.replace("> 0'\n", "> 0; if far > 2000 + near { end game }'\n");
    let reasons = reasons(&text, SMALL);
    assert!(matches!(
        reasons[..],
        [Reason {
            figure: Blocked::Ending,
            cause: Cause::State { .. },
            ..
        }]
    ));
}

#[test]
fn a_built_in_total_in_a_game_that_can_end_is_blamed_on_its_small_share() {
    let text = "turns = 20\nstate.hits = 0
steps.roll = 'orders += d20; hits += d2 - 1; if hits > 5 { end game }'";
    let program = try_lower(text).unwrap();
    let program = program.only(|measure| measure.name == "total_used", false);
    let remembered = vec![variable("hits")];
    assert_eq!(
        reasons_of(&program, SMALL)[0].cause,
        Cause::Minor { remembered }
    );
}

#[test]
fn an_easy_measure_with_no_budget_left_is_not_called_big() {
    let text = "steps.roll = 'orders += d6'\nmeasures.m = 'total(orders)'";
    let budget = Budget {
        operations: 3_000,
        ..SMALL
    };
    assert_eq!(reasons(text, budget)[0].cause, Cause::OtherMeasures);
}

#[test]
fn the_note_gives_the_cause_and_a_remedy() {
    let scenario = Scenario::from_bytes("wide.toml", WIDE.as_bytes()).unwrap();
    let options = Options::new().engine(Engine::Exact).games(10).show("m");
    assert_eq!(
        scenario.run(&options).unwrap().notes(),
        [
            "Too big to solve exactly, so simulated: `m`. For `m`, the throws of \
          step `melee` can fall in at least 405,450 ways that matter in one turn. Fewer or smaller \
          dice may help."
        ]
    );
}

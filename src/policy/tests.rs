//! The parts of the search. `tests/best_play` holds the whole of it to a brute-force search.

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use proptest::prelude::*;

use super::numbering::Numbering;
use super::writer::Writer;
use super::{BestPlay, Budget, Refusal, columns, diagram};
use crate::exact::parts::Meter;
use crate::progress::Cancelled;
use crate::rules::code::{Bounds, Code, Op, Value};
use crate::tests::support::try_lower;

const RACE: &str = "zones = { left = {}, centre = {}, right = {} }
state.done = 0
steps.go = '''
target = choose(zones)
done[target] = min(12, done[target] + d4 - 1)
if all(done[z] == 12 for z in zones) { end game }'''
player.goal = 'lowest length'";

fn metered<T>(work: impl FnOnce(&mut Meter) -> T) -> T {
    Budget::SHARED.spend(&|_| Ok(()), work).unwrap()
}

fn work_out(code: &Code, value: Value, keys: &[i64]) -> i64 {
    let of = |value| work_out(code, value, keys);
    match code.op(value) {
        Op::Constant(number) => *number,
        Op::Binary(binary, a, b) => binary.apply(of(*a), of(*b)),
        Op::Lookup {
            index,
            first,
            entries,
        } => entries[(of(*index) - first).clamp(0, entries.len() as i64 - 1) as usize],
        _ => keys[value.index()],
    }
}

/// Distinct rows of three numbers, each with a class.
fn table() -> impl Strategy<Value = BTreeMap<[i64; 3], u32>> {
    prop::collection::btree_map([-3..4i64, 0..3i64, -40..40i64], 0..4u32, 1..60)
}

fn columns_of(table: &BTreeMap<[i64; 3], u32>) -> Vec<Vec<i64>> {
    (0..3)
        .map(|at| table.keys().map(|row| row[at]).collect())
        .collect()
}

fn seeded() -> ProptestConfig {
    ProptestConfig {
        rng_seed: proptest::test_runner::RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    }
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn a_diagram_gives_each_row_its_class(table in table()) {
        let mut code = try_lower("steps.go = 'orders += 1'").unwrap().code;
        code.nodes.clear();
        let mut writer = Writer::new(&mut code);
        let columns = columns_of(&table);
        let bounds = Bounds { low: -50, high: 50 };
        let keys = columns.iter().map(|column| (writer.push(Op::Carried, bounds), &column[..]));
        let keys: Vec<_> = keys.collect();
        let classes: Vec<u32> = table.values().copied().collect();
        let class = metered(|meter| diagram::look_up(&mut writer, &keys, &classes, meter)).unwrap();
        for (row, &expected) in &table {
            prop_assert_eq!(work_out(&code, class, row), i64::from(expected));
        }
        prop_assert!(classes.contains(&(work_out(&code, class, &[50, -50, 50]) as u32)));
    }

    /// The widest bounds need the interner, the middle ones a hash map, and the narrowest are broken.
    #[test]
    fn situations_are_numbered_as_they_are_met(
        rows in prop::collection::vec([-3..4i64, 0..3i64, -9..9i64], 1..400),
        reach in prop::sample::select(vec![8, 9, 700, 2_000_000_000]),
    ) {
        let mut numbering = Numbering::new([Bounds { low: -reach, high: reach }; 3].into_iter());
        let mut met = Vec::new();
        for batch in rows.chunks(50) {
            let column = |at: usize| batch.iter().map(|row| row[at]).collect::<Vec<_>>();
            let columns = [0, 1, 2].map(column);
            let picked: Vec<u32> = (0..batch.len() as u32).filter(|row| row % 7 != 3).collect();
            let read = columns.each_ref().map(Vec::as_slice);
            let numbers = metered(|meter| numbering.numbers(&read, &picked, meter)).unwrap();
            for (row, number) in picked.into_iter().zip(numbers) {
                let row = batch[row as usize];
                met.extend((!met.contains(&row)).then_some(row));
                prop_assert_eq!(met[number as usize], row);
                prop_assert_eq!(numbering.columns(&[number]).concat(), row);
            }
        }
        prop_assert_eq!(numbering.len(), met.len());
    }

    #[test]
    fn the_columns_that_are_kept_tell_the_classes_apart_and_none_is_spare(table in table()) {
        let classes: Vec<u32> = table.values().copied().collect();
        let kept = metered(|meter| columns::telling(&columns_of(&table), &classes, meter));
        let kept = kept.unwrap().unwrap();
        let tells = |kept: &[usize]| {
            let agree = |a: &[i64; 3], b: &[i64; 3]| kept.iter().all(|&at| a[at] == b[at]);
            let rows = || table.iter();
            rows().all(|(a, one)| rows().all(|(b, other)| one == other || !agree(a, b)))
        };
        prop_assert!(tells(&kept));
        for spare in 0..kept.len() {
            prop_assert!(!tells(&[&kept[..spare], &kept[spare + 1..]].concat()));
        }
    }
}

#[test]
fn a_cancelled_search_is_never_taken_for_one_that_is_too_big() {
    let program = try_lower(RACE).unwrap();
    let search = |cancel_at: usize| {
        let polls = AtomicUsize::new(0);
        let poll = |_| {
            let has_time = polls.fetch_add(1, Relaxed) < cancel_at;
            has_time.then_some(()).ok_or(Cancelled)
        };
        let found = BestPlay::find(&program, Budget::SHARED, &poll).and_then(|found| {
            let mut found = found.unwrap();
            found.aids(0)?;
            found.program()
        });
        (found.map(drop), polls.into_inner())
    };
    let (whole, polls) = search(usize::MAX);
    assert!(whole.is_ok() && polls > 8, "{polls} polls");
    for at in (0..polls).step_by(1 + polls / 12) {
        assert!(
            matches!(search(at).0, Err(Refusal::Cancelled)),
            "at poll {at}"
        );
    }
}

#[test]
fn a_search_that_runs_out_of_either_budget_gives_no_play() {
    let program = try_lower(RACE).unwrap();
    let few_operations = Budget {
        operations: 400_000,
        ..Budget::SHARED
    };
    let little_room = Budget {
        bytes: 500_000,
        ..Budget::SHARED
    };
    for budget in [few_operations, little_room] {
        let Err(Refusal::TooBig(mistake)) = BestPlay::find(&program, budget, &|_| Ok(())) else {
            panic!("{budget:?} was enough");
        };
        assert!(
            mistake.message.contains("`done` (3 of them"),
            "{}",
            mistake.message
        );
    }
}

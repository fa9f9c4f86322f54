//! Register allocation by linear scan: values that are never needed at the same time share a
//! column, so that the columns stay in the cache.

use rustc_hash::FxHashSet;

use super::tidy::link_loops;
use crate::simulate::step::{Column, Formula, Input, Plan, Step, Width};

/// When a column is in use, by indexes in the list of steps.
#[derive(Debug, Clone, Copy, Default)]
struct LiveRange {
    written: usize,
    last_read: usize,
    /// For a column carried round a loop: the step that gives it its next value.
    moved: Option<usize>,
    /// For such a column: from this step until it is moved, its old value is no longer needed.
    idle_from: usize,
}

pub fn assign(mut steps: Vec<Step>, columns: usize) -> Plan {
    let (by_first_write, ranges) = live_ranges(&mut steps, columns);
    let hosts = update_in_place(&mut steps, &by_first_write, &ranges);

    // Take the columns in the order of their first writing. Each frees the registers of those that
    // are dead by then, and takes a free one of its own width.
    let mut by_last_read: Vec<Column> = by_first_write
        .iter()
        .copied()
        .filter(|column| hosts[column.index()].is_none())
        .collect();
    by_last_read.sort_by_key(|column| ranges[column.index()].last_read);
    let mut dying = by_last_read.into_iter().peekable();
    let mut registers = vec![Column::new(0, Width::Narrow); columns];
    let (mut free, mut used) = ([const { Vec::new() }; 3], [0; 3]);
    for column in by_first_write {
        let now = ranges[column.index()].written;
        while let Some(dead) = dying.next_if(|dead| ranges[dead.index()].last_read <= now) {
            free[dead.width as usize].push(registers[dead.index()]);
        }
        let width = column.width as usize;
        registers[column.index()] = match hosts[column.index()] {
            Some(host) => registers[host.index()],
            None => free[width].pop().unwrap_or_else(|| {
                used[width] += 1;
                Column::new(used[width] - 1, column.width)
            }),
        };
    }

    // Rename the columns, and drop the copies that now do nothing.
    steps.retain_mut(|step| {
        step.reads(|column| *column = registers[column.index()]);
        step.writes(|column| *column = registers[column.index()]);
        !matches!(step, Step::Set(to, Formula::Copy(Input::Column(from))) if to == from)
    });
    link_loops(&mut steps);
    Plan {
        lasting: lasting_columns(&mut steps),
        steps,
        columns: used,
        arrays: Vec::new(),
    }
}

fn lasting_columns(steps: &mut [Step]) -> Vec<Column> {
    let written = |steps: &mut [Step]| {
        let mut columns = Vec::new();
        for step in steps {
            step.writes(|column| columns.push(*column));
        }
        columns
    };
    let turn = steps.iter().position(|step| *step == Step::EachTurn);
    let (start, turn) = steps.split_at_mut(turn.unwrap_or(0));
    // What no turn changes is the same in every lane.
    let changed: FxHashSet<Column> = written(turn).into_iter().collect();
    let mut lasting = written(start);
    lasting.retain(|column| changed.contains(column));
    lasting
}

/// The columns in the order of their first writing, and the live range of each.
fn live_ranges(steps: &mut [Step], columns: usize) -> (Vec<Column>, Vec<LiveRange>) {
    let (mut by_first_write, mut ranges) = (Vec::new(), vec![LiveRange::default(); columns]);
    // The start and end of each open loop, outermost first.
    let mut loops: Vec<(usize, usize)> = Vec::new();
    let last = steps.len() - 1;
    for (at, step) in steps.iter_mut().enumerate() {
        match *step {
            Step::EachTurn => loops.push((at, last)),
            Step::While { end, .. } => loops.push((at, end)),
            Step::Repeat { .. } => drop(loops.pop()),
            _ => {}
        }
        // What is read in a loop that began after its writing must last through every pass.
        let entered_since =
            |written: usize| &loops[loops.partition_point(|&(start, _)| start < written)..];
        let end_of = |entered: Option<&(usize, usize)>| entered.map_or(at, |&(_, end)| end);
        step.reads(|column| {
            let range = &mut ranges[column.index()];
            let entered = entered_since(range.written);
            range.last_read = range.last_read.max(end_of(entered.first()));
            if range.moved.is_none() {
                range.idle_from = range.idle_from.max(end_of(entered.get(1)));
            }
        });
        step.writes(|column| {
            let range = &mut ranges[column.index()];
            // The first write opens a range. A second is the move at the end of a pass.
            if range.last_read == 0 {
                *range = LiveRange {
                    written: at,
                    last_read: at + 1,
                    ..LiveRange::default()
                };
                by_first_write.push(*column);
            } else if let Some(&(start, end)) = loops.last() {
                *range = LiveRange {
                    last_read: end,
                    moved: Some(at),
                    idle_from: range.idle_from.max(start),
                    ..*range
                };
            }
        });
    }
    (by_first_write, ranges)
}

/// Lets the chain of values that leads to a carried column's next value live in that column,
/// which saves both room and the copy. Gives the column that each such value lives in.
fn update_in_place(
    steps: &mut [Step],
    by_first_write: &[Column],
    ranges: &[LiveRange],
) -> Vec<Option<Column>> {
    let mut hosts = vec![None; ranges.len()];
    for &carried in by_first_write {
        let LiveRange {
            moved: Some(moved),
            idle_from,
            ..
        } = ranges[carried.index()]
        else {
            continue;
        };
        // Walk back from the move. An operand may share the column if it is written after the old
        // value's last use, and is dead before the next link is written.
        let (mut at, mut needed_until) = (moved, usize::MAX);
        loop {
            let mut guest = None;
            steps[at].reads(|&mut column| {
                let range = ranges[column.index()];
                if column.width == carried.width
                    && hosts[column.index()].is_none()
                    && range.written >= idle_from
                    && range.last_read <= needed_until
                {
                    guest.get_or_insert(column);
                }
            });
            let Some(guest) = guest else { break };
            hosts[guest.index()] = Some(carried);
            at = ranges[guest.index()].written;
            needed_until = at;
        }
    }
    hosts
}

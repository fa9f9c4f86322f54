//! Steps with a column per value in, a plan that reuses few columns out, so that they stay in the cache.

use super::tidy::link_loops;
use crate::simulate::step::{Column, Formula, Input, Plan, Step};

/// When a column is in use, by places in the list of steps.
#[derive(Debug, Clone, Copy, Default)]
struct Life {
    written: usize,
    last_read: usize,
    /// For a column carried round a loop: the step that gives it its next value.
    moved: Option<usize>,
    /// For such a column: from this step until it is moved, its old value is no longer needed.
    idle_from: usize,
}

pub fn assign(mut steps: Vec<Step>, columns: usize) -> Plan {
    let (born, lives) = find_lives(&mut steps, columns);
    let hosts = update_in_place(&mut steps, &born, &lives);

    let mut by_death: Vec<Column> = born
        .iter()
        .copied()
        .filter(|column| hosts[column.index()].is_none())
        .collect();
    by_death.sort_by_key(|column| lives[column.index()].last_read);
    let mut dying = by_death.into_iter().peekable();
    let mut places = vec![Column::new(0, false); columns];
    let (mut free, mut used) = ([Vec::new(), Vec::new()], [0, 0]);
    for column in born {
        let now = lives[column.index()].written;
        while let Some(dead) = dying.next_if(|dead| lives[dead.index()].last_read <= now) {
            free[usize::from(dead.is_wide())].push(places[dead.index()]);
        }
        let width = usize::from(column.is_wide());
        places[column.index()] = match hosts[column.index()] {
            Some(host) => places[host.index()],
            None => free[width].pop().unwrap_or_else(|| {
                used[width] += 1;
                Column::new(used[width] - 1, column.is_wide())
            }),
        };
    }

    steps.retain_mut(|step| {
        step.reads(|column| *column = places[column.index()]);
        step.writes(|column| *column = places[column.index()]);
        !matches!(step, Step::Set(to, Formula::Copy(Input::Column(from))) if to == from)
    });
    link_loops(&mut steps);
    Plan {
        steps,
        narrow_columns: used[0],
        wide_columns: used[1],
    }
}

/// The columns in the order of their first writing, and the life of each.
fn find_lives(steps: &mut [Step], columns: usize) -> (Vec<Column>, Vec<Life>) {
    let (mut born, mut lives) = (Vec::new(), vec![Life::default(); columns]);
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
            let life = &mut lives[column.index()];
            let entered = entered_since(life.written);
            life.last_read = life.last_read.max(end_of(entered.first()));
            if life.moved.is_none() {
                life.idle_from = life.idle_from.max(end_of(entered.get(1)));
            }
        });
        step.writes(|column| {
            let life = &mut lives[column.index()];
            if life.last_read == 0 {
                *life = Life {
                    written: at,
                    last_read: at + 1,
                    ..Life::default()
                };
                born.push(*column);
            } else if let Some(&(start, end)) = loops.last() {
                *life = Life {
                    last_read: end,
                    moved: Some(at),
                    idle_from: life.idle_from.max(start),
                    ..*life
                };
            }
        });
    }
    (born, lives)
}

/// Lets the chain of values that leads to a carried column's next value live in that column,
/// which saves both room and the copy. Gives the column that each such value lives in.
fn update_in_place(steps: &mut [Step], born: &[Column], lives: &[Life]) -> Vec<Option<Column>> {
    let mut hosts = vec![None; lives.len()];
    for &carried in born {
        let Life {
            moved: Some(moved),
            idle_from,
            ..
        } = lives[carried.index()]
        else {
            continue;
        };
        let (mut at, mut needed_until) = (moved, usize::MAX);
        loop {
            let mut guest = None;
            steps[at].reads(|&mut column| {
                let life = lives[column.index()];
                if column.is_wide() == carried.is_wide()
                    && hosts[column.index()].is_none()
                    && life.written >= idle_from
                    && life.last_read <= needed_until
                {
                    guest.get_or_insert(column);
                }
            });
            let Some(guest) = guest else { break };
            hosts[guest.index()] = Some(carried);
            at = lives[guest.index()].written;
            needed_until = at;
        }
    }
    hosts
}

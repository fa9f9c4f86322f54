//! Makes each count of a pool a binomial draw.
//!
//! Dice that are known to reach one face fall evenly on the sides that do, so how many of them reach
//! a higher face is binomial. The same holds, downward, for dice that fall short of a face.

use super::Rewrite;
use super::draft::{Draft, Item};
use super::timetable::{Order, Pool, Timetable};
use crate::rules::code::{Binary, Bounds, Op, Value};

pub fn draw(draft: &mut Draft, timetable: &Timetable, order: &Order) {
    let items = draft.take_items();
    let mut is_drawn = vec![false; items.len()];
    let mut pools = timetable.pools.iter().peekable();
    for (index, item) in items.iter().enumerate() {
        if let Some(pool) = pools.next_if(|pool| pool.counts[0].1 == index) {
            draw_pool(draft, pool, &items, order);
            for &(_, at) in &pool.counts {
                is_drawn[at] = true;
            }
        }
        if !is_drawn[index] {
            let mut item = item.clone();
            item.stage = order.stages[index];
            draft.put(item);
        }
    }
    draft.done.push(if order.is_upward {
        Rewrite::DrewUpward
    } else {
        Rewrite::DrewDownward
    });
    if order.is_side_by_side {
        draft.done.push(Rewrite::DrewSideBySide);
    }
}

fn draw_pool(draft: &mut Draft, pool: &Pool, items: &[Item], order: &Order) {
    let Op::Roll { faces, when } = *draft.op(pool.die) else {
        unreachable!("a pool's die is a roll");
    };
    let mut counts = pool.counts.clone();
    if !order.is_upward {
        counts.reverse();
    }
    let (mut left, mut out_of) = (None, faces);
    for (_, index) in counts {
        let count = items[index].value().expect("a count is a value");
        let Op::Reaching { dice, ways, .. } = *draft.op(count) else {
            unreachable!("it was listed as a count");
        };
        let from = left.unwrap_or_else(|| thrown(draft, dice, when));
        let draw = |ways| Op::Binomial {
            dice: from,
            ways,
            out_of,
        };
        let stage = order.stages[index];
        (left, out_of) = if order.is_upward {
            draft.put_as(count, draw(ways), stage);
            (Some(count), ways)
        } else {
            let other_ways = draft.binary(Binary::Subtract, faces, ways);
            let short = draft.add(draw(other_ways), draft.bounds(count), stage);
            draft.put_as(count, Op::Binary(Binary::Subtract, dice, short), stage);
            (Some(short), other_ways)
        };
    }
}

/// Where no result depends on the dice, none are drawn. It is as if they all fell at one end.
fn thrown(draft: &mut Draft, dice: Value, when: Value) -> Value {
    if draft.fixed(when).is_some() {
        return dice;
    }
    let op = Op::Select {
        when,
        then: dice,
        otherwise: draft.constant(0),
    };
    let high = draft.bounds(dice).high;
    draft.add(op, Bounds { low: 0, high }, 0)
}

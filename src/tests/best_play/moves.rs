//! Plays a rule's tree from one fork to the next: a die, a card, a choice or the end of a turn.

use std::hash::{Hash, Hasher};

use super::tree::{Action, CARDS, Options, Rule, Statement, UNITS};
use super::world::{World, pour};

/// A statement, known by where it stands in the tree.
#[derive(Clone, Copy)]
struct At<'a>(&'a Statement);

impl PartialEq for At<'_> {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self.0, other.0)
    }
}

impl Eq for At<'_> {}

impl Hash for At<'_> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        std::ptr::hash(self.0, state);
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Task<'a> {
    statement: At<'a>,
    side: usize,
    /// For a loop that is under way: its next item, and its last.
    rest: Option<(i16, i16)>,
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Position<'a> {
    world: World,
    /// What is left of the turn, last first.
    tasks: Vec<Task<'a>>,
}

pub struct Fork<'a> {
    /// Without a chooser, each way is as likely as the next.
    pub chooser: Option<usize>,
    /// None is an error in play, unless the game is over.
    pub ways: Vec<Position<'a>>,
    /// At the end of a turn: for each side, what the turn adds to each measure.
    pub gains: Vec<Gains>,
}

pub struct Gains {
    pub measures: Vec<f64>,
    /// 0 if the side skipped the turn.
    pub turns: f64,
    /// Once the game is over: 1 for a win, and a half for a draw.
    pub victory: f64,
}

impl<'a> Position<'a> {
    pub fn at_start(rule: &'a Rule) -> Self {
        let mut position = Self {
            world: World::at_start(rule),
            tasks: Vec::new(),
        };
        position.push(&rule.turn, 0);
        for (index, side) in rule.sides.iter().enumerate().rev() {
            position.push(&side.set_up, index);
        }
        position.settled(rule)
    }

    pub fn fork(&self, rule: &'a Rule) -> Fork<'a> {
        let mut fork = match self.tasks.last() {
            None => self.end_turn(rule),
            Some(&task) => self.branch(rule, task),
        };
        fork.ways = fork.ways.into_iter().map(|way| way.settled(rule)).collect();
        fork
    }

    fn push(&mut self, block: &'a [Statement], side: usize) {
        self.tasks.extend(block.iter().rev().map(|statement| Task {
            statement: At(statement),
            side,
            rest: None,
        }));
    }

    /// Plays on to the next fork. The test of a `repeat until` is one, so that no loop hangs this.
    fn settled(mut self, rule: &'a Rule) -> Self {
        while let Some(task) = self.tasks.last() {
            let forks = match task.statement.0.action {
                Action::Choose(..) | Action::Draw => true,
                Action::Until => task.rest.is_some(),
                _ => task.rest.is_none() && faces(task.statement.0).is_some(),
            };
            if forks {
                break;
            }
            self.do_task(rule, 0);
        }
        self
    }

    fn after(&self, change: impl FnOnce(&mut Self)) -> Self {
        let mut next = self.clone();
        change(&mut next);
        next
    }

    fn branch(&self, rule: &'a Rule, task: Task<'a>) -> Fork<'a> {
        let (At(statement), me) = (task.statement, task.side);
        let owner = if rule.shares_decks { 0 } else { me };
        let save = |next: &mut Self, value: i16| {
            next.tasks.pop();
            *next.world.place(&statement.values[0], me) = value;
        };
        let hand = self.world.armies[me].hand;
        let (chooser, ways) = match statement.action {
            Action::Draw => {
                let drawn = |next: &mut Self, card: usize| {
                    next.world.decks[owner][1].this_turn[card] += 1;
                    save(next, CARDS[card]);
                };
                (None, self.draws(owner, 1, drawn))
            }
            Action::Choose(Options::Hand, _) if hand.iter().sum::<u8>() < rule.hand => {
                let held = |next: &mut Self, card: usize| next.world.armies[me].hand[card] += 1;
                (None, self.draws(owner, 0, held))
            }
            Action::Choose(Options::Hand, _) => {
                let play = |card: usize| {
                    self.after(|next| {
                        next.world.armies[me].hand[card] -= 1;
                        next.world.decks[owner][0].this_turn[card] += 1;
                        save(next, CARDS[card]);
                    })
                };
                (Some(me), copies(hand).map(play).collect())
            }
            Action::Choose(..) => {
                let take = |option| self.after(|next| save(next, option));
                let options = self.options(statement, me);
                (Some(me), options.into_iter().map(take).collect())
            }
            _ => {
                let roll = |face| self.after(|next| next.do_task(rule, face));
                let faces = 1..=faces(statement).unwrap_or(1);
                (None, faces.map(roll).collect())
            }
        };
        Fork {
            chooser,
            ways,
            gains: Vec::new(),
        }
    }

    fn options(&self, statement: &Statement, me: usize) -> Vec<i16> {
        let given = &statement.values[2..];
        let Action::Choose(Options::List, item) = statement.action else {
            return given.iter().map(|it| self.world.value(it, me, 0)).collect();
        };
        let mut options = self.world.items(&given[0], me);
        if let Some(condition) = given.get(1) {
            let mut world = self.world.clone();
            options.retain(|&option| {
                world.armies[me].vars[item as usize] = option;
                world.value(condition, me, 0) == 1
            });
        }
        options
    }

    /// One way for each card of the pile.
    fn draws(&self, owner: usize, deck: usize, take: impl Fn(&mut Self, usize)) -> Vec<Self> {
        let ready = self.after(|next| {
            let deck = &mut next.world.decks[owner][deck];
            if deck.pile == [0; 3] {
                pour(&mut deck.discards, &mut deck.pile);
            }
        });
        let draw = |card: usize| {
            ready.after(|next| {
                next.world.decks[owner][deck].pile[card] -= 1;
                take(next, card);
            })
        };
        let pile = ready.world.decks[owner][deck].pile;
        copies(pile).map(draw).collect()
    }

    fn do_task(&mut self, rule: &'a Rule, face: i16) {
        let task = self.tasks.pop().unwrap();
        let (At(statement), me) = (task.statement, task.side);
        let world = &mut self.world;
        let value = |index: usize| world.value(&statement.values[index], me, face);
        match statement.action {
            Action::Set => *world.place(&statement.values[0], me) = value(1),
            Action::Add => *world.place(&statement.values[0], me) += value(1),
            Action::If => {
                let branch = usize::from(value(0) == 0);
                self.push(&statement.blocks[branch], me);
            }
            Action::Until if task.rest.is_some() && value(0) == 1 => {}
            Action::Until => self.pass(task, (0, 0)),
            Action::Repeat => {
                let rest = task.rest.unwrap_or_else(|| (1, value(0)));
                self.pass(task, rest);
            }
            Action::For(item) => {
                let rest = task.rest.or_else(|| {
                    let items = world.items(&statement.values[0], me);
                    Some((*items.first()?, *items.last()?))
                });
                if let Some(rest) = rest {
                    world.armies[me].vars[item as usize] = rest.0;
                    self.pass(task, rest);
                }
            }
            Action::Stop => while self.tasks.pop().is_some_and(|task| task.rest.is_none()) {},
            Action::Shuffle(deck) => {
                let deck = &mut world.decks[if rule.shares_decks { 0 } else { me }][deck];
                pour(&mut deck.discards, &mut deck.pile);
                pour(&mut deck.this_turn, &mut deck.pile);
            }
            Action::Lose | Action::EnemyLose => {
                let (zone, is_own) = (value(0) as usize, statement.action == Action::Lose);
                let lost = &mut world.armies[if is_own { me } else { 1 - me }].lost;
                let stands = |&unit: &usize| UNITS[unit].1 == zone && !lost[unit];
                if let Some(unit) = (0..UNITS.len()).rfind(stands) {
                    lost[unit] = true;
                }
            }
            Action::LoseUnit => {
                let unit = value(0) as usize;
                world.armies[unit / UNITS.len()].lost[unit % UNITS.len()] = true;
            }
            Action::EndGame | Action::Win => {
                world.winner = statement.values.first().map(|_| value(0) as usize);
                world.has_ended = true;
                for army in &mut world.armies {
                    army.skips |= army.began.is_none();
                }
                self.tasks.clear();
            }
            Action::Act => {
                let side = value(0) as usize;
                let army = &mut world.armies[side];
                army.began = army.began.or(Some(army.standing()));
                self.push(&rule.sides[side].step, side);
            }
            Action::Skip => world.armies[value(0) as usize].skips = true,
            Action::Choose(..) | Action::Draw => unreachable!("these are forks"),
        }
    }

    fn pass(&mut self, task: Task<'a>, (next, last): (i16, i16)) {
        if next <= last {
            let rest = Some((next + 1, last));
            self.tasks.push(Task { rest, ..task });
            self.push(&task.statement.0.blocks[0], task.side);
        }
    }

    fn end_turn(&self, rule: &'a Rule) -> Fork<'a> {
        let mut next = self.clone();
        let world = &mut next.world;
        let is_last = world.has_ended || rule.turns == Some(world.turn);
        let mut gains = Vec::new();
        for (me, side) in rule.sides.iter().enumerate() {
            let read = |measure| world.read(measure, me, is_last);
            gains.push(Gains {
                measures: side.measures.iter().map(read).collect(),
                turns: f64::from(!world.armies[me].skips),
                victory: f64::from(is_last) * world.winner.map_or(0.5, |it| f64::from(it == me)),
            });
        }
        world.start_next_turn(rule);
        next.push(&rule.turn, 0);
        Fork {
            chooser: None,
            ways: if is_last { Vec::new() } else { vec![next] },
            gains,
        }
    }
}

fn faces(statement: &Statement) -> Option<i16> {
    statement.values.iter().find_map(|value| value.die())
}

/// Each card, as often as it is there.
fn copies(counts: [u8; 3]) -> impl Iterator<Item = usize> {
    (0..3).flat_map(move |card| std::iter::repeat_n(card, counts[card].into()))
}

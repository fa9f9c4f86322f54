//! What the plain loops count: the joint spread of orders, and each game's totals, droughts and attack time.

use serde_json::{Map, Value};

const ZONES: [&str; 3] = ["left", "centre", "right"];
const ORDERS_FOR_THE_ATTACK: usize = 12;

/// Orders, or units, from left to right.
pub type Zones = [usize; 3];

type Histogram = [u64; 512];

pub struct Tally {
    /// Three bits for each zone's orders.
    spread: Histogram,
    /// Six bits for each, in a large army.
    wide_spread: Vec<u64>,
    total_used: [u64; 4096],
    stalls: Histogram,
    longest_stall: Histogram,
    droughts: [Histogram; 3],
    worst_drought: Histogram,
    attack_time: Histogram,
    pub in_hand: Histogram,
    pub length: Histogram,
    pub wins: Histogram,
    pub results: [[u64; 6]; 3],
}

/// A game so far.
#[derive(Default)]
pub struct Game {
    total_used: usize,
    stalls: usize,
    /// For each zone, and then the whole side.
    waits: [usize; 4],
    longest_waits: [usize; 4],
    attack_orders: usize,
    turns_short_of_the_attack: usize,
}

impl Game {
    #[inline(always)]
    fn end_turn(&mut self, orders: Zones, units: Zones) {
        let used = [0, 1, 2].map(|zone| orders[zone].min(units[zone]));
        let all = used[0] + used[1] + used[2];
        self.total_used += all;
        self.stalls += usize::from(all == 0);
        for (at, used) in [used[0], used[1], used[2], all].into_iter().enumerate() {
            self.waits[at] = (self.waits[at] + 1) * usize::from(used == 0);
            self.longest_waits[at] = self.longest_waits[at].max(self.waits[at]);
        }
        self.attack_orders += used[0];
        self.turns_short_of_the_attack += usize::from(self.attack_orders < ORDERS_FOR_THE_ATTACK);
    }
}

impl Tally {
    pub fn new() -> Self {
        let empty = [0; 512];
        Self {
            spread: empty,
            wide_spread: vec![0; 1 << 18],
            total_used: [0; 4096],
            stalls: empty,
            longest_stall: empty,
            droughts: [empty; 3],
            worst_drought: empty,
            attack_time: empty,
            in_hand: empty,
            length: empty,
            wins: empty,
            results: [[0; 6]; 3],
        }
    }

    #[inline(always)]
    pub fn end_turn(&mut self, game: &mut Game, orders: Zones, units: Zones) {
        self.spread[orders[0] << 6 | orders[1] << 3 | orders[2]] += 1;
        game.end_turn(orders, units);
    }

    #[inline(always)]
    pub fn end_turn_of_large_army(&mut self, game: &mut Game, orders: Zones, units: Zones) {
        self.wide_spread[orders[0] << 12 | orders[1] << 6 | orders[2]] += 1;
        game.end_turn(orders, units);
    }

    #[inline(always)]
    pub fn end_game(&mut self, game: Game) {
        let [left, centre, right, side] = game.longest_waits;
        self.total_used[game.total_used] += 1;
        self.stalls[game.stalls] += 1;
        self.longest_stall[side] += 1;
        for (droughts, longest) in self.droughts.iter_mut().zip([left, centre, right]) {
            droughts[longest] += 1;
        }
        self.worst_drought[left.max(centre).max(right)] += 1;
        self.attack_time[game.turns_short_of_the_attack + 1] += 1;
    }

    /// By friction's names for the measures.
    pub fn means(&self) -> Map<String, Value> {
        let mut means = Map::new();
        let mut report = |name: String, counts: &[u64], value: &dyn Fn(usize) -> usize| {
            let sum: u64 = counts
                .iter()
                .enumerate()
                .map(|(at, count)| value(at) as u64 * count)
                .sum();
            if let seen @ 1.. = counts.iter().sum::<u64>() {
                means.insert(name, (sum as f64 / seen as f64).into());
            }
        };
        for (zone, name) in ZONES.iter().enumerate() {
            report(format!("orders.{name}"), &self.spread, &|spread| {
                spread >> (6 - 3 * zone) & 7
            });
            report(format!("orders.{name}"), &self.wide_spread, &|spread| {
                spread >> (12 - 6 * zone) & 63
            });
            report(format!("drought.{name}"), &self.droughts[zone], &|turns| {
                turns
            });
        }
        for (name, counts) in [
            ("total_used", &self.total_used[..]),
            ("stalls", &self.stalls),
            ("longest_stall", &self.longest_stall),
            ("worst_drought", &self.worst_drought),
            ("attack_time", &self.attack_time),
            ("in_hand", &self.in_hand),
            ("length", &self.length),
            ("wins", &self.wins),
        ] {
            report(name.to_string(), counts, &|value| value);
        }
        let turns: u64 = self.spread.iter().sum();
        for (zone, results) in ZONES.iter().zip(self.results) {
            for (action, count) in crate::rules::ACTIONS
                .iter()
                .zip(results)
                .filter(|&(_, count)| count > 0)
            {
                means.insert(
                    format!("results.{zone}.{action}"),
                    (count as f64 / turns as f64).into(),
                );
            }
        }
        means
    }
}

//! Five of the built-in rules, and a bag of chits, one game and one die at a time.

use rand::RngExt;
use rand::seq::SliceRandom;

use crate::Dice;
use crate::tally::{Game, Tally, Zones};

pub const TURNS: u64 = 24;
const UNITS: Zones = [4, 5, 4];

/// From 0 to `faces - 1`.
#[inline(always)]
fn roll(dice: &mut Dice, faces: usize) -> usize {
    dice.random_range(0..faces as u32) as usize
}

#[inline(always)]
fn points(dice: &mut Dice) -> usize {
    static POINTS: [usize; 6] = [1, 2, 3, 3, 4, 5];
    POINTS[roll(dice, 6)]
}

#[inline(always)]
fn spread(dice: &mut Dice, points: usize, most_points: usize) -> Zones {
    // Rolling for points that aren't there is quicker than a loop whose length can't be foreseen.
    // A byte for each zone keeps the counts in one register.
    let packed: usize = (0..most_points)
        .map(|point| usize::from(point < points) << (8 * roll(dice, 3)))
        .sum();
    [packed & 0xff, packed >> 8 & 0xff, packed >> 16]
}

/// The baseline of `zonal-command`.
pub fn zonal(games: u64, dice: &mut Dice, tally: &mut Tally) {
    for _ in 0..games {
        let mut game = Game::default();
        for _ in 0..TURNS {
            let points = points(dice);
            tally.end_turn(&mut game, spread(dice, points, 5), UNITS);
        }
        tally.end_game(game);
    }
}

/// The baseline of `zonal-battle`. `french` is the tally that is checked.
pub fn battle(games: u64, dice: &mut Dice, french: &mut Tally) {
    const BANNERS: usize = 6;
    let mut british = Tally::new();
    for _ in 0..games {
        let (mut sides, mut taken, mut turns) = ([Game::default(), Game::default()], [0; 2], 0);
        let winner = 'game: loop {
            turns += 1;
            for (side, tally) in [&mut *french, &mut british].into_iter().enumerate() {
                let points = points(dice);
                let orders = spread(dice, points, 5);
                for orders in orders {
                    taken[side] += usize::from((orders >= 2) & (roll(dice, 6) >= 4));
                }
                tally.end_turn(&mut sides[side], orders, UNITS);
                if taken[side] >= BANNERS {
                    break 'game side;
                }
            }
        };
        french.length[turns] += 1;
        french.wins[usize::from(winner == 0)] += 1;
        let [first, second] = sides;
        french.end_game(first);
        british.end_game(second);
    }
    std::hint::black_box(british);
}

/// The variant `riding commander` of `zonal-command`.
pub fn riding_commander(games: u64, dice: &mut Dice, tally: &mut Tally) {
    for _ in 0..games {
        let (mut game, mut at, mut waited) = (Game::default(), 0, [0; 3]);
        for _ in 0..TURNS {
            let points = points(dice);
            let rolled = spread(dice, points - 1, 4);
            let orders = [0, 1, 2].map(|zone| rolled[zone] + usize::from(zone == at));
            waited =
                [0, 1, 2].map(|zone| (waited[zone] + 1).min(3) * usize::from(orders[zone] == 0));
            let (neediest, wait) = best(dice, waited);
            if wait > 0 {
                at = at + usize::from(neediest > at) - usize::from(neediest < at);
            }
            tally.end_turn(&mut game, orders, UNITS);
        }
        tally.end_game(game);
    }
}

/// The place of the highest score, drawing lots on a tie, and that score.
#[inline(always)]
fn best<const ITEMS: usize>(dice: &mut Dice, scores: [usize; ITEMS]) -> (usize, usize) {
    let highest = scores.into_iter().fold(0, usize::max);
    let (mut tied, mut ties) = ([0; ITEMS], 0);
    for (at, score) in scores.into_iter().enumerate() {
        tied[ties] = at;
        ties += usize::from(score == highest);
    }
    (tied[roll(dice, ties)], highest)
}

pub const ACTIONS: [&str; 6] = [
    "withdraw",
    "hold",
    "cautious advance",
    "bold advance",
    "charge",
    "free",
];

/// The variant `leaderless` of `activation-chart`, for the Islemen.
pub fn leaderless(games: u64, dice: &mut Dice, tally: &mut Tally) {
    const TURNS: u64 = 8;
    const FREE: usize = 5;
    // The action for 0, 1 and 2 passes.
    const VETERAN: [usize; 3] = [0, 1, FREE];
    const REGULAR: [usize; 3] = [1, 2, FREE];
    const UNTRIED: [usize; 3] = [4, 3, FREE];
    const ARMY: [&[[usize; 3]]; 3] = [
        &[UNTRIED, REGULAR, REGULAR, REGULAR],
        &[VETERAN, REGULAR, REGULAR],
        &[REGULAR, REGULAR, UNTRIED],
    ];
    for _ in 0..games {
        let mut game = Game::default();
        for _ in 0..TURNS {
            let (mut orders, mut in_hand) = ([0; 3], 0);
            for (zone, units) in ARMY.into_iter().enumerate() {
                for chart in units {
                    let action =
                        chart[usize::from(roll(dice, 6) < 4) + usize::from(roll(dice, 6) < 4)];
                    tally.results[zone][action] += 1;
                    orders[zone] += usize::from(action >= 2);
                    in_hand += usize::from(action == FREE);
                }
            }
            tally.in_hand[in_hand] += 1;
            tally.end_turn(&mut game, orders, ARMY.map(<[_]>::len));
        }
        tally.end_game(game);
    }
}

/// The baseline of `command-cards`. A game takes 28 of the 70 cards, so it never reshuffles.
pub fn cards(games: u64, dice: &mut Dice, tally: &mut Tally) {
    const HAND: usize = 5;
    #[rustfmt::skip]
    const CARDS: [(usize, Zones); 17] = [
        (2, [1, 0, 0]), (2, [0, 1, 0]), (2, [0, 0, 1]),
        (4, [2, 0, 0]), (6, [0, 2, 0]), (4, [0, 0, 2]),
        (4, [3, 0, 0]), (6, [0, 3, 0]), (4, [0, 0, 3]),
        (2, [HAND, 0, 0]), (2, [0, HAND, 0]), (2, [0, 0, HAND]),
        (2, [1, 2, 1]), (2, [2, 0, 2]), (2, [2, 2, 2]), (2, [1, 1, 1]),
        (22, [2, 0, 0]),
    ];
    let scores = CARDS.map(|(_, orders)| {
        3 * orders[0].min(UNITS[0]) + orders[1].min(UNITS[1]) + orders[2].min(UNITS[2])
    });
    let mut deck: Vec<usize> = (0..CARDS.len())
        .flat_map(|card| std::iter::repeat_n(card, CARDS[card].0))
        .collect();
    for _ in 0..games {
        let (pile, _) = deck.partial_shuffle(dice, HAND - 1 + TURNS as usize);
        let (mut game, mut hand, mut gap) = (Game::default(), [0; HAND], HAND - 1);
        hand[..gap].copy_from_slice(&pile[..gap]);
        for &drawn in &pile[HAND - 1..] {
            hand[gap] = drawn;
            (gap, _) = best(dice, hand.map(|card| scores[card]));
            tally.end_turn(&mut game, CARDS[hand[gap]].1, UNITS);
        }
        tally.end_game(game);
    }
}

/// `tests/data/reach/chits-60.toml` and its double. The bag is shuffled as it is drawn.
pub fn chits<const UNITS: usize>(games: u64, dice: &mut Dice, tally: &mut Tally) {
    let in_a_zone = UNITS / 3;
    let quality: [usize; UNITS] = std::array::from_fn(|unit| 3 + unit % in_a_zone % 3);
    // A byte for each zone keeps the counts in one register.
    let order: [usize; UNITS] = std::array::from_fn(|unit| 1 << (8 * (unit / in_a_zone)));
    // The chit past the last unit is the tea break.
    let mut bag: Vec<usize> = (0..=UNITS).collect();
    for _ in 0..games {
        let (mut game, mut tired) = (Game::default(), [0; UNITS]);
        for _ in 0..TURNS {
            let mut packed = 0;
            for top in 0..=UNITS {
                bag.swap(top, top + roll(dice, UNITS + 1 - top));
                let chit = bag[top];
                if chit >= UNITS {
                    break;
                }
                let needed = quality[chit] + usize::from(tired[chit] > 2);
                let acts = usize::from(roll(dice, 6) + 1 >= needed);
                packed += acts * order[chit];
                tired[chit] += acts;
            }
            let orders = [packed & 0xff, packed >> 8 & 0xff, packed >> 16];
            tally.end_turn_of_large_army(&mut game, orders, [in_a_zone; 3]);
        }
        tally.end_game(game);
    }
}

//! Plain loops, each written for one rule alone: what friction's simulator is timed against.
//!
//! `cargo bench --bench plain -- RULE GAMES` prints the seconds taken and the means found, as JSON.
//! `benches/compare.py` runs it, and checks the means.

mod rules;
mod tally;

use std::hint::black_box;
use std::process::ExitCode;
use std::time::Instant;

use rand::{Rng, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus as Dice;

use tally::Tally;

fn main() -> ExitCode {
    let arguments: Vec<String> = std::env::args()
        .skip(1)
        .filter(|argument| argument != "--bench")
        .collect();
    let [rule, games] = &arguments[..] else {
        println!("To time friction against its peers, run: python3 benches/compare.py");
        return ExitCode::SUCCESS;
    };
    let play = match rule.as_str() {
        "zonal" => rules::zonal,
        "riding" => rules::riding_commander,
        "leaderless" => rules::leaderless,
        "cards" => rules::cards,
        "battle" => rules::battle,
        "chits-60" => rules::chits::<60>,
        "chits-120" => rules::chits::<120>,
        "bits" => bits,
        _ => {
            return refuse(
                "RULE is zonal, riding, leaderless, cards, battle, chits-60, chits-120 or bits",
            );
        }
    };
    let Ok(games) = games.parse() else {
        return refuse("GAMES is a whole number");
    };
    let (mut dice, mut tally) = (Dice::seed_from_u64(1), Tally::new());
    let start = Instant::now();
    play(games, &mut dice, &mut tally);
    let seconds = start.elapsed().as_secs_f64();
    println!(
        "{}",
        serde_json::json!({ "seconds": seconds, "means": black_box(tally).means() })
    );
    ExitCode::SUCCESS
}

fn refuse(reason: &str) -> ExitCode {
    eprintln!("{reason}");
    ExitCode::from(2)
}

/// Only draws the bits that friction spends on the zonal rule: 32 a turn, for six d6.
fn bits(games: u64, dice: &mut Dice, _: &mut Tally) {
    black_box((0..games * rules::TURNS / 2).fold(0, |all, _| all ^ dice.next_u64()));
}

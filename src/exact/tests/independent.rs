//! Parts that share no dice are solved apart, and give what the whole does.

use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;

use super::{Budget, Odds};
use crate::tests::support::try_lower;

/// Zones that each keep a state of their own. `link` may tie them together.
fn rule(zones: usize, turns: u32, step: &str, link: &str, measure: &str) -> String {
    let zones: String = (0..zones)
        .map(|zone| format!("z{zone} = {{ units = 2, q = {} }}\n", 2 + zone % 2))
        .collect();
    format!(
        "turns = {turns}\n[zones]\n{zones}[state]\ns = 0\n[tables]\nt = [3, -1, 0, 2]\n\
         [steps]\na = '''\n{link}\nfor z in zones {{ {step} }}'''\n\
         [measures]\nm = '{measure}'\nk = 't[1] + z0.q + last(s[z0])'\n"
    )
}

const STEPS: [&str; 4] = [
    "r = d3; if r == 1 { s[z] = 1 - s[z] }; orders[z] = r - s[z]",
    "s[z] = min(2, s[z] + (d4 >= z.q)); orders[z] = s[z]",
    "s[z] = d2 - 1 if turn > 1 else s[z]; orders[z] = s[z] + (turn == 3)",
    "orders[z] = s[z]; s[z] = d2 == 1",
];
const MEASURES: [&str; 9] = [
    "orders",
    "stall",
    "t[orders]",
    "orders[z0] - orders[z1] + turn",
    "orders[z0] * s[z0] + orders[z1] + s[z0] < orders[z2]",
    "max(orders[z] for z in zones) + min(s[z] for z in zones)",
    "worst_drought >= 2",
    "total(orders) - 2 * total(s[z1])",
    "total(orders + turn) >= 12",
];

#[test]
fn parts_give_the_same_odds_as_the_whole() {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(1);
    for step in STEPS {
        for measure in MEASURES {
            let turns = random.random_range(1..=5);
            let apart = Odds::of(&rule(3, turns, step, "", measure));
            // A die that every zone reads, and that changes nothing, leaves no part independent.
            let tied = format!("if tie < 3 {{ {step} }}");
            let whole = Odds::of(&rule(
                3,
                turns,
                &tied,
                "tie = d2; tie = tie * tie - 3 * tie + 4",
                measure,
            ));
            let (apart, whole) = (apart.reading("m"), whole.reading("m"));
            assert_eq!(
                apart.distribution.len(),
                whole.distribution.len(),
                "{step}: {measure}"
            );
            assert_eq!(apart.by_turn.len(), whole.by_turn.len());
            for (a, b) in apart.distribution.iter().zip(&whole.distribution) {
                assert!(a.0 == b.0 && (a.1 - b.1).abs() < 1e-12, "{step}: {measure}");
            }
            for (a, b) in apart
                .by_turn
                .iter()
                .chain([&apart.mean])
                .zip(whole.by_turn.iter().chain([&whole.mean]))
            {
                assert!((a.unwrap() - b.unwrap()).abs() < 1e-12, "{step}: {measure}");
            }
        }
    }
}

#[test]
fn many_zones_are_solved_only_while_they_share_no_dice() {
    let solved = |link: &str, step: &str| {
        let text = rule(20, 6, step, link, "worst_drought >= 6");
        Odds::within(try_lower(&text).unwrap(), Budget::CELL)
    };
    // A zone stalls in turn 1, and then half the time.
    let apart = solved("", STEPS[3]);
    apart.assert_mean("m", 1.0 - (31.0_f64 / 32.0).powi(20));
    apart.assert_mean("stall", (1.0 + 5.0 * 0.5_f64.powi(20)) / 6.0);
    apart.assert_mean("total_used", 50.0);
    assert_eq!(apart.reading("total_used").distribution.len(), 101);
    let tied = solved("w = d2", "orders[z] = s[z]; s[z] = d3 <= w");
    assert!(tied.find("m").unwrap().is_err());
}

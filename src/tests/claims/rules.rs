//! Random rules with all that a report speaks of: zones, sides, variants, waits, words, shares and
//! published figures.

use rand::{Rng, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;

pub fn random(seed: u64) -> String {
    let mut generator = Xoshiro256PlusPlus::seed_from_u64(seed);
    let mut below = |end: u32| generator.next_u32() % end;
    let zones = &["left", "right", "old_guard"][..1 + below(3) as usize];
    let mut text = format!(
        "turns = {}\n[parameters]\nbonus = {}\nneed = 3\n[zones]\n",
        2 + below(8),
        below(2)
    );
    for zone in zones {
        text += &format!("{zone} = {{ units = {} }}\n", 2 + below(3));
    }
    let lean = below(3);
    text += &format!(
        "[steps]\n\
         roll = 'pips = d6; for z in zones {{ orders[z] = max(0, d4 + bonus - 2 - ({lean} if z == left else 0)) }}'\n\
         mood = 'mood = \"glad\" if pips > need else \"sad\"'\n\
         [measures]\n\
         hit = {{ value = 'pips + bonus > need', better = 'higher', label = 'The blow lands' }}\n\
         miss = {{ value = 'pips <= need', better = 'lower', published = '{}%' }}\n\
         wait = {{ value = 'first(pips + bonus >= 6)', better = 'lower' }}\n\
         mood = 'mood'\n\
         left_share = 'orders[left] / orders'\n\
         [sweeps.saved]\nvary.need = '2..4'\n",
        [50, 50, 20][below(3) as usize],
    );
    if below(2) == 0 {
        text += &format!(
            "[sides.French]\n[sides.Spanish]\nparameters.need = {}\n",
            3 + below(2)
        );
    }
    for name in ["bold", "timid", "same", "best"]
        .iter()
        .take(below(5) as usize)
    {
        text += &format!("[variants.{name}]\nabout = 'The {name} way.'\n");
        match below(5) {
            0 => text += &format!("turns = {}\n", 2 + below(12)),
            1 => {}
            _ => {
                text += &format!(
                    "parameters = {{ bonus = {}, need = {} }}\n",
                    below(3),
                    2 + below(3)
                )
            }
        }
    }
    text
}

/// A reroll that is worth more, less or nothing, under variants that may change the goal.
pub fn with_a_choice(seed: u64) -> String {
    let mut generator = Xoshiro256PlusPlus::seed_from_u64(seed);
    let mut below = |end: u32| generator.next_u32() % end;
    let mut text = format!(
        "turns = 2\nparameters = {{ faces = {}, bonus = 0 }}\nplayer.goal = 'highest orders'\n\
         steps.throw = 'roll = d(faces); again = choose(true, false); \
         if again {{ roll = d(faces) }}; orders += roll + bonus'\n\
         measures.big = 'orders >= 3'\n",
        1 + below(4)
    );
    for name in ["bold", "timid", "same"].iter().take(below(4) as usize) {
        let change = match below(6) {
            0 => "player.goal = 'lowest big'".into(),
            1 => "player.plays = 'random'".into(),
            2 | 3 => format!("parameters.bonus = {}", below(3)),
            _ => format!("parameters.faces = {}", 1 + below(6)),
        };
        text += &format!("[variants.{name}]\n{change}\n");
    }
    text
}

//! Decides how many games are played where nobody has said.

use crate::records::FewGames;
use crate::rules::code::Code;
use crate::simulate::steps_in_a_turn;

/// A turn of more steps than this is slow. Its games get only the work that as many turns of
/// [`ORDINARY_STEPS`] would take.
const MOST_STEPS: u64 = 5_000;
const ORDINARY_STEPS: u64 = 1_000;

/// The simulator plays so many in the time of one.
const FEWEST_GAMES: u64 = 32;

/// `None` if the `usual` games can all be played.
pub fn fewer_games(code: &Code, usual: u64) -> Option<FewGames> {
    let steps = steps_in_a_turn(code);
    if steps <= MOST_STEPS {
        return None;
    }
    let played = to_two_digits(usual * ORDINARY_STEPS / steps).max(FEWEST_GAMES);
    (played < usual).then_some(FewGames { played, usual })
}

fn to_two_digits(number: u64) -> u64 {
    let unit = 10u64.pow(number.max(10).ilog10() - 1);
    number / unit * unit
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::scenario::{ScenarioFile, library};
    use crate::study::Subject;
    use crate::tests::support::try_lower;

    fn code(step: &str) -> Code {
        let program = try_lower(&format!("steps.act = '''\n{step}'''")).unwrap();
        program.only(|_| false, true).code
    }

    #[test]
    fn steps_grow_with_the_passes_that_a_turn_makes() {
        let steps = |step: &str| steps_in_a_turn(&code(step)) as f64;
        let counted = |passes| steps(&format!("repeat {passes} {{ orders = d6 }}"));
        assert!((9.9..10.1).contains(&(counted(20_000) / counted(2_000))));
        let open = |faces| steps(&format!("repeat until d{faces} == 1 {{ orders = d6 }}"));
        assert!((7.0..14.0).contains(&(open(1000) / open(100))));
        // Some game of a column is nearly always in a rare loop, and the rest wait for it.
        let rare = |faces| {
            steps(&format!(
                "if d{faces} == 1 {{ repeat 2000 {{ orders = d6 }} }}"
            ))
        };
        assert!(
            [2, 50, 500]
                .map(rare)
                .iter()
                .all(|&steps| steps > counted(2_000) / 3.0)
        );
        // A loop that is never entered costs nothing, whatever its bounds allow.
        assert!(steps("x = d6\nif x * x == 2 { repeat 20000 { orders = d6 } }") < 100.0);
    }

    #[test]
    fn a_turn_that_never_ends_is_given_up_on_and_gets_the_fewest_games() {
        let endless = code("x = d6\nrepeat until x * x == 2 { orders = d6 }");
        let few = fewer_games(&endless, 100_000);
        assert_eq!(few.map(|few| few.played), Some(FEWEST_GAMES));
        assert_eq!(fewer_games(&endless, FEWEST_GAMES), None);
    }

    #[test]
    fn a_slower_turn_never_gets_more_games() {
        let games = [300, 1_000, 3_000, 10_000, 30_000].map(|passes| {
            let code = code(&format!("repeat {passes} {{ repeat 3 {{ orders = d6 }} }}"));
            fewer_games(&code, 416_667).map_or(416_667, |few| few.played)
        });
        assert!(games.is_sorted_by(|a, b| a >= b), "{games:?}");
        assert!(games[1] < 416_667 && games[4] < 2_000, "{games:?}");
    }

    #[test]
    fn built_in_rules_and_a_chit_for_each_unit_get_the_usual_games() {
        let chits = include_str!("../../tests/data/reach/chits-120.toml");
        for text in library::all().iter().map(|one| one.text).chain([chits]) {
            let file = ScenarioFile::read("rule.toml", text.as_bytes()).unwrap();
            let subject = Subject::new(file, Vec::new()).unwrap();
            for id in subject.every_case() {
                let case = subject.case(id, &[]).unwrap();
                let program = subject.rulebook.lower_together(&case).unwrap();
                let few = fewer_games(&program.for_simulator().code, 416_667);
                assert_eq!(few, None, "{}", subject.file.title());
            }
        }
    }
}

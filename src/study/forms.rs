//! Gives the solver the form of a program that it gets furthest with.

use crate::exact::Solved;
use crate::rules::Program;

/// Pools are tried first. Where the throws are small, what is left unsolved may have fared better
/// die by die, so that is tried too. `solve` is told whether it is the second try.
pub fn solve_in_best_form<E>(
    program: &Program,
    is_enough: impl Fn(&Solved) -> bool,
    solve: impl Fn(&Program, bool) -> Result<Solved, E>,
) -> Result<Solved, E> {
    let solved = solve(&program.for_solver(), false)?;
    if is_enough(&solved) || !program.has_only_small_pools() {
        return Ok(solved);
    }
    let die_by_die = solve(program, true)?;
    Ok(if reach(&die_by_die) > reach(&solved) {
        die_by_die
    } else {
        solved
    })
}

/// How much was solved: means count for most.
fn reach(solved: &Solved) -> (usize, usize, bool, bool) {
    let readings = solved.readings.iter().flatten();
    let details = readings.clone().map(|reading| {
        usize::from(!reading.distribution.is_empty()) + usize::from(!reading.by_turn.is_empty())
    });
    (
        readings.count(),
        details.sum(),
        solved.spread.is_ok(),
        solved.free_of_faults,
    )
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::exact::Budget;
    use crate::tests::support::{solve, try_lower};

    /// Whether every mean is solved, if the first try has no budget.
    fn is_saved_by_second_try(dice: &str) -> bool {
        let text = format!(
            "turns = 1\n[steps]\nthrow = 'pool = roll({dice}); orders += count(pool == 6)'"
        );
        let nothing = Budget {
            operations: 0,
            ..Budget::CELL
        };
        let has_means = |solved: &Solved| solved.readings.iter().all(Result::is_ok);
        let solved =
            solve_in_best_form(&try_lower(&text).unwrap(), has_means, |form, is_second| {
                solve(&form.code, if is_second { Budget::CELL } else { nothing })
            });
        has_means(&solved.unwrap())
    }

    #[test]
    fn only_small_pools_are_tried_again_die_by_die() {
        assert!(is_saved_by_second_try("8d6"));
        assert!(!is_saved_by_second_try("30d6"));
    }
}

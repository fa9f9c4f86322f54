//! A warning that a condition can never hold must be true. In random rules, each such condition is
//! made to raise an error in play if it ever does.

use rayon::prelude::*;

use super::generate;
use super::print::scenario;
use super::random_rules::seeds;
use crate::scenario::{ScenarioFile, Span};
use crate::simulate::Sampling;
use crate::study::Subject;
use crate::tests::support::{simulate, try_lower_side};

/// `None` if it is refused.
fn has_a_fault(text: &str, seed: u64) -> Option<bool> {
    let is_battle = ScenarioFile::read("rule.toml", text.as_bytes())
        .ok()?
        .is_battle();
    let program = try_lower_side(text, is_battle.then_some(0)).ok()?;
    let sampling = Sampling {
        games: 500,
        seed,
        stream: 0,
        detail: false,
    };
    Some(simulate(&program.code, sampling).is_err())
}

fn never_holding(text: &str) -> Option<Vec<Span>> {
    let file = ScenarioFile::read("rule.toml", text.as_bytes()).ok()?;
    let warnings = Subject::new(file, Vec::new())
        .ok()?
        .warnings(&[])
        .into_iter();
    let never = warnings.filter(|warning| warning.message.contains("can never hold"));
    never.map(|warning| warning.span).collect()
}

fn with_a_trap(span: &Span, is_sprung: bool) -> String {
    let (text, not) = (&span.source.text, if is_sprung { "not " } else { "" });
    let trap = format!(
        "(round_down(1 / (0 if {not}({}) else 1)) == 0)",
        span.text()
    );
    [&text[..span.range.start], &trap, &text[span.range.end..]].concat()
}

#[test]
fn what_is_said_never_to_hold_never_does() {
    let try_rule = |text: String, seed: u64| {
        let mut tried = [0, 0];
        if has_a_fault(&text, seed) != Some(false) {
            return tried;
        }
        for span in never_holding(&text).unwrap_or_default() {
            let trapped = with_a_trap(&span, false);
            let fault = has_a_fault(&trapped, seed);
            assert_ne!(fault, Some(true), "rule {seed}: {}\n{text}", span.text());
            tried[0] += usize::from(fault.is_some());
            tried[1] += usize::from(has_a_fault(&with_a_trap(&span, true), seed) == Some(true));
        }
        tried
    };
    let both =
        |seed| [generate::rule, generate::game].map(|rule| try_rule(scenario(&rule(seed)), seed));
    let tried: Vec<[usize; 2]> = seeds().into_par_iter().flat_map_iter(both).collect();
    let [traps, sprung] = [0, 1].map(|at| tried.iter().map(|tried| tried[at]).sum::<usize>());
    println!("{traps} traps; {sprung} of their opposites were sprung");
    assert!(
        traps * 10 >= tried.len() && sprung * 3 >= traps,
        "{traps}, {sprung}"
    );
}

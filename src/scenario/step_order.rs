//! Puts the steps of a case in the order that their `after` and `before` ask for.

use super::merge::anchor;
use super::tree::Node;
use super::{Mistake, Mistakes, Step};

/// The steps that are anchored to one step, by their indexes, last first.
#[derive(Clone, Default)]
struct Anchored {
    before: Vec<usize>,
    after: Vec<usize>,
}

enum Task {
    /// Queue this step between those that are anchored to it.
    Expand(usize),
    Emit(usize),
}

/// Each step stands between the steps placed before it and those placed after it, which keep
/// their order.
pub fn steps_in_order(rules: &Node, mistakes: &mut Mistakes) -> Vec<Step> {
    let Some(table) = rules.get("steps").and_then(Node::table) else {
        return Vec::new();
    };
    let stated: Vec<_> = table.iter().collect();

    // The anchors make a forest, whose roots are the steps that have none.
    let mut anchored = vec![Anchored::default(); stated.len()];
    let mut tasks = Vec::new();
    for (index, (_, step)) in stated.iter().enumerate().rev() {
        match anchor(step).and_then(|anchor| table.position(&anchor.key)) {
            Some(anchor) if step.get("before").is_some() => anchored[anchor].before.push(index),
            Some(anchor) => anchored[anchor].after.push(index),
            None => tasks.push(Task::Expand(index)),
        }
    }

    // Walk it in order, with a stack of our own, since a chain of anchors can be very long.
    let mut steps = Vec::new();
    let mut is_placed = vec![false; stated.len()];
    while let Some(task) = tasks.pop() {
        match task {
            Task::Expand(index) => {
                is_placed[index] = true;
                let Anchored { before, after } = &anchored[index];
                tasks.extend(after.iter().copied().map(Task::Expand));
                tasks.push(Task::Emit(index));
                tasks.extend(before.iter().copied().map(Task::Expand));
            }
            Task::Emit(index) => {
                // A step that was removed has no text, and is here only as an anchor.
                let (name, step) = stated[index];
                let text = step.get("text").and_then(Node::text);
                steps.extend(text.map(|text| Step {
                    is_set_up: step.get("when").is_some(),
                    name: name.clone(),
                    text: text.clone(),
                }));
            }
        }
    }

    // What the walk missed is on a circle. An anchor that was refused may be what closes it.
    if let Some(index) = is_placed.iter().position(|&is_placed| !is_placed)
        && mistakes.is_empty()
    {
        let name = &stated[index].0;
        let message =
            format!("the step `{name}` has no place: `after` and `before` lead round in a circle");
        let advice = "place one of these steps by a step that already exists";
        mistakes.push(Mistake::at(&name.span, message).advise(advice));
    }
    steps
}

//! Makes the play aid for each choice: the situations that arise, told apart only by what matters.

use indexmap::{IndexMap, IndexSet};
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::columns::telling;
use super::situations::Situations;
use super::solution::{Game, Worth};
use crate::exact::parts::{Meter, Stop, TooBig};
use crate::records::{Choice, Situation};
use crate::rules::Program;
use crate::rules::play::{self, FactName, Play};

/// An aid lists the likeliest situations, and none that arises less than once in a million games.
const MOST_LISTED: usize = 2_500;
const RAREST: f64 = 1e-6;

/// An aid with no situations.
pub fn bare(choice: &play::Choice) -> Choice {
    Choice {
        step: choice.step.to_string(),
        variable: choice.variable.clone(),
        statement: choice.statement.clone(),
        occurrence: choice.occurrence,
        matters: false,
        values: Vec::new(),
        situations: Vec::new(),
        left_out: (0, 0.0),
        rule_of_thumb: Vec::new(),
        needs_long_quotes: false,
        own_copy: None,
    }
}

/// An aid and a table for each of a side's choices.
pub fn aids(
    program: &Program,
    play: &Play,
    side: usize,
    game: &mut Game,
    best: &Worth,
    meter: &mut Meter,
) -> Result<(Vec<Choice>, Vec<Situations>), Stop> {
    let chances = game.best_chances(best, &game.graph.edges.chances, &game.stances(None));
    let visits = game.sweep(&chances).visits(meter).map_err(|_| TooBig)?;
    let (mut aids, mut tables) = (Vec::new(), Vec::new());
    for index in (0..play.choices.len()).filter(|&index| play.choices[index].side == side) {
        let table = Situations::of(game, play, index, meter)?;
        aids.push(aid(program, game, best, &visits, &table, meter)?);
        tables.push(table);
    }
    Ok((aids, tables))
}

/// Situations that differ in nothing that matters.
#[derive(Default)]
struct Group {
    per_game: f64,
    /// For each option that is ever the next best: how often it is, and the sum of what it loses.
    next_best: IndexMap<i32, (f64, f64), FxBuildHasher>,
}

fn aid(
    program: &Program,
    game: &Game,
    best: &Worth,
    visits: &[f64],
    table: &Situations,
    meter: &mut Meter,
) -> Result<Choice, TooBig> {
    let options = |node| {
        let edges = game.graph.edges.tags_of(node).iter();
        edges.map(|edge| edge.option).zip(game.losses(best, node))
    };
    let mut ties = IndexSet::<Vec<i32>, FxBuildHasher>::default();
    let (mut classes, mut tied, mut matters) = (Vec::new(), Vec::new(), false);
    for &node in &table.nodes {
        meter.spend(game.graph.edges_of(node).len(), 2)?;
        tied.clear();
        for (option, loss) in options(node) {
            matters |= loss > 0.0;
            if loss == 0.0 && !tied.contains(&option) {
                tied.push(option);
            }
        }
        let known = ties.get_index_of(&tied);
        classes.push(known.unwrap_or_else(|| ties.insert_full(tied.clone()).0) as u32);
    }
    if !matters {
        return Ok(bare(&table.choice));
    }
    // What matters is judged over all situations, so a row holds however the game came to it.
    let kept = telling(&table.columns, &classes, meter)?;
    let is_partial = kept.is_none();
    let kept = kept.unwrap_or_else(|| (0..table.columns.len()).collect());
    let kept = with_their_kin(table, kept, meter)?;

    let mut groups = IndexMap::<(Vec<i64>, u32), Group, FxBuildHasher>::default();
    for (row, &node) in table.nodes.iter().enumerate() {
        let per_game = visits[node as usize] * f64::from(game.model.repeats);
        let first = game.graph.edges.tags_of(node)[0].option;
        if per_game == 0.0 || options(node).all(|(option, _)| option == first) {
            continue;
        }
        meter.spend(kept.len(), 4)?;
        let values = kept.iter().map(|&column| table.columns[column][row]);
        let group = groups.entry((values.collect(), classes[row])).or_default();
        group.per_game += per_game;
        let worse = options(node).filter(|&(_, loss)| loss > 0.0);
        if let Some((option, loss)) = worse.min_by(|a, b| a.1.total_cmp(&b.1)) {
            let (often, lost) = group.next_best.entry(option).or_default();
            (*often, *lost) = (*often + per_game, *lost + per_game * loss);
        }
    }
    // Mirror images differ only by rounding, which must not decide their order.
    groups.sort_by(|a_key, a, b_key, b| {
        (b.per_game as f32)
            .total_cmp(&(a.per_game as f32))
            .then(a_key.cmp(b_key))
    });
    let listed = groups
        .partition_point(|_, group| group.per_game >= RAREST)
        .min(MOST_LISTED);
    let rest = groups.values().skip(listed);
    let mut names: Vec<FactName> = kept.iter().map(|&at| (*table.names[at]).clone()).collect();
    names.extend(is_partial.then(|| FactName::unwritten("what else has happened".into())));
    let option = |option: i32| program.shown(option.into(), table.choice.showing);
    let situation = |((values, class), group): (&(Vec<i64>, u32), &Group)| {
        let values = values
            .iter()
            .copied()
            .chain([i64::from(*class) + 1])
            .zip(&names);
        let usual = group
            .next_best
            .iter()
            .max_by(|a, b| a.1.0.total_cmp(&b.1.0));
        Situation {
            values: values
                .map(|(value, name)| program.shown(value, name.showing))
                .collect(),
            per_game: group.per_game,
            best: ties[*class as usize].iter().copied().map(option).collect(),
            next_best: usual.map(|(&next, (often, lost))| (option(next), lost / often)),
        }
    };
    Ok(Choice {
        matters,
        situations: groups.iter().take(listed).map(situation).collect(),
        left_out: (
            rest.len(),
            rest.fold(0.0, |sum, group| sum + group.per_game),
        ),
        values: names.into_iter().map(|name| name.shown).collect(),
        ..bare(&table.choice)
    })
}

/// Adds each cell or count of cards that follows from the columns that are kept, if one of its family
/// is among them. It makes no more rows, and spares the player working it out.
fn with_their_kin(
    table: &Situations,
    kept: Vec<usize>,
    meter: &mut Meter,
) -> Result<Vec<usize>, TooBig> {
    let family = |column: usize| table.names[column].family();
    let is_kin = |column| {
        family(column).is_some() && kept.iter().any(|&other| family(other) == family(column))
    };
    let mut others: Vec<usize> = (0..table.columns.len())
        .filter(|&column| is_kin(column) && !kept.contains(&column))
        .collect();
    others.retain(|&column| {
        table.columns[column]
            .iter()
            .any(|&value| value != table.columns[column][0])
    });
    let mut first_alike = FxHashMap::default();
    for row in 0..table.nodes.len() {
        if others.is_empty() {
            break;
        }
        meter.spend(kept.len(), 4)?;
        let values: Vec<i64> = kept
            .iter()
            .map(|&column| table.columns[column][row])
            .collect();
        let first = *first_alike.entry(values).or_insert(row);
        others.retain(|&column| table.columns[column][row] == table.columns[column][first]);
    }
    let mut all = [kept, others].concat();
    all.sort_unstable();
    Ok(all)
}

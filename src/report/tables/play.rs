//! The tables of best play: what the choices are worth, and what to choose when.

use super::{Cell, MOST_ROWS, Table};
use crate::conclusions::{Control, Worth};
use crate::records::{Choice, Figure};
use crate::report::figures::{Unit, number};
use crate::report::wording::aids::{Aid, best_options, situation};
use crate::report::wording::{OPPOSED, WORTH, Writer, capitalised};
use crate::text::counted;

const MOST_SITUATIONS: usize = 5;

/// Best play beside random play, in a table for each goal.
pub fn control(writer: &Writer) -> Vec<Table> {
    let by_goal = Control::by_goal(&writer.groups);
    by_goal.iter().map(|sides| of_goal(writer, sides)).collect()
}

fn of_goal(writer: &Writer, sides: &[Control]) -> Table {
    let worths: Vec<&Worth> = sides.iter().flat_map(|side| &side.worths).collect();
    let has_sides = writer.groups[0].side.is_some();
    let goal = writer.aimed_at(&sides[0].aim, worths.iter().any(|worth| worth.may_draw));
    let mut names = vec![capitalised(writer.rival_noun())];
    names.extend(has_sides.then(|| "Side".into()));
    let mut table = Table::new(format!("Best play and random play, by {goal}"), names);
    table
        .headings
        .extend(["Played well", "At random", WORTH].map(String::from));
    for worth in worths.iter().take(MOST_ROWS) {
        let mut cells = vec![Cell::from(writer.row_name(&writer.variant(&worth.case)))];
        let side = worth.case.side.as_deref().unwrap_or_default();
        cells.extend(has_sides.then(|| writer.side(side).into()));
        let unit = worth.unit();
        for (unit, figure) in [
            (unit, worth.best),
            (unit, worth.at_random),
            (unit.difference(), worth.control),
        ] {
            table.figures.push((unit, figure));
            cells.push(writer.cell(unit, figure, 1).into());
        }
        table.rows.push(cells);
    }
    table.names_its_play = true;
    table.basis = sides.iter().map(|side| side.basis).sum();
    table.notes.push(format!(
        "Played well means best play {}.",
        writer.toward(&sides[0].aim)
    ));
    let is_opposed = worths.iter().any(|worth| worth.is_opposed);
    table.notes.extend(is_opposed.then(|| OPPOSED.into()));
    table.finish(worths.len())
}

/// The likeliest situations of one choice. `None` if it has none.
pub fn situations(writer: &Writer, aid: &Aid, choice: &Choice) -> Option<Table> {
    let worth = Worth::of(aid.case).filter(|_| !choice.situations.is_empty())?;
    let whose = writer.for_case(&aid.case.name);
    let title = format!("Best play of {}{whose}", writer.quoted(&choice.variable));
    let mut table = Table::new(title, vec!["Situation".into()]);
    let headings = ["Best", "Next best", "Which loses", "Times a game"];
    table.headings.extend(headings.map(String::from));
    for one in choice.situations.iter().take(MOST_SITUATIONS) {
        let (next, loss) = match &one.next_best {
            Some((option, loss)) => {
                let loss = worth.unit().difference().figure(Figure::exact(*loss), 1);
                (option.clone(), loss)
            }
            None => ("-".into(), "-".into()),
        };
        table
            .figures
            .push((Unit::Number, Figure::exact(one.per_game)));
        let cells = [
            situation(choice, one),
            best_options(one),
            next,
            loss,
            number(one.per_game, 2),
        ];
        table.rows.push(cells.map(Cell::from).into());
    }
    let (listed, (rarer, _)) = (choice.situations.len(), choice.left_out);
    if table.rows.len() < listed + rarer {
        let rest = match rarer {
            0 => "them all".into(),
            _ => format!("the likeliest {}", crate::text::count(listed as u64)),
        };
        table.notes.push(format!(
            "These are the likeliest {} of {}; choices.csv has {rest}.",
            table.rows.len(),
            counted((listed + rarer) as u64, "situation"),
        ));
    }
    table.notes.push(format!(
        "A loss is in {}, on average, with best play from there on.",
        writer.aimed_at(&aid.play.aim, worth.may_draw)
    ));
    Some(table)
}

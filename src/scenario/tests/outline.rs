//! A case as lines of text, with everything but its spans, for comparing.

use crate::scenario::*;

pub fn outline(case: &Case) -> String {
    let mut lines = vec![
        match case.turns {
            Turns::AtMost(turns) => format!("turns {turns}"),
            Turns::Unstated => format!("turns {USUAL_TURNS}"),
            Turns::UntilItEnds(_) => format!("turns {UNTIL_IT_ENDS}"),
        },
        format!("parameters{}", settings(&case.parameters)),
    ];
    for Zone {
        name,
        units,
        attributes,
    } in &case.zones
    {
        let units = match units {
            Units::Unstated => "any".to_owned(),
            Units::Counted(count) => count.to_string(),
            Units::Named(units) => list(units, |unit| {
                format!("{}{}", unit.name, settings(&unit.attributes))
            }),
        };
        lines.push(format!("zone {name} {units}{}", settings(attributes)));
    }
    lines.extend(
        case.tables
            .iter()
            .map(|table| format!("table {} {}", table.name, rows(&table.rows))),
    );
    for StateVariable { name, fill, cells } in &case.state {
        let fill = fill
            .as_ref()
            .map_or("-".to_owned(), |(value, _)| constant(value));
        lines.push(format!("state {name} {fill}{}", settings(cells)));
    }
    for Deck {
        name, hand, cards, ..
    } in &case.decks
    {
        let cards = list(cards, |card| {
            format!(
                "{} x{}{}",
                card.name,
                card.count,
                settings(&card.attributes)
            )
        });
        lines.push(format!("deck {name} {hand:?} {cards}"));
    }
    lines.push(format!(
        "steps {}",
        list(&case.steps, |step| step.name.to_string())
    ));
    lines.extend(
        case.steps
            .iter()
            .map(|step| format!("step {} {:?}", step.name, step.text.text)),
    );
    for Question {
        name,
        value,
        label,
        about,
        better,
        published,
        ..
    } in &case.measures
    {
        let published = published.as_ref().map(|figure| &figure.written);
        lines.push(format!(
            "measure {name} {:?} {label:?} {about:?} {better:?} {published:?}",
            value.text
        ));
    }
    lines.extend(
        case.checks
            .iter()
            .map(|check| format!("check {} {:?}", check.sentence, check.condition.text)),
    );
    let goal = case.player.goal.as_ref().map_or("-".to_owned(), |goal| {
        let direction = if goal.wants_highest {
            "highest"
        } else {
            "lowest"
        };
        format!("{direction} {}", goal.measure)
    });
    let plays = if case.player.plays_best {
        "best"
    } else {
        "random"
    };
    lines.push(format!("player {goal} {plays}"));
    lines.join("\n")
}

fn list<T>(items: &[T], show: impl Fn(&T) -> String) -> String {
    format!(
        "[{}]",
        items.iter().map(show).collect::<Vec<_>>().join(", ")
    )
}

fn constant(value: &Constant) -> String {
    match value {
        Constant::Number(number) => number.to_string(),
        Constant::YesNo(yes) => yes.to_string(),
        Constant::Word(word) => format!("'{word}'"),
    }
}

fn settings(settings: &[Setting]) -> String {
    settings
        .iter()
        .map(|setting| format!(" {}={}", setting.name, constant(&setting.value)))
        .collect()
}

/// Roll by roll, since how rolls are grouped into rows makes no difference.
fn rows(table: &Rows) -> String {
    let entry = |entry: &Entry| match entry {
        Entry::Value(value) => constant(value),
        Entry::Table(table) => rows(&table.rows),
    };
    match table {
        Rows::Words(rows) => list(rows, |(word, value)| format!("{word}:{}", entry(value))),
        Rows::Rolls {
            rows,
            open_below,
            open_above,
        } => {
            let rolls: Vec<_> = rows
                .iter()
                .flat_map(|row| (row.low..=row.high).map(move |roll| (roll, row)))
                .collect();
            let open = |is_open: &bool| if *is_open { ".." } else { "" };
            let rolls = list(&rolls, |(roll, row)| {
                format!("{roll}:{}", entry(&row.entry))
            });
            format!("{}{rolls}{}", open(open_below), open(open_above))
        }
    }
}

//! Prints a rule as a scenario file, with no more brackets than the format needs.

use super::tree::*;

/// How tightly each kind of value binds.
const CHOICE: u8 = 0;
const NOT: u8 = 3;
const COMPARISON: u8 = 4;
const SUM: u8 = 5;
const PRODUCT: u8 = 6;
const SIGN: u8 = 7;
const ATOM: u8 = 8;

pub fn step_name(index: usize) -> String {
    format!("phase_{index}")
}

/// Leaves out whatever the rule text doesn't name, since the format refuses what is never read.
pub fn scenario(rule: &Rule) -> String {
    let mut text = String::new();
    if let Some(battle) = rule
        .battle
        .as_ref()
        .filter(|battle| !battle.steps.is_empty())
    {
        text += &format!(
            "[battle.steps]\norder = '''\n{}'''\n",
            statements(&battle.steps, 0)
        );
    }
    text += "[steps]\n";
    if !rule.set_up.is_empty() {
        text += &format!(
            "deploy.when = 'start'\ndeploy.text = '''\n{}'''\n",
            statements(&rule.set_up, 0)
        );
    }
    for (index, step) in rule
        .steps
        .iter()
        .enumerate()
        .filter(|(_, step)| !step.is_empty())
    {
        text += &format!("{} = '''\n{}'''\n", step_name(index), statements(step, 0));
    }
    text += "[measures]\n";
    for Measure { name, value, over } in &rule.measures {
        let value = over
            .as_ref()
            .map_or_else(|| show(value), |over| fraction(value, over));
        text += &format!("{name} = '{value}'\n");
    }
    let names = |name: &str| {
        text.split(|letter: char| !letter.is_alphanumeric() && letter != '_')
            .any(|word| word == name)
    };
    let attribute = |name: &str, value: Option<i64>| {
        value
            .filter(|_| names(name))
            .map(|value| format!("{name} = {value}"))
    };

    let turns = if rule.is_endless {
        "'until it ends'".into()
    } else {
        rule.turns.to_string()
    };
    let mut head = format!("turns = {turns}\nwords = {MOODS:?}\n");
    let named: Vec<usize> = (0..rule.parameters.len())
        .filter(|index| names(&format!("p{index}")))
        .collect();
    for (side, name) in SIDES.iter().enumerate().take(rule.sides()) {
        head += &match rule.battle {
            Some(_) => format!("[sides.{name}.parameters]\n"),
            None => "[parameters]\n".into(),
        };
        for &index in &named {
            head += &format!("p{index} = {}\n", constant(&rule.parameter(index, side)));
        }
    }
    head += if rule.battle.is_some() {
        "[battle]\n"
    } else {
        ""
    };
    for zone in rule.zones.iter().filter(|zone| zone.name != "army") {
        let named = zone
            .named
            .iter()
            .map(|(name, grit)| format!("{name} = {}", inline(attribute("grit", *grit))));
        let units = if zone.named.is_empty() {
            zone.units.map(|units| units.to_string())
        } else {
            Some(inline(named))
        };
        let keys = units
            .map(|units| format!("units = {units}"))
            .into_iter()
            .chain(attribute("zeal", zone.zeal));
        head += &format!(
            "[zones.{}]\n{}\n",
            zone.name,
            keys.collect::<Vec<_>>().join("\n")
        );
    }
    head += "[tables]\n";
    for (index, rows) in rule
        .tables
        .iter()
        .enumerate()
        .filter(|(index, _)| names(&format!("t{index}")))
    {
        head += &format!("t{index} = {}\n", table(rows));
    }
    head += "[state]\n";
    let mut shared = String::new();
    for Variable {
        name, start, cells, ..
    } in rule
        .variables
        .iter()
        .filter(|variable| variable.is_state && names(variable.name))
    {
        let cells_by_name = inline(
            cells
                .iter()
                .map(|(cell, value)| format!("{cell} = {value}")),
        );
        let line = format!(
            "{name} = {}\n",
            if cells.is_empty() {
                constant(start)
            } else {
                cells_by_name
            }
        );
        *(if rule.shares(name) {
            &mut shared
        } else {
            &mut head
        }) += &line;
    }
    if !shared.is_empty() {
        head += &format!("[battle.state]\n{shared}");
    }
    if names("pack") {
        head += &format!(
            "[{}decks.pack]\n{}",
            if rule.shares("pack") { "battle." } else { "" },
            rule.deck
                .hand
                .map_or(String::new(), |hand| format!("hand = {hand}\n"))
        );
        let reads_zones = text.contains("card[") || text.contains("held[");
        for card in &rule.deck.cards {
            let name = match &card.name {
                Datum::Word(word) => word.to_string(),
                numbered => numbered.number().to_string(),
            };
            let for_zone = card
                .first_zone
                .filter(|_| reads_zones)
                .map(|value| format!("{} = {value}", rule.zones[0].name));
            let keys = [format!("count = {}", card.count)]
                .into_iter()
                .chain(attribute("worth", card.worth))
                .chain(for_zone);
            head += &format!("cards.{name} = {}\n", inline(keys));
        }
    }
    head + &text
}

fn inline(keys: impl IntoIterator<Item = String>) -> String {
    format!("{{ {} }}", keys.into_iter().collect::<Vec<_>>().join(", "))
}

fn constant(value: &Expr) -> String {
    if let Form::Word(word) = value.form {
        format!("{word:?}")
    } else {
        show(value)
    }
}

fn table(Table { rows, is_open }: &Table) -> String {
    let entry = |entry: &Entry| match entry {
        Entry::Constant(value) => constant(value),
        Entry::Table(inner) => table(inner),
    };
    if !is_open
        && (1..).zip(rows).all(
            |(roll, (key, _))| matches!(*key, Key::Rolls(low, high) if (low, high) == (roll, roll)),
        )
    {
        return format!(
            "[{}]",
            rows.iter()
                .map(|(_, value)| entry(value))
                .collect::<Vec<_>>()
                .join(", ")
        );
    }
    inline(rows.iter().enumerate().map(|(index, (key, value))| {
        let key = match *key {
            Key::Word(word) => word.to_string(),
            Key::Rolls(_, high) if *is_open && index == 0 => format!("{high} or less"),
            Key::Rolls(low, _) if *is_open && index == rows.len() - 1 => format!("{low}+"),
            Key::Rolls(low, high) if low == high => low.to_string(),
            Key::Rolls(low, high) if low < 0 => format!("{low}..{high}"),
            Key::Rolls(low, high) => format!("{low}-{high}"),
        };
        format!("{key:?} = {}", entry(value))
    }))
}

fn statements(block: &[Statement], depth: usize) -> String {
    let indent = "  ".repeat(depth);
    let line = |Statement {
                    action,
                    values,
                    blocks,
                }: &Statement| {
        let body =
            |index: usize| format!("{{\n{}{indent}}}", statements(&blocks[index], depth + 1));
        let value = |index: usize| show(&values[index]);
        match *action {
            Action::Set(name, operator) => {
                format!("{name}{} {operator} {}", indexes(&values[1..]), value(0))
            }
            Action::If => {
                let arm = |index| {
                    if index < values.len() {
                        format!("if {} {}", value(index), body(index))
                    } else {
                        body(index)
                    }
                };
                (0..blocks.len())
                    .map(arm)
                    .collect::<Vec<_>>()
                    .join(" else ")
            }
            Action::Repeat => format!("repeat {} {}", value(0), body(0)),
            Action::RepeatUntil => format!("repeat until {} {}", value(0), body(0)),
            Action::For(item, over) => {
                let by = values
                    .get(usize::from(over.has_part()))
                    .map_or(String::new(), |by| format!(" by {}", show(by)));
                format!("for {item} in {}{by} {}", list(over, values), body(0))
            }
            Action::SetFor(name, operator) => {
                format!("{}.{name} {operator} {}", value(1), value(0))
            }
            Action::Event(event) => {
                let all = |values: &[Expr]| values.iter().map(show).collect::<Vec<_>>().join(", ");
                match event {
                    Event::End => "end game".into(),
                    Event::Win => format!("win({})", value(0)),
                    Event::Act(None) => format!("act({})", value(0)),
                    Event::Act(Some(step)) => format!("act({}, \"{}\")", value(0), step_name(step)),
                    Event::Skip => format!("skip({})", value(0)),
                    Event::Lose => format!("lose({})", all(values)),
                    Event::MakeLose => format!("{}.lose({})", value(0), all(&values[1..])),
                }
            }
            Action::Stop => "stop".into(),
            Action::Draw => "card = draw(pack)".into(),
            Action::Play => format!("card = play({} for held in pack)", value(0)),
            Action::Shuffle => "shuffle(pack)".into(),
            Action::Remove => format!("remove(pack, {})", value(0)),
        }
    };
    block
        .iter()
        .map(|statement| format!("{indent}{}\n", line(statement)))
        .collect()
}

fn list(list: List, zone: &[Expr]) -> String {
    match list {
        List::Zones => "zones".into(),
        List::Units => "units".into(),
        List::UnitsOfZone => format!("{}.units", at_least(ATOM, &zone[0])),
        List::UpTo(first) => format!("{first}..{}", at_least(ATOM, &zone[0])),
        List::Throw => show(&zone[0]),
        List::Numbers(first, last) => format!("{first}..{last}"),
    }
}

fn indexes(parts: &[Expr]) -> String {
    parts
        .iter()
        .map(|part| format!("[{}]", show(part)))
        .collect()
}

fn fraction(a: &Expr, b: &Expr) -> String {
    format!("{} / {}", at_least(PRODUCT, a), at_least(SIGN, b))
}

fn show(value: &Expr) -> String {
    at_least(CHOICE, value)
}

fn at_least(tightness: u8, Expr { form, parts }: &Expr) -> String {
    let part = |index: usize, tightness| at_least(tightness, &parts[index]);
    let how_many = || match parts[0].form {
        Form::Number(1) => String::new(),
        Form::Number(count @ 2..) => count.to_string(),
        _ => format!("({})", part(0, CHOICE)),
    };
    let (own, text) = match form {
        Form::Number(number) => (if *number < 0 { SIGN } else { ATOM }, number.to_string()),
        Form::YesNo(holds) => (ATOM, holds.to_string()),
        Form::Word(word) => (
            ATOM,
            if word.contains(' ') {
                format!("{word:?}")
            } else {
                word.to_string()
            },
        ),
        Form::NoDice => unreachable!("it is only what a throw starts as"),
        Form::Parameter(index) => (ATOM, format!("p{index}")),
        Form::Variable(name) | Form::Item(name) | Form::BuiltIn(name) => {
            (ATOM, format!("{name}{}", indexes(parts)))
        }
        Form::Dice => match parts[1].form {
            Form::Number(faces @ 1..) => (ATOM, format!("{}d{faces}", how_many())),
            _ => (ATOM, format!("{}d({})", how_many(), part(1, CHOICE))),
        },
        Form::ExplodingDice => {
            let plain = Form::Dice.of(parts.clone());
            (ATOM, format!("{}!", show(&plain)))
        }
        Form::TableDice(index) => (ATOM, format!("{}d(t{index})", how_many())),
        Form::Die | Form::CardFor => (ATOM, part(0, ATOM) + &indexes(&parts[1..])),
        Form::Count(comparison) => (
            ATOM,
            format!("count({} {comparison} {})", part(0, ATOM), part(1, SUM)),
        ),
        Form::Lookup(index) => (ATOM, format!("t{index}{}", indexes(parts))),
        Form::Of => (ATOM, format!("{}.{}", part(0, ATOM), part(1, ATOM))),
        Form::Attribute(name) => (ATOM, format!("{}.{name}", part(0, ATOM))),
        Form::Prefix("not") => (NOT, format!("not {}", part(0, NOT))),
        Form::Prefix(sign) => (SIGN, format!("{sign}{}", part(0, ATOM))),
        Form::Infix(operator) => {
            let own = [
                ("or", 1),
                ("and", 2),
                ("+", SUM),
                ("-", SUM),
                ("*", PRODUCT),
            ]
            .iter()
            .find(|(name, _)| name == operator);
            let own = own.map_or(COMPARISON, |&(_, own)| own);
            (
                own,
                format!(
                    "{} {operator} {}",
                    part(0, own + u8::from(own == COMPARISON)),
                    part(1, own + 1)
                ),
            )
        }
        Form::Within(low, high) => (COMPARISON, format!("{} in {low}..{high}", part(0, SUM))),
        Form::If => (
            CHOICE,
            format!(
                "{} if {} else {}",
                part(1, CHOICE + 1),
                part(0, CHOICE + 1),
                part(2, CHOICE)
            ),
        ),
        Form::Call(name @ ("round_down" | "round_up")) => {
            (ATOM, format!("{name}({})", fraction(&parts[0], &parts[1])))
        }
        Form::Call(name) | Form::SoFar(name) => (
            ATOM,
            format!(
                "{name}({})",
                parts.iter().map(show).collect::<Vec<_>>().join(", ")
            ),
        ),
        Form::Over(name, item, over) => (
            ATOM,
            format!(
                "{name}({} for {item} in {})",
                part(0, CHOICE),
                list(*over, &parts[1..])
            ),
        ),
        Form::Measure(name) => (ATOM, format!("{name}{}", indexes(&parts[1..]))),
    };
    if own < tightness {
        format!("({text})")
    } else {
        text
    }
}

//! Writes a rule's tree as a scenario file.

use std::collections::BTreeSet;

use super::tree::{
    Action, CARDS, DECKS, Expr, Form, Measure, Options, Plays, Rule, SIDES, Side, Statement, UNITS,
    Var, ZONES,
};

/// The side `by_habit` has `best` or `play` in place of each `choose`.
pub fn scenario(rule: &Rule, by_habit: Option<usize>) -> String {
    let is_battle = rule.sides.len() > 1;
    let mut lines = vec![
        "words = ['halt', 'press on']".to_owned(),
        "state = { morale = 1, supply = 0, post = 'centre', done = 0 }".to_owned(),
    ];
    lines.extend(rule.turns.map(|turns| format!("turns = {turns}")));
    for (name, zone, might) in UNITS {
        let zone = ZONES[zone];
        let has_might = rule.has(|action| matches!(action, Action::Choose(_, Var::U)));
        let attributes = if has_might {
            format!("might = {might}")
        } else {
            String::new()
        };
        lines.push(format!("zones.{zone}.units.{name} = {{ {attributes} }}"));
    }
    lines.extend(decks(rule));
    if is_battle {
        let turn = block(&rule.turn, false);
        if turn.contains("mover") {
            lines.push("battle.state.mover = 'Red'".into());
        }
        lines.push(format!("battle.steps.phases = '''\n{turn}'''"));
    }
    for (index, side) in rule.sides.iter().enumerate() {
        if is_battle {
            lines.push(format!("[sides.{}]", SIDES[index]));
        }
        lines.extend(side_lines(side, index, by_habit == Some(index)));
    }
    lines.join("\n") + "\n"
}

fn decks(rule: &Rule) -> Vec<String> {
    let owner = if rule.shares_decks { "battle." } else { "" };
    let mut lines = Vec::new();
    for (index, deck) in DECKS.iter().enumerate() {
        let uses_it = |action| match action {
            Action::Choose(Options::Hand, _) => index == 0,
            Action::Draw => index == 1,
            action => action == Action::Shuffle(index),
        };
        if rule.has(uses_it) {
            for (card, count) in CARDS.iter().zip(rule.decks[index]) {
                lines.push(format!("{owner}decks.{deck}.cards.{card} = {count}"));
            }
            lines.extend((index == 0).then(|| format!("{owner}decks.{deck}.hand = {}", rule.hand)));
        }
    }
    lines
}

fn side_lines(side: &Side, index: usize, by_habit: bool) -> Vec<String> {
    let mut lines = Vec::new();
    if !side.set_up.is_empty() {
        let text = block(&side.set_up, by_habit);
        lines.push("steps.deploy.when = 'start'".into());
        lines.push(format!("steps.deploy.text = '''\n{text}'''"));
    }
    let text = block(&side.step, by_habit);
    lines.push(format!("steps.fight = '''\n{text}'''"));
    for own in side.measures.iter().filter(|it| !it.is_built_in) {
        lines.push(format!("measures.{} = '{}'", own.name, measure(own)));
    }
    lines.push(format!("measures.unread{index} = '{}'", unread(side)));
    let goal = |way: &str| format!("player.goal = '{way} {}'", side.measures[0].name);
    lines.extend(match side.plays {
        _ if by_habit => None,
        Plays::Highest => Some(goal("highest")),
        Plays::Lowest => Some(goal("lowest")),
        Plays::AtRandom => Some("player.plays = 'random'".into()),
        Plays::ToWin => None,
    });
    lines
}

/// A measure of what nothing else reads, which would be refused as misspelt. Options are no
/// reading, since a rule of thumb may replace them.
fn unread(side: &Side) -> String {
    let mut unread = BTreeSet::from([Var::Morale, Var::Supply, Var::Post]);
    let mut read: Vec<&Expr> = Vec::new();
    for statement in side.statements() {
        let skipped = match statement.action {
            Action::Set | Action::Add | Action::Draw => 1,
            Action::Choose(..) => statement.values.len(),
            _ => 0,
        };
        if let (1.., Some(Form::Var(var))) = (skipped, statement.values.first().map(|it| it.form)) {
            unread.insert(var);
        }
        read.extend(&statement.values[skipped..]);
    }
    for measure in &side.measures {
        read.extend(measure.summed.iter().chain(&measure.closing));
    }
    for expr in read {
        expr.visit(&mut |part| unread.retain(|&var| part.form != Form::Var(var)));
    }
    let term = |var: Var| match var {
        Var::Post | Var::Call | Var::Target => format!(" + ({} == none)", variable(var)),
        _ => format!(" + {}", variable(var)),
    };
    "done[left]".to_owned() + &unread.into_iter().map(term).collect::<String>()
}

fn measure(measure: &Measure) -> String {
    let summed = measure.summed.as_ref().map(value);
    let terms = [
        summed.map(|it| match measure.is_per_turn {
            true => it,
            false => format!("total({it})"),
        }),
        (measure.lengths != 0).then(|| format!("({}) * length", measure.lengths)),
        measure.closing.as_ref().map(value),
    ];
    terms.into_iter().flatten().collect::<Vec<_>>().join(" + ")
}

fn block(block: &[Statement], by_habit: bool) -> String {
    let line = |it| statement(it, by_habit) + "\n";
    block.iter().map(line).collect()
}

fn statement(statement: &Statement, by_habit: bool) -> String {
    let values: Vec<String> = statement.values.iter().map(value).collect();
    let inner = |index: usize| {
        let text = block(&statement.blocks[index], by_habit);
        let indented: String = text.lines().map(|line| format!("  {line}\n")).collect();
        format!("{{\n{indented}}}")
    };
    let first = values.first().map_or("", String::as_str);
    match statement.action {
        Action::Set => format!("{first} = {}", values[1]),
        Action::Add => format!("{first} += {}", values[1]),
        Action::Choose(options, item) if by_habit => habit(options, &variable(item), &values),
        Action::Choose(options, item) => {
            let options = match (options, &values[2..]) {
                (Options::Hand, _) => DECKS[0].into(),
                (Options::List, [list, test]) => format!("{test} for {} in {list}", variable(item)),
                (_, values) => values.join(", "),
            };
            format!("{first} = choose({options})")
        }
        Action::Draw => format!("{first} = draw({})", DECKS[1]),
        Action::Shuffle(deck) => format!("shuffle({})", DECKS[deck]),
        Action::If if statement.blocks[1].is_empty() => format!("if {first} {}", inner(0)),
        Action::If => format!("if {first} {} else {}", inner(0), inner(1)),
        Action::Repeat => format!("repeat {first} {}", inner(0)),
        Action::Until => format!("repeat until {first} {}", inner(0)),
        Action::For(item) => format!("for {} in {first} {}", variable(item), inner(0)),
        Action::Stop => "stop".into(),
        Action::Lose | Action::LoseUnit => format!("lose({first})"),
        Action::EnemyLose => format!("enemy.lose({first})"),
        Action::EndGame => "end game".into(),
        Action::Win => format!("win({first})"),
        Action::Act => format!("act({first})"),
        Action::Skip => format!("skip({first})"),
    }
}

fn habit(options: Options, item: &str, values: &[String]) -> String {
    let (place, score) = (&values[0], &values[1]);
    match (options, &values[2..]) {
        (Options::Hand, _) => format!("{place} = play({score} for {item} in {})", DECKS[0]),
        (Options::List, [list]) => format!("{place} = best({score} for {item} in {list})"),
        (Options::List, [list, test]) => {
            format!("{place} = best({score} + 9000 * {test} for {item} in {list})")
        }
        (_, values) => {
            let mut chosen = values[0].clone();
            for (value, place) in values[1..].iter().zip(2..) {
                chosen = format!("({value} if habit == {place} else {chosen})");
            }
            let count = values.len();
            format!("habit = best({score} for {item} in 1..{count}); {place} = {chosen}")
        }
    }
}

fn variable(var: Var) -> String {
    format!("{var:?}").to_lowercase()
}

fn value(expr: &Expr) -> String {
    let parts: Vec<String> = expr.parts.iter().map(value).collect();
    match expr.form {
        Form::Number(number) => number.to_string(),
        Form::Word(word, _) => word.into(),
        Form::Var(var) => variable(var),
        Form::Enemys(var) => format!("enemy.{}", variable(var)),
        Form::Die(faces) => format!("d{faces}"),
        Form::Operator(operator) => format!("({} {operator} {})", parts[0], parts[1]),
        Form::Function(name) | Form::Running { name, .. } => {
            format!("{name}({})", parts.join(", "))
        }
        Form::IfElse => format!("({} if {} else {})", parts[1], parts[0], parts[2]),
        Form::Name(name) if parts.is_empty() => name.into(),
        Form::Name(name) => format!("{name}[{}]", parts[0]),
        Form::Might => format!("{}.might", parts[0]),
        Form::Range => parts.join(".."),
    }
}

//! A rule of thumb: what it picks in a situation, and its text.

use super::view::{Quantity, Term, View};
use crate::exact::parts::{Meter, TooBig};
use crate::rules::Showing;
use crate::rules::play::{Choice, Form};

/// The first clause whose tests all hold makes the pick.
#[derive(Clone)]
pub struct Rule {
    pub clauses: Vec<(Vec<Test>, Pick)>,
    pub otherwise: Pick,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Test {
    pub quantity: Quantity,
    pub relation: Relation,
    pub number: i64,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Relation {
    AtMost,
    AtLeast,
    Is,
    IsNot,
}

#[derive(Clone, PartialEq, Eq)]
pub enum Pick {
    /// The option at this place, which every situation has.
    Nth(usize),
    /// The item of a menu that scores highest.
    Best(Menu, Score),
}

/// A sum of multiples.
pub type Score = Vec<(i64, Term)>;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Menu {
    Options,
    /// Any zone. The option is one step toward it, from the zone in this column.
    Toward(usize),
}

impl Menu {
    /// Each item, with the place of the option that it leads to. `None` if some item leads to none.
    pub fn items(self, view: &View, row: usize, items: &mut Vec<(i64, usize)>) -> Option<()> {
        let edges = view.edges(row);
        items.clear();
        let Self::Toward(column) = self else {
            items.extend(edges.iter().map(|edge| i64::from(edge.option)).zip(0..));
            return Some(());
        };
        let from = view.place(view.table.columns[column][row]);
        for (&word, thing) in &view.choice().things {
            if let Some(place) = thing.place.filter(|_| thing.cell == word) {
                let step = from + (place - from).signum();
                items.push((
                    word,
                    edges
                        .iter()
                        .position(|edge| view.place(edge.option.into()) == step)?,
                ));
            }
        }
        Some(())
    }
}

impl Test {
    pub fn holds(self, view: &View, row: usize) -> bool {
        let quantity = view.quantity(self.quantity, row);
        match self.relation {
            Relation::AtMost => quantity <= self.number,
            Relation::AtLeast => quantity >= self.number,
            Relation::Is => quantity == self.number,
            Relation::IsNot => quantity != self.number,
        }
    }

    fn text(self, view: &View) -> String {
        let (quantity, showing) = (
            view.quantity_text(self.quantity),
            view.showing(self.quantity),
        );
        let sign = match (self.relation, showing) {
            (Relation::AtMost, Showing::YesNo) => return format!("not {quantity}"),
            (_, Showing::YesNo) => return quantity,
            (Relation::AtMost, _) => "<=",
            (Relation::AtLeast, _) => ">=",
            (Relation::Is, _) => "==",
            (Relation::IsNot, _) => "!=",
        };
        format!(
            "{quantity} {sign} {}",
            view.text_of(self.number, showing).unwrap_or_default()
        )
    }
}

impl Pick {
    /// Leaves in `items` those that it takes, each as likely as the next.
    pub fn take(&self, view: &View, row: usize, items: &mut Vec<(i64, usize)>) {
        match self {
            Self::Nth(place) => *items = vec![(0, *place)],
            Self::Best(menu, score) => {
                menu.items(view, row, items);
                for (item, _) in items.iter_mut() {
                    *item = score
                        .iter()
                        .map(|&(times, term)| times * view.term(term, row, *item))
                        .sum();
                }
                let top = items.iter().map(|&(score, _)| score).max();
                items.retain(|&(score, _)| Some(score) == top);
            }
        }
    }

    fn text(&self, view: &View) -> String {
        match (self, &view.choice().form) {
            (Self::Nth(place), Form::Values(values)) => values[*place].clone(),
            (Self::Nth(place), _) => {
                let option = view.edges(0)[*place].option.into();
                view.text_of(option, view.choice().showing)
                    .unwrap_or_default()
            }
            (Self::Best(Menu::Toward(column), score), Form::List { item, .. }) => {
                let (from, score) = (view.fact_text(*column), score_text(score, view, item));
                format!("toward({from}, best({score} for {item} in zones))")
            }
            (
                Self::Best(_, score),
                Form::List {
                    item,
                    list,
                    condition,
                },
            ) => {
                let mut text = score_text(score, view, item);
                if let Some(condition) = condition {
                    let condition = on_one_line(condition);
                    text += &format!(" if {condition} else {}", below_any(score, view));
                }
                format!("best({text} for {item} in {})", on_one_line(list))
            }
            (Self::Best(_, score), Form::Hand { item, deck }) => {
                format!(
                    "play({} for {item} in {deck})",
                    score_text(score, view, item)
                )
            }
            (Self::Best(..), Form::Values(_)) => unreachable!("values have no item to score"),
        }
    }
}

/// Adds lines that do nothing but name all that a choice's options did.
pub fn mention_options(choice: &Choice, lines: &mut Vec<String>) {
    let picks = match &choice.form {
        _ if lines.is_empty() => return,
        Form::Hand { .. } => return,
        Form::Values(values) => values.iter().map(|value| on_one_line(value)).collect(),
        Form::List {
            item,
            list,
            condition,
        } => {
            let score = condition.as_deref().map_or("0".into(), on_one_line);
            vec![format!("best({score} for {item} in {})", on_one_line(list))]
        }
    };
    let sets: Vec<String> = picks
        .iter()
        .map(|pick| format!("{} = {pick}", choice.variable))
        .collect();
    lines.push("# Never done: it only keeps the options' names in use.".into());
    lines.push(format!("if false {{ {} }}", sets.join("; ")));
}

/// In brackets if it has an `if` of its own. A comment keeps its line.
fn on_one_line(text: &str) -> String {
    let words: Vec<&str> = text.split_whitespace().collect();
    let line = if text.contains('#') {
        text.into()
    } else {
        text.lines().map(str::trim).collect::<Vec<_>>().join(" ")
    };
    if words.iter().any(|word| word.eq_ignore_ascii_case("if")) {
        format!("({line})")
    } else {
        line
    }
}

/// -99, -999 or lower: a score that no option has.
fn below_any(score: &Score, view: &View) -> i64 {
    let rows = 0..view.table.nodes.len();
    let scores = rows.flat_map(|row| {
        let of = move |option: i32| {
            score
                .iter()
                .map(|&(times, term)| times * view.term(term, row, option.into()))
                .sum::<i64>()
        };
        view.edges(row).iter().map(move |edge| of(edge.option))
    });
    // There is room for the same rule with larger parameters.
    let lowest = 4 * scores.min().unwrap_or(0);
    [-99, -999, -9_999]
        .into_iter()
        .find(|&floor| floor < lowest)
        .unwrap_or(-crate::rules::STEP_NUMBERS)
}

fn score_text(score: &Score, view: &View, item: &str) -> String {
    let mut terms = score.clone();
    terms.sort_by_key(|&(times, _)| times < 0);
    let mut text = String::new();
    for (times, term) in terms {
        text += match (text.is_empty(), times < 0) {
            (true, false) => "",
            (true, true) => "-",
            (false, false) => " + ",
            (false, true) => " - ",
        };
        if times.abs() > 1 {
            text += &format!("{} * ", times.abs());
        }
        text += &view.term_text(term, item);
    }
    if text.is_empty() { "0".into() } else { text }
}

impl Rule {
    /// The index of the clause that applies. One past the last if none does.
    pub fn clause(&self, view: &View, row: usize) -> usize {
        let holds = |(tests, _): &(Vec<Test>, Pick)| tests.iter().all(|test| test.holds(view, row));
        self.clauses
            .iter()
            .position(holds)
            .unwrap_or(self.clauses.len())
    }

    pub fn pick(&self, view: &View, row: usize) -> &Pick {
        self.clauses
            .get(self.clause(view, row))
            .map_or(&self.otherwise, |(_, pick)| pick)
    }

    /// Makes the edges of its choice as likely as it takes them.
    pub fn set_chances(
        &self,
        view: &View,
        chances: &mut [f64],
        meter: &mut Meter,
    ) -> Result<(), TooBig> {
        let mut items = Vec::new();
        for (row, &node) in view.table.nodes.iter().enumerate() {
            let chances = &mut chances[view.game.graph.edges_of(node)];
            meter.spend(chances.len(), 4)?;
            self.pick(view, row).take(view, row, &mut items);
            chances.fill(0.0);
            for &(_, place) in &items {
                chances[place] += 1.0 / items.len() as f64;
            }
        }
        Ok(())
    }

    pub fn lines(&self, view: &View) -> Vec<String> {
        let set = |pick: &Pick| format!("{} = {}", view.choice().variable, pick.text(view));
        if self.clauses.is_empty() {
            return vec![set(&self.otherwise)];
        }
        let mut lines = Vec::new();
        for (tests, pick) in &self.clauses {
            let tests: Vec<String> = tests.iter().map(|test| test.text(view)).collect();
            let opening = if lines.is_empty() { "if" } else { "else if" };
            lines.push(format!(
                "{opening} {} {{ {} }}",
                tests.join(" and "),
                set(pick)
            ));
        }
        lines.push(format!("else {{ {} }}", set(&self.otherwise)));
        lines
    }
}

//! What a rule of thumb can read at a choice: *terms* about an option, and *quantities* about the
//! situation. Each has a number in every situation, and rule text that gives the same.

use std::collections::{BTreeMap, BTreeSet};

use crate::policy::edges::Tag;
use crate::policy::situations::Situations;
use crate::policy::solution::{Game, Worth};
use crate::rules::Showing;
use crate::rules::play::{Choice, Form, Thing};

/// With more options, or more facts of a kind, than this, the rest are not tried one by one.
pub const MOST_OF_A_KIND: usize = 12;

/// Each number is an index into the view's families, attributes or columns.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Term {
    Cell(usize),
    Attribute(usize),
    Itself,
    IsFact(usize),
    Distance(usize),
    /// Holds the option.
    Is(i64),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Quantity {
    Fact(usize),
    /// A term about the word or card that a column holds.
    About(usize, Term),
    Sum(usize, usize),
    Difference(usize, usize),
}

pub struct View<'a> {
    pub game: &'a Game,
    pub best: &'a Worth,
    pub table: &'a Situations,
    /// The text of each variable that has cells, and the column of each cell.
    families: Vec<(&'a str, BTreeMap<i64, usize>)>,
    attributes: Vec<&'a str>,
    /// Every option of any situation.
    pub options: BTreeSet<i64>,
    pub terms: Vec<Term>,
    pub quantities: Vec<Quantity>,
}

impl<'a> View<'a> {
    pub fn new(game: &'a Game, best: &'a Worth, table: &'a Situations) -> Self {
        let mut view = Self {
            game,
            best,
            table,
            families: Vec::new(),
            attributes: Vec::new(),
            options: BTreeSet::new(),
            terms: Vec::new(),
            quantities: Vec::new(),
        };
        let rows = 0..table.nodes.len();
        view.options = rows
            .flat_map(|row| view.edges(row))
            .map(|edge| edge.option.into())
            .collect();
        let mut families: BTreeMap<&str, BTreeMap<i64, usize>> = BTreeMap::new();
        for (column, name) in table.names.iter().enumerate() {
            if let Some((family, cell)) = name
                .cell_of
                .as_ref()
                .filter(|_| name.showing != Showing::Word)
            {
                families.entry(family).or_default().insert(*cell, column);
            }
        }
        view.families = families.into_iter().collect();
        let attributes = table
            .choice
            .things
            .values()
            .flat_map(|thing| &thing.attributes);
        let attributes: BTreeSet<&str> = attributes.map(|(name, _)| name.as_str()).collect();
        view.attributes = attributes.into_iter().collect();
        view.terms = view.terms_of_options();
        view.quantities = view.all_quantities();
        view
    }

    pub fn choice(&self) -> &'a Choice {
        &self.table.choice
    }

    pub fn edges(&self, row: usize) -> &'a [Tag] {
        self.game.graph.edges.tags_of(self.table.nodes[row])
    }

    pub fn matters(&self) -> bool {
        let mut nodes = self.table.nodes.iter();
        nodes.any(|&node| self.game.losses(self.best, node).any(|loss| loss > 0.0))
    }

    pub fn thing(&self, word: i64) -> Option<&'a Thing> {
        self.choice().things.get(&word)
    }

    /// The columns that a rule can read and that are not always the same.
    fn readable(&self, showing: Showing) -> Vec<usize> {
        let each = self.table.names.iter().zip(&self.table.columns).enumerate();
        let readable = each.filter(|(_, (name, column))| {
            name.text.is_some()
                && name.showing == showing
                && column.iter().any(|&one| one != column[0])
        });
        readable.map(|(column, _)| column).collect()
    }

    fn words_in(&self, column: usize) -> BTreeSet<i64> {
        self.table.columns[column].iter().copied().collect()
    }

    fn are_zones(&self, words: &BTreeSet<i64>) -> bool {
        let is_zone = |&word: &i64| self.thing(word).is_some_and(|thing| thing.place.is_some());
        self.choice().showing == Showing::Word && words.iter().all(is_zone)
    }

    /// The columns that always hold a zone, where the options are zones.
    pub fn zone_columns(&self) -> Vec<usize> {
        let mut columns = self.readable(Showing::Word);
        columns.retain(|&column| {
            self.are_zones(&self.options) && self.are_zones(&self.words_in(column))
        });
        columns
    }

    /// The cells and attributes that every one of these words, or numbers, can be asked for.
    fn terms_about(&self, words: &BTreeSet<i64>, showing: Showing) -> Vec<Term> {
        let has_cells = |&family: &usize| {
            let (text, cells) = &self.families[family];
            let name = &self.table.names[cells.values().next().copied().unwrap_or(0)];
            let by_number = name.text == cells.keys().next().map(|cell| format!("{text}[{cell}]"));
            let has_cell = |&word: &i64| cells.contains_key(&self.cell_of(word, showing));
            by_number == (showing == Showing::Number)
                && words.iter().any(has_cell)
                && words
                    .iter()
                    .all(|&word| if by_number { word >= 0 } else { word != 0 })
                && (!self.are_zones(&cells.keys().copied().collect()) || self.are_zones(words))
        };
        let is_shared = |&attribute: &usize| {
            let mut each = words.iter().map(|&word| self.attribute(word, attribute));
            let first = each.next().flatten();
            (showing == Showing::Word || matches!(self.choice().form, Form::Hand { .. }))
                && first.is_some()
                && each.clone().all(|one| one.is_some())
                && each.any(|one| one != first)
        };
        let cells = (0..self.families.len()).filter(has_cells).map(Term::Cell);
        let attributes = (0..self.attributes.len())
            .filter(is_shared)
            .map(Term::Attribute);
        cells
            .take(MOST_OF_A_KIND)
            .chain(attributes.take(MOST_OF_A_KIND))
            .collect()
    }

    fn terms_of_options(&self) -> Vec<Term> {
        let showing = self.choice().showing;
        if matches!(self.choice().form, Form::Values(_)) {
            return Vec::new();
        }
        let mut terms = self.terms_about(&self.options, showing);
        terms.extend((showing == Showing::Number).then_some(Term::Itself));
        let mut alike = self.readable(Showing::Word);
        alike.retain(|_| showing == Showing::Word);
        alike.retain(|&column| !self.words_in(column).is_disjoint(&self.options));
        terms.extend(alike.into_iter().take(MOST_OF_A_KIND).map(Term::IsFact));
        terms.extend(
            self.zone_columns()
                .into_iter()
                .take(MOST_OF_A_KIND)
                .map(Term::Distance),
        );
        let named = self
            .options
            .iter()
            .filter(|&&option| self.text_of(option, showing).is_some());
        terms.extend(named.take(MOST_OF_A_KIND).map(|&option| Term::Is(option)));
        terms
    }

    fn all_quantities(&self) -> Vec<Quantity> {
        const MOST_FACTS: usize = 40;
        const MOST_PAIRED: usize = 6;
        let [numbers, yes_nos, words] =
            [Showing::Number, Showing::YesNo, Showing::Word].map(|showing| self.readable(showing));
        let facts = [&words[..], &numbers, &yes_nos].concat().into_iter();
        let mut quantities: Vec<_> = facts.take(MOST_FACTS).map(Quantity::Fact).collect();
        for &column in words.iter().take(MOST_PAIRED) {
            let terms = self.terms_about(&self.words_in(column), Showing::Word);
            quantities.extend(terms.into_iter().map(|term| Quantity::About(column, term)));
        }
        let paired = &numbers[..numbers.len().min(MOST_PAIRED)];
        for (nth, &a) in paired.iter().enumerate() {
            for &b in &paired[nth + 1..] {
                quantities.extend([Quantity::Sum(a, b), Quantity::Difference(a, b)]);
            }
        }
        quantities
    }

    fn cell_of(&self, word: i64, showing: Showing) -> i64 {
        let thing = self.thing(word).filter(|_| showing == Showing::Word);
        thing.map_or(word, |thing| thing.cell)
    }

    fn attribute(&self, word: i64, attribute: usize) -> Option<i64> {
        let mut attributes = self.thing(word)?.attributes.iter();
        let found = attributes.find(|(name, _)| name == self.attributes[attribute]);
        found.map(|&(_, number)| number)
    }

    pub fn place(&self, word: i64) -> i64 {
        self.thing(word).and_then(|thing| thing.place).unwrap_or(0)
    }

    pub fn term(&self, term: Term, row: usize, option: i64) -> i64 {
        self.term_about(term, row, option, self.choice().showing)
    }

    fn term_about(&self, term: Term, row: usize, word: i64, showing: Showing) -> i64 {
        let fact = |column: usize| self.table.columns[column][row];
        let is = |other| i64::from(self.cell_of(word, showing) == self.cell_of(other, showing));
        match term {
            Term::Cell(family) => self.families[family]
                .1
                .get(&self.cell_of(word, showing))
                .map_or(0, |&column| fact(column)),
            Term::Attribute(attribute) => self.attribute(word, attribute).unwrap_or(0),
            Term::Itself => word,
            Term::IsFact(column) => is(fact(column)),
            Term::Distance(column) => (self.place(word) - self.place(fact(column))).abs(),
            Term::Is(other) => is(other),
        }
    }

    pub fn quantity(&self, quantity: Quantity, row: usize) -> i64 {
        let fact = |column: usize| self.table.columns[column][row];
        match quantity {
            Quantity::Fact(column) => self.cell_of(fact(column), self.table.names[column].showing),
            Quantity::About(column, term) => {
                self.term_about(term, row, fact(column), Showing::Word)
            }
            Quantity::Sum(a, b) => fact(a) + fact(b),
            Quantity::Difference(a, b) => fact(a) - fact(b),
        }
    }

    pub fn showing(&self, quantity: Quantity) -> Showing {
        match quantity {
            Quantity::Fact(column) => self.table.names[column].showing,
            _ => Showing::Number,
        }
    }

    /// `None` for a word that cannot be written.
    pub fn text_of(&self, value: i64, showing: Showing) -> Option<String> {
        match showing {
            Showing::Number => Some(value.to_string()),
            Showing::YesNo => Some((value != 0).to_string()),
            Showing::Word => self.thing(value)?.text.clone(),
        }
    }

    pub fn fact_text(&self, column: usize) -> &'a str {
        self.table.names[column].text.as_deref().unwrap_or_default()
    }

    pub fn term_text(&self, term: Term, item: &str) -> String {
        match term {
            Term::Cell(family) => format!("{}[{item}]", self.families[family].0),
            Term::Attribute(attribute) => format!("{item}.{}", self.attributes[attribute]),
            Term::Itself => item.into(),
            Term::IsFact(column) => format!("({item} == {})", self.fact_text(column)),
            Term::Distance(column) => format!("distance({item}, {})", self.fact_text(column)),
            Term::Is(option) => {
                let option = self.text_of(option, self.choice().showing);
                format!("({item} == {})", option.unwrap_or_default())
            }
        }
    }

    pub fn quantity_text(&self, quantity: Quantity) -> String {
        match quantity {
            Quantity::Fact(column) => self.fact_text(column).into(),
            Quantity::About(column, term) => self.term_text(term, self.fact_text(column)),
            Quantity::Sum(a, b) => format!("{} + {}", self.fact_text(a), self.fact_text(b)),
            Quantity::Difference(a, b) => format!("{} - {}", self.fact_text(a), self.fact_text(b)),
        }
    }
}

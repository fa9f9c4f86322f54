//! Finds the parameters, tables, attributes and variables that no case reads. Each is most likely
//! a misspelling, which would leave the rule silently as it was.

use rustc_hash::FxHashSet;

use super::check::{Checked, Expr, ExprKind, Options};
use super::limits::MOST_MISTAKES;
use super::vocabulary::{Key, Siblings, Vocabulary, attributes_of};
use crate::scenario::{Constant, MOVE_UP, Mistake, Mistakes, Name, did_you_mean, spellable};
use crate::text::some_named;

const MOST_NAMED: usize = 6;

/// What a name belongs to: nothing, or the siblings that have it as an attribute.
type Owned = (Option<Siblings>, Key);

#[derive(Clone, Copy, PartialEq)]
enum Declared {
    Parameter,
    Table,
    Variable,
    Attribute,
}

impl Declared {
    fn noun(self) -> &'static str {
        match self {
            Self::Parameter => "parameter",
            Self::Table => "table",
            Self::Variable => "variable",
            Self::Attribute => "attribute",
        }
    }
}

struct Declaration {
    owned: Owned,
    role: Declared,
    name: Name,
    /// The first that an attribute is given.
    value: Option<Constant>,
}

/// Taking a card changes the deck, so it has a point though nothing reads the card.
fn may_take_a_card(value: &Expr) -> bool {
    match &value.kind {
        ExprKind::Choose(options) => matches!(**options, Options::Hand(_)),
        ExprKind::Draw(_) | ExprKind::Play { .. } | ExprKind::Unknown => true,
        _ => false,
    }
}

/// What the cases of a file declare between them, and what they read.
#[derive(Default)]
pub struct Usage {
    declared: Vec<Declaration>,
    known: FxHashSet<Owned>,
    read: FxHashSet<Owned>,
    zones: FxHashSet<Key>,
}

impl Usage {
    pub fn enter(&mut self, checked: &Checked) {
        let (rules, sides) = (&checked.rules, &checked.rules.sides);
        let parameters = rules
            .parameters
            .iter()
            .map(|parameter| (None, Declared::Parameter, &parameter.stated.name, None));
        let tables = sides
            .iter()
            .flat_map(|side| &side.tables)
            .map(|table| (None, Declared::Table, &table.name, None));
        let variables = rules
            .variables
            .iter()
            .map(|variable| (None, Declared::Variable, &variable.name, None));
        let attributes = sides
            .iter()
            .copied()
            .chain([rules.case])
            .flat_map(attributes_of)
            .map(|(siblings, it)| {
                (
                    Some(siblings),
                    Declared::Attribute,
                    &it.name,
                    Some(&it.value),
                )
            });
        for (owner, role, name, value) in
            parameters.chain(tables).chain(attributes).chain(variables)
        {
            let owned = (owner, name.key.clone());
            if self.known.insert(owned.clone()) {
                self.declared.push(Declaration {
                    owned,
                    role,
                    name: name.clone(),
                    value: value.cloned(),
                });
            }
        }
        let taking_cards = rules.writes().filter(|write| may_take_a_card(write.value));
        let holding_cards = taking_cards.map(|write| &rules.variables[write.variable].name.key);
        self.read.extend(
            rules
                .read
                .iter()
                .chain(holding_cards)
                .map(|key| (None, key.clone())),
        );
        self.read.extend(
            checked
                .attributes_read
                .iter()
                .map(|(siblings, key)| (Some(siblings.clone()), key.clone())),
        );
        self.zones.extend(
            sides
                .iter()
                .flat_map(|side| &side.zones)
                .map(|zone| zone.name.key.clone()),
        );
    }

    /// `others_found` spares the attributes that a faulty rule may well have meant to read.
    pub fn unread(&self, vocabulary: &Vocabulary, others_found: bool) -> Mistakes {
        let unread = self.declared.iter().filter(|declared| {
            let (owner, key) = &declared.owned;
            !(self.read.contains(&declared.owned)
                || vocabulary.is_doubtful(key)
                || others_found && owner.is_some())
        });
        // Attributes that are like no other name are most likely notes, and so are one mistake.
        let mut groups: Vec<(Vec<&Declaration>, Option<String>)> = Vec::new();
        for declared in unread.take(MOST_MISTAKES) {
            let (owner, meant) = (&declared.owned.0, self.meant(&declared.owned));
            let is_note = owner.is_some() && meant.is_none();
            let notes = groups
                .iter_mut()
                .find(|(group, meant)| is_note && meant.is_none() && group[0].owned.0 == *owner);
            match notes {
                Some((group, _)) => group.push(declared),
                None => groups.push((vec![declared], meant)),
            }
        }
        let mistakes = groups.into_iter().map(|(group, meant)| {
            let Declaration { role, name, .. } = group[0];
            let plural = if group.len() > 1 { "s" } else { "" };
            let names = some_named(&group, MOST_NAMED, |it| format!("`{}`", it.name));
            Mistake::at(
                &name.span,
                format!("nothing reads the {}{plural} {names}", role.noun()),
            )
            .advise(meant.unwrap_or_else(|| advice(&group)))
        });
        mistakes.collect()
    }

    /// It may be a slip for a name that is read, or for a key with a fixed meaning.
    fn meant(&self, (owner, key): &Owned) -> Option<String> {
        let beside = self.read.iter().filter(|(other, _)| other == owner);
        let mut meant: Vec<&str> = beside.map(|(_, key)| &**key).collect();
        match owner {
            Some(Siblings::Zones) => meant.extend(["units", "about"]),
            Some(Siblings::Cards(_)) => {
                meant.extend(self.zones.iter().map(|zone| &**zone));
                meant.extend(["count", "about"]);
            }
            Some(Siblings::Units) => meant.push("about"),
            None if &**key == "meant" => return Some(MOVE_UP.into()),
            None => meant.extend(["orders", "results"]),
        }
        did_you_mean(key, meant)
    }
}

/// For one name, or for the attributes of one kind of owner.
fn advice(group: &[&Declaration]) -> String {
    let Declaration {
        role, name, value, ..
    } = group[0];
    if value.is_some() {
        let notes = group.iter().take(MOST_NAMED).filter_map(|declared| {
            Some(match declared.value.as_ref()? {
                Constant::Word(word) => format!("{} {word}", declared.name),
                Constant::Number(number) => format!("{} {number}", declared.name),
                Constant::YesNo(_) => declared.name.to_string(),
            })
        });
        format!(
            "a note goes in `about`, as in `about = {:?}`; \
             to use an attribute, read it in a step, as in `x.{name}`",
            Vec::from_iter(notes).join(", ")
        )
    } else if spellable(&name.shown) != *name.shown {
        advice_on_spelling(&name.shown)
    } else if *role == Declared::Variable {
        format!(
            "read it in a step, \
             or report it under [measures] with `{name} = \"{name}\"`, or remove it"
        )
    } else {
        "use it in a step, a measure or a check, or remove it".into()
    }
}

/// For a name with spaces or signs in it.
pub fn advice_on_spelling(name: &str) -> String {
    format!("a rule can't spell `{name}`: call it `{}`", spellable(name))
}

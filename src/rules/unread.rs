//! Finds the parameters, tables, attributes and variables that no case reads. Each is most likely
//! a misspelling, which would leave the rule silently as it was.

use rustc_hash::FxHashSet;

use super::check::{Checked, Expr, ExprKind, Options, Statement, Target};
use super::limits::MOST_MISTAKES;
use super::vocabulary::{Key, Siblings, Vocabulary, attributes_of};
use crate::scenario::{Mistake, Mistakes, Name, did_you_mean};

/// What a name belongs to: nothing, or the siblings that have it as an attribute.
type Owned = (Option<Siblings>, Key);

struct Declaration {
    owned: Owned,
    /// "parameter", "table" and so on.
    role: &'static str,
    name: Name,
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
            .map(|parameter| (None, "parameter", &parameter.stated.name));
        let tables = sides
            .iter()
            .flat_map(|side| &side.tables)
            .map(|table| (None, "table", &table.name));
        let variables = rules
            .variables
            .iter()
            .map(|variable| (None, "variable", &variable.name));
        let attributes = sides
            .iter()
            .copied()
            .chain([rules.case])
            .flat_map(attributes_of)
            .map(|(siblings, attribute)| (Some(siblings), "attribute", &attribute.name));
        for (owner, role, name) in parameters.chain(tables).chain(attributes).chain(variables) {
            let owned = (owner, name.key.clone());
            if self.known.insert(owned.clone()) {
                self.declared.push(Declaration {
                    owned,
                    role,
                    name: name.clone(),
                });
            }
        }
        let holding_cards =
            rules
                .statements()
                .into_iter()
                .filter_map(|statement| match statement {
                    Statement::Assign {
                        target: Target::Variable { variable, .. },
                        value,
                        ..
                    } => may_take_a_card(value).then(|| &rules.variables[*variable].name.key),
                    _ => None,
                });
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
        let mistakes = unread.take(MOST_MISTAKES).map(|declared| {
            let Declaration { role, name, .. } = declared;
            Mistake::at(&name.span, format!("nothing reads the {role} `{name}`"))
                .advise(self.advice(declared))
        });
        mistakes.collect()
    }

    fn advice(&self, Declaration { owned, role, name }: &Declaration) -> String {
        // It may be a slip for a name that is read, or for a key with a fixed meaning.
        let (owner, key) = owned;
        let beside = self.read.iter().filter(|(other, _)| other == owner);
        let mut meant: Vec<&str> = beside.map(|(_, key)| &**key).collect();
        match owner {
            Some(Siblings::Zones) => meant.extend(["units", "about"]),
            Some(Siblings::Cards(_)) => {
                meant.extend(self.zones.iter().map(|zone| &**zone));
                meant.extend(["count", "about"]);
            }
            Some(Siblings::Units) => meant.push("about"),
            None => {}
        }
        did_you_mean(key, meant).unwrap_or_else(|| match *role {
            "variable" => format!(
                "read it in a step, \
                 or report it under [measures] with `{name} = \"{name}\"`, or remove it"
            ),
            "attribute" => {
                format!("read it in a step, as in `x.{name}`, or remove it; a note goes in `about`")
            }
            _ => "use it in a step, a measure or a check, or remove it".into(),
        })
    }
}

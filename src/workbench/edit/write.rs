//! Makes a layer give the rule that is wanted, by the fewest changes to its text.

use crate::scenario::rolls::{Stretch, spell, stretches};
use crate::scenario::{Mistake, key_of};
use crate::workbench::document::{Document, Done, Shape, Toml};
use crate::workbench::tree::{Single, Tree, overlap, stretch_of};
use crate::workbench::view::{View, child, outside_battle};
use indexmap::IndexMap;

/// The longest list that is written to make a table shorter than the one beneath it.
const LONGEST_LIST: i64 = 100;

type Entries = IndexMap<String, (String, Tree)>;
type Rows = [(Stretch, Tree)];

/// What one path holds.
#[derive(Clone, Copy)]
struct States<'a> {
    now: Option<&'a Tree>,
    /// Without this layer.
    beneath: Option<&'a Tree>,
}

impl States<'_> {
    fn get(self, name: &str) -> Self {
        Self {
            now: self.now.and_then(|tree| tree.get(name)),
            beneath: self.beneath.and_then(|tree| tree.get(name)),
        }
    }
}

/// `view` is of the document as it is.
pub fn write(document: &mut Document, view: &View, wanted: &Tree) -> Done {
    let path = view.layer.path();
    let states = States {
        now: Some(&view.rules),
        beneath: Some(&view.beneath),
    };
    let mut writer = Writer {
        document,
        depth: path.len(),
        waiting: Vec::new(),
    };
    writer.change(&path, states, wanted, None)?;
    writer.put_waiting()
}

/// The key that a bare value stands for, at this path of a layer.
pub fn short_key(path: &[String]) -> Option<&'static str> {
    let keys: Vec<&str> = outside_battle(path).iter().map(String::as_str).collect();
    match keys[..] {
        ["parameters" | "measures", _] => Some("value"),
        ["steps", _] => Some("text"),
        ["decks", _, "cards", _] => Some("count"),
        _ => None,
    }
}

/// Whether `false` at this path of a layer removes what is beneath.
pub fn is_removable(path: &[String]) -> bool {
    let keys: Vec<&str> = outside_battle(path).iter().map(String::as_str).collect();
    matches!(
        keys[..],
        ["steps", _] | ["decks", _, "cards", _] | ["zones", _, "units", _]
    )
}

struct Writer<'a> {
    document: &'a mut Document,
    /// The length of the layer's own path.
    depth: usize,
    /// Values to write together, since each splice parses the text again and a paste has thousands.
    waiting: Vec<(Vec<String>, Toml, Option<String>)>,
}

impl Writer<'_> {
    fn put(&mut self, path: &[String], value: Toml, before: Option<&str>) -> Done {
        if self.document.single(path).is_none() {
            if self.document.holds(path) {
                return self.document.set(path, &value);
            }
            if !self.document.is_one_more(path, &value) {
                self.put_waiting()?;
                return self.document.insert(path, &value, before);
            }
        }
        self.waiting
            .push((path.to_vec(), value, before.map(Into::into)));
        Ok(())
    }

    fn put_waiting(&mut self) -> Done {
        self.document.put_all(std::mem::take(&mut self.waiting))
    }

    fn in_layer(&self, path: &[String]) -> Vec<String> {
        path[self.depth..].iter().map(|key| key_of(key)).collect()
    }

    /// If the path is new to the layer, it is written before its sibling `before`.
    fn change(
        &mut self,
        path: &[String],
        states: States,
        wanted: &Tree,
        before: Option<&str>,
    ) -> Done {
        if states.now == Some(wanted) {
            return Ok(());
        }
        // The zone of a file that lists none is in the rules, yet written nowhere.
        let is_written = states.beneath.is_some() || self.document.holds(path);
        match (states.now.filter(|_| is_written), wanted) {
            (Some(Tree::Named(now)), Tree::Named(wanted)) => self.named(path, states, now, wanted),
            (Some(Tree::Rolls(now)), Tree::Rolls(rows)) => self.rolls(path, states, now, rows),
            (None, Tree::Named(_)) if states.beneath.is_some() => {
                // It comes back once the `false` that removed it is gone.
                self.document.remove(path)?;
                let now = states.beneath;
                self.change(path, States { now, ..states }, wanted, None)
            }
            _ => self.put(path, self.toml(path, wanted), before),
        }
    }

    fn named(&mut self, path: &[String], states: States, now: &Entries, wanted: &Entries) -> Done {
        if self.document.shape(path) == Some(Shape::List)
            && matches!(&self.in_layer(path)[..], [zones, _, _] if zones == "zones")
        {
            return self.unit_list(path, states, wanted);
        }
        // A bare value stays bare for as long as nothing else of its owner changes.
        if let Some(short) = short_key(&self.in_layer(path)) {
            let is_bare = self.document.single(path).is_some();
            let mut others = now.keys().chain(wanted.keys()).filter(|key| *key != short);
            let rest_is_same = others.all(|key| now.get(key) == wanted.get(key));
            match wanted.get(short) {
                Some((_, value)) if rest_is_same && (is_bare || !self.document.holds(path)) => {
                    return self.put(path, self.toml(path, value), None);
                }
                _ if is_bare => self.document.expand(path, short)?,
                _ => {}
            }
        }

        // A row that changes places is taken out and written again. Only a table that is wholly
        // the layer's own has an order to change.
        let mut moved = Vec::new();
        if states.beneath.is_none() {
            let mut next = now.len();
            for key in wanted.keys().rev() {
                match now.get_index_of(key) {
                    Some(index) if index < next => next = index,
                    Some(_) => moved.push(key),
                    None => {}
                }
            }
        }
        for (key, (name, _)) in now {
            if !wanted.contains_key(key) || moved.contains(&key) {
                self.remove(&child(path, name), states.get(name))?;
            }
        }
        for (index, (key, (name, tree))) in wanted.iter().enumerate() {
            let mut states = states.get(name);
            if moved.contains(&key) {
                states.now = None;
            }
            let stays = |key: &&String| now.contains_key(*key) && !moved.contains(key);
            let before = states
                .now
                .is_none()
                .then(|| wanted.keys().skip(index).find(stays));
            self.change(
                &child(path, name),
                states,
                tree,
                before.flatten().map(String::as_str),
            )?;
        }
        Ok(())
    }

    /// A list holds only names, so units that gain attributes need a table.
    fn unit_list(&mut self, path: &[String], states: States, wanted: &Entries) -> Done {
        if wanted.values().all(|(_, unit)| unit.rows().is_empty()) {
            let names: Vec<_> = wanted.values().map(|(name, _)| Toml::text(name)).collect();
            return self.document.set(path, &Toml::list(&names));
        }
        let beneath = states.beneath.map(Tree::rows).unwrap_or_default();
        let replaced = beneath
            .into_iter()
            .filter(|(name, _)| !wanted.contains_key(&key_of(name)))
            .map(|(name, _)| (name, Toml::Plain("false".to_owned())));
        let units = wanted
            .values()
            .map(|(name, unit)| (name.clone(), self.toml(&child(path, name), unit)));
        let table = Toml::Table(replaced.chain(units).collect());
        self.document.set(path, &table)
    }

    fn remove(&mut self, path: &[String], states: States) -> Done {
        if states.beneath.is_none() {
            self.document.remove(path)
        } else if is_removable(&self.in_layer(path)) {
            self.document.set(path, &Toml::Plain("false".to_owned()))
        } else {
            let name = &path[path.len() - 1];
            let message = format!("a variant or side cannot take `{name}` away from the rule");
            Err(Mistake::new(message)
                .advise("give it another value, or remove it from the plain rule"))
        }
    }

    fn rolls(&mut self, path: &[String], states: States, now: &Rows, wanted: &Rows) -> Done {
        let ends = |rows: &Rows| Some((rows.first()?.0.0, rows.last()?.0.1));
        let has_sections = self.document.is_list_of_sections(path);
        let is_list = has_sections || self.document.shape(path) == Some(Shape::List);
        // Rows are laid over those beneath, and only a list replaces them.
        let is_shorter = match (states.beneath, ends(wanted)) {
            (Some(Tree::Rolls(beneath)), Some((low, high))) => {
                ends(beneath).is_some_and(|(start, end)| start < low || high < end)
            }
            _ => false,
        };
        if is_list && is_plain_list(wanted) && !(has_sections && wanted.len() > now.len()) {
            return self.list(path, now, wanted);
        }
        if is_shorter {
            let Some((1, high @ ..=LONGEST_LIST)) = ends(wanted) else {
                let message = "a variant or side cannot take these rolls off the table";
                let advice = "give them the value of the nearest row, which comes to the same";
                return Err(Mistake::new(message).advise(advice));
            };
            let rows = wanted
                .iter()
                .flat_map(|((low, high), row)| (*low..=*high).map(move |_| row));
            let items: Vec<_> = rows
                .take(high as usize)
                .map(|row| self.toml(path, row))
                .collect();
            return self.document.set(path, &Toml::list(&items));
        }
        if is_list {
            return self
                .document
                .set(path, &self.toml(path, &Tree::Rolls(wanted.to_vec())));
        }
        self.keyed_rolls(path, states, now, wanted)
    }

    fn list(&mut self, path: &[String], now: &Rows, wanted: &Rows) -> Done {
        for number in (wanted.len() + 1..=now.len()).rev() {
            self.document.remove(&child(path, &number.to_string()))?;
        }
        for (index, (rolls, row)) in wanted.iter().enumerate() {
            let states = States {
                now: now.get(index).map(|(_, row)| row),
                beneath: None,
            };
            self.change(&child(path, &spell(*rolls)), states, row, None)?;
        }
        Ok(())
    }

    fn keyed_rolls(&mut self, path: &[String], states: States, now: &Rows, wanted: &Rows) -> Done {
        let find =
            |rows: &Rows, rolls: Stretch| rows.binary_search_by_key(&rolls, |row| row.0).ok();
        let lacks = |rows: &Rows, row: &(Stretch, Tree)| {
            find(rows, row.0).is_none_or(|index| rows[index].1 != row.1)
        };
        let differing = now.iter().filter(|row| lacks(wanted, row));
        let differing = differing.chain(wanted.iter().filter(|row| lacks(now, row)));
        let differing: Vec<Stretch> = differing.map(|row| row.0).collect();

        // A key that has no part in the change stays as it is spelt. So does one that still names
        // one whole row. The others are spare.
        let mut keys: IndexMap<Stretch, String> = IndexMap::new();
        let mut spare = Vec::new();
        let mut unsettled = differing.clone();
        for key in self.document.keys(path) {
            let parts = stretches(&key).unwrap_or_default();
            if !parts
                .iter()
                .any(|&part| differing.iter().any(|&rolls| overlap(part, rolls)))
            {
                continue;
            }
            match stretch_of(&key) {
                Some(rolls) if find(now, rolls).and(find(wanted, rolls)).is_some() => {
                    keys.insert(rolls, key);
                }
                _ => {
                    unsettled.extend(parts);
                    spare.push(key);
                }
            }
        }

        // Spare keys are renamed for the rows that have none, so that lines keep their places.
        let to_write = wanted
            .iter()
            .filter(|row| unsettled.iter().any(|&rolls| overlap(row.0, rolls)));
        let to_write: Vec<_> = to_write.collect();
        let keyless = to_write.iter().filter(|row| !keys.contains_key(&row.0));
        let renamings: Vec<_> = (spare.iter().zip(keyless))
            .map(|(key, row)| (child(path, key), spell(row.0)))
            .collect();
        for key in &spare[renamings.len()..] {
            self.document.remove(&child(path, key))?;
        }
        self.document.rename(&renamings)?;

        let written = self.document.keys(path).into_iter();
        let starts = written.filter_map(|key| Some((stretches(&key)?[0].0, key)));
        let starts: Vec<_> = starts.collect();
        for (rolls, row) in to_write {
            let key = keys.get(rolls).cloned().unwrap_or_else(|| spell(*rolls));
            let mut states = states.get(&key);
            let is_untouched = spare.is_empty() && find(now, *rolls).is_some();
            if !keys.contains_key(rolls) && !is_untouched {
                states = States {
                    now: None,
                    beneath: None,
                };
            }
            let later = starts.iter().find(|(start, _)| *start > rolls.1);
            self.change(
                &child(path, &key),
                states,
                row,
                later.map(|(_, key)| &**key),
            )?;
        }
        Ok(())
    }

    fn toml(&self, path: &[String], tree: &Tree) -> Toml {
        let entry =
            |name: &str, tree: &Tree| (name.to_owned(), self.toml(&child(path, name), tree));
        match tree {
            Tree::Single(Single::Word(text) | Single::Text(text)) => Toml::text(text),
            Tree::Single(single) => Toml::Plain(single.typed()),
            Tree::Named(entries) => {
                let bare = short_key(&self.in_layer(path)).and_then(|short| entries.get(short));
                match bare {
                    Some((_, value)) if entries.len() == 1 => self.toml(path, value),
                    _ => Toml::Table(
                        entries
                            .values()
                            .map(|(name, tree)| entry(name, tree))
                            .collect(),
                    ),
                }
            }
            Tree::Rolls(rows) => Toml::Table(
                rows.iter()
                    .map(|(rolls, row)| entry(&spell(*rolls), row))
                    .collect(),
            ),
        }
    }
}

/// Whether the rows are for 1, 2, 3 and so on.
fn is_plain_list(rows: &Rows) -> bool {
    (1..).zip(rows).all(|(roll, row)| row.0 == (roll, roll))
}

//! Lowering: turns checked rules into code, by playing one turn with symbols in place of numbers.
//!
//! Lists are written out, words are numbered, constants are folded, and every value gets its
//! bounds. `driver` is the way in, and `builder` holds the code as it grows.

mod alike_cards;
mod arrays;
mod assignments;
mod bounds;
mod builder;
mod built_in;
mod choices;
mod decks;
mod dice;
mod driver;
mod exploding;
mod expressions;
mod facts;
mod faults;
mod fold;
mod gaps;
mod goals;
mod hands;
mod indexes;
mod known;
mod labelling;
mod lists;
mod lookups;
mod loops;
mod losses;
mod measures;
mod memory;
mod pools;
mod ranges;
mod reach;
mod rounds;
mod select;
mod slot;
mod statements;
mod throws;
mod turn;
mod widening;

use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

pub use arrays::Wanted;
pub use driver::{Detail, lower, test_checks};

use super::check::{Checked, Class, DeckId, ItemId, Part, Rules, SideId};
use super::code::{Instruction, Value};
use super::limits::{MOST_INSTRUCTIONS, STEP_NUMBERS};
use super::play::{Choice, Decision};
use super::program::{EventKind, Note, Showing, Telling};
use crate::scenario::Span;
use alike_cards::StandIns;
use arrays::{Arrays, Holder};
use builder::{Builder, YES};
use memory::{Memory, OpenBranch};
use slot::Slot;
use widening::{Guesses, Site, TURN};

/// Dead work is dropped only at the end, so a turn may grow past the limit on instructions first.
const MOST_NODES: usize = 5 * MOST_INSTRUCTIONS / 2;
/// Ends a rule whose lists are huge though they fold to little, in about a second.
const MOST_EFFORT: usize = 25 * MOST_INSTRUCTIONS;

struct Lowering<'a> {
    checked: &'a Checked<'a>,
    rules: &'a Rules<'a>,
    code: Builder,
    guesses: Guesses,
    decks: Vec<decks::Layout>,
    memory: Memory,
    branches: Vec<OpenBranch>,
    /// Whether a game gets to this point of the rule.
    guard: Value,
    /// The item that each loop variable stands for in this pass.
    item_values: Vec<i64>,
    /// The loop variables that are counted in play instead.
    item_counters: FxHashMap<ItemId, Value>,
    /// The dice of each throw that is a list. Its items are their places.
    item_dice: FxHashMap<ItemId, Vec<Value>>,
    gapped_look_ups: Vec<gaps::GappedLookUp>,
    /// The zones that can lose a unit other than their last.
    zones_by_unit: FxHashSet<(SideId, usize)>,
    site: Site,
    loop_depth: usize,
    /// How many loops that run in play have been lowered.
    loops: usize,
    /// How many times the `repeat`s around this point write it out.
    copies: i64,
    wrote_out_a_repeat: bool,
    /// Whether this is inside [`Self::split_by_actor`].
    is_split: bool,
    /// The side whose step or measure is in hand, or the battle.
    side: SideId,
    part: Part<'a>,
    number_limit: i64,
    /// For each zone, the last statement that can take orders from it.
    takes_orders: FxHashMap<(SideId, usize), (Part<'a>, Span)>,
    /// `None` until the turn is over, since till then they may change.
    tallies: Option<losses::Tallies>,
    measure_values: measures::Remembered,
    /// Whether the value in hand is read in every turn, and not just the last.
    mid_game: bool,
    waiting: Option<measures::WaitingChecks>,
    faults: Vec<faults::Fault<'a>>,
    narrating: bool,
    notes: Vec<Note>,
    effort: usize,
    choices: Vec<Arc<Choice>>,
    decisions: Vec<Decision>,
    copies_of_choices: Vec<usize>,
    running_names: Vec<(Value, String)>,
    labels: Vec<(Value, super::Label)>,
    /// What the loops around this point know.
    around: Vec<facts::InLoop>,
    /// `None` in the probe that finds it.
    bearing: Option<&'a facts::Bearing>,
    /// The marked copies that the probe has made.
    marks: Vec<(facts::ChoiceKey, Slot, Value)>,
    /// Only in the probe that finds which cards are alike.
    card_uses: Option<alike_cards::CardUses>,
    /// Empty in an ordinary lowering.
    arrays: &'a Arrays,
    ledger: arrays::Ledger,
    pools: pools::Pools,
}

impl<'a> Lowering<'a> {
    fn new(
        checked: &'a Checked<'a>,
        guesses: Guesses,
        stand_ins: &[StandIns],
        arrays: &'a Arrays,
    ) -> Self {
        let rules = &checked.rules;
        let layout = |deck: DeckId| {
            let layout =
                decks::Layout::of(rules, deck, guesses.card_order(deck), stand_ins.get(deck.0));
            if arrays.contains_key(&Holder::Deck(deck)) {
                layout.into_one_kind()
            } else {
                layout
            }
        };
        Self {
            checked,
            rules,
            code: Builder::new(rules.length.most(), rules.can_end()),
            decks: (0..rules.decks.len()).map(DeckId).map(layout).collect(),
            guesses,
            memory: FxHashMap::default(),
            branches: Vec::new(),
            guard: YES,
            item_values: vec![0; rules.items],
            item_counters: FxHashMap::default(),
            item_dice: FxHashMap::default(),
            gapped_look_ups: Vec::new(),
            zones_by_unit: losses::zones_that_lose_by_unit(checked),
            side: SideId(0),
            site: TURN,
            loop_depth: 0,
            loops: 0,
            tallies: None,
            copies: 1,
            wrote_out_a_repeat: false,
            is_split: false,
            part: Part::Sections,
            number_limit: STEP_NUMBERS,
            takes_orders: FxHashMap::default(),
            measure_values: FxHashMap::default(),
            mid_game: false,
            waiting: None,
            faults: Vec::new(),
            narrating: false,
            notes: Vec::new(),
            effort: 0,
            choices: Vec::new(),
            decisions: Vec::new(),
            copies_of_choices: Vec::new(),
            running_names: Vec::new(),
            labels: Vec::new(),
            around: Vec::new(),
            bearing: None,
            marks: Vec::new(),
            card_uses: None,
            arrays,
            ledger: arrays::Ledger::new(),
            pools: pools::Pools::new(false, Wanted::default()),
        }
    }

    fn is_too_big(&self) -> bool {
        self.effort >= MOST_EFFORT || self.code.nodes.len() > MOST_NODES
    }

    fn note(
        &mut self,
        kind: EventKind,
        subject: impl FnOnce() -> String,
        value: Value,
        showing: Showing,
    ) {
        self.tell(Telling::Event(kind), subject, value, showing);
    }

    fn tell(
        &mut self,
        telling: Telling,
        subject: impl FnOnce() -> String,
        value: Value,
        showing: Showing,
    ) {
        if self.narrating
            && let Part::Step(step) = self.part
        {
            self.effort += 10;
            self.code.emit(Instruction::Note {
                when: self.guard,
                value,
                note: self.notes.len(),
            });
            self.notes.push(Note {
                side: self.rules.side_name(self.side).map(String::from),
                step: step.to_string(),
                telling,
                subject: subject(),
                showing,
            });
        }
    }
}

impl Showing {
    fn of(class: Class) -> Self {
        match class {
            Class::YesNo => Self::YesNo,
            Class::Word => Self::Word,
            _ => Self::Number,
        }
    }
}

//! A rule as the generator builds it and the reference plays it. It shares nothing with `rules`.

pub type Name = &'static str;

pub const MOODS: [Name; 3] = ["calm", "bold", "in a rage"];
pub const SIDES: [Name; 3] = ["red", "blue", "green"];
pub const CARDS: [Name; 4] = ["probe", "assault", "lull", "rally"];

#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord)]
pub enum Datum {
    /// Also a yes/no.
    Number(i64),
    Word(Name),
    Dice(Vec<i64>),
}

#[derive(Debug, Clone)]
pub struct Rule {
    pub turns: i64,
    pub parameters: Vec<Expr>,
    /// A single zone called `army` is left out of the file.
    pub zones: Vec<Zone>,
    pub tables: Vec<Table>,
    pub variables: Vec<Variable>,
    pub deck: Deck,
    pub steps: Vec<Vec<Statement>>,
    pub measures: Vec<Measure>,
    pub can_end: bool,
    /// Whether it is played until it ends, whatever `turns` is.
    pub is_endless: bool,
    pub set_up: Vec<Statement>,
    pub battle: Option<Battle>,
}

/// Its sides have the same rule, but each adds its index to every parameter that is a number.
#[derive(Debug, Clone)]
pub struct Battle {
    pub sides: usize,
    /// Empty where each side acts once.
    pub steps: Vec<Statement>,
    pub shares_morale: bool,
    pub shares_deck: bool,
}

impl Rule {
    pub fn sides(&self) -> usize {
        self.battle.as_ref().map_or(1, |battle| battle.sides)
    }

    pub fn shares(&self, name: Name) -> bool {
        self.battle.as_ref().is_some_and(|battle| match name {
            "morale" => battle.shares_morale,
            "pack" => battle.shares_deck,
            _ => false,
        })
    }

    /// Whose copy of a variable or deck a side uses.
    pub fn owner(&self, name: Name, side: usize) -> usize {
        if self.shares(name) { 0 } else { side }
    }

    pub fn parameter(&self, index: usize, side: usize) -> Expr {
        match self.parameters[index].form {
            Form::Number(value) => number(value + side as i64),
            _ => self.parameters[index].clone(),
        }
    }

    pub fn last_turn(&self) -> i64 {
        if self.is_endless { 10_000 } else { self.turns }
    }

    /// What `first` is until its condition holds.
    pub fn never(&self) -> i64 {
        if self.can_end { 10_001 } else { self.turns + 1 }
    }

    pub fn has_win(&self) -> bool {
        fn is_in(block: &[Statement]) -> bool {
            block.iter().any(|one| {
                one.action == Action::Event(Event::Win)
                    || one.blocks.iter().any(|block| is_in(block))
            })
        }
        let of_battle = self.battle.iter().map(|battle| &battle.steps);
        self.steps.iter().chain(of_battle).any(|step| is_in(step))
    }
}

#[derive(Debug, Clone)]
pub struct Zone {
    pub name: Name,
    pub zeal: Option<i64>,
    pub units: Option<i64>,
    /// Each with its `grit`. Empty where the units are only counted.
    pub named: Vec<(Name, Option<i64>)>,
}

#[derive(Debug, Clone)]
pub struct Table {
    pub rows: Vec<(Key, Entry)>,
    /// Whether the end rows are written as `2 or less` and `5+`.
    pub is_open: bool,
}

#[derive(Debug, Clone, Copy)]
pub enum Key {
    Rolls(i64, i64),
    Word(Name),
}

#[derive(Debug, Clone)]
pub enum Entry {
    Constant(Expr),
    Table(Table),
}

#[derive(Debug, Clone)]
pub struct Variable {
    pub name: Name,
    pub is_state: bool,
    pub start: Expr,
    /// Cells that `[state]` fills by name.
    pub cells: Vec<(Name, i64)>,
}

#[derive(Debug, Clone)]
pub struct Deck {
    pub hand: Option<usize>,
    pub cards: Vec<Card>,
}

#[derive(Debug, Clone)]
pub struct Card {
    pub name: Datum,
    pub count: usize,
    pub worth: Option<i64>,
    /// What `card[ZONE]` gives for the first zone.
    pub first_zone: Option<i64>,
}

#[derive(Debug, Clone)]
pub struct Measure {
    pub name: String,
    pub value: Expr,
    /// Makes it a share.
    pub over: Option<Expr>,
}

#[derive(Debug, Clone)]
pub struct Expr {
    pub form: Form,
    pub parts: Vec<Expr>,
}

#[derive(Debug, Clone, PartialEq)]
pub enum Form {
    Number(i64),
    YesNo(bool),
    Word(Name),
    NoDice,
    Parameter(usize),
    /// Its parts are the indexes of a cell.
    Variable(Name),
    /// A loop variable, or `zone` in a measure.
    Item(Name),
    /// `turn`, `orders`, `pack.size` and the like. It may have a zone as a part.
    BuiltIn(Name),
    /// Parts: a side, and a variable or something built in, as that side has it.
    Of,
    /// Parts: how many, and the faces.
    Dice,
    /// As `Dice`.
    ExplodingDice,
    /// Part: how many.
    TableDice(usize),
    /// Parts: a throw, and a position in it.
    Die,
    /// Parts: dice, and what each is compared with.
    Count(Name),
    Lookup(usize),
    Attribute(Name),
    /// Parts: a card and a zone.
    CardFor,
    Prefix(Name),
    Infix(Name),
    Within(i64, i64),
    /// Parts: the condition, and the values if it holds and if not.
    If,
    Call(Name),
    /// A function, its loop variable and its list. Parts: the value, then the list's zone if any.
    Over(Name, Name, List),
    /// `total`, `longest`, `first` or `last`.
    SoFar(Name),
    /// A measure by name. Parts: its value, then a zone if it is taken per zone.
    Measure(String),
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum List {
    Zones,
    Units,
    UnitsOfZone,
    Numbers(i64, i64),
    /// From this number to one that is worked out in play.
    UpTo(i64),
    Throw,
}

impl List {
    /// Whether its zone, its end or its throw is a value.
    pub fn has_part(self) -> bool {
        matches!(self, Self::UnitsOfZone | Self::UpTo(_) | Self::Throw)
    }
}

#[derive(Debug, Clone)]
pub struct Statement {
    pub action: Action,
    pub values: Vec<Expr>,
    pub blocks: Vec<Vec<Statement>>,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Action {
    /// A variable and `=`, `+=` or `-=`. Values: what is assigned, then the indexes.
    Set(Name, Name),
    /// A block for each condition, and perhaps one more for `else`.
    If,
    Repeat,
    RepeatUntil,
    /// Values: the list's zone if it has one, then `by` if it has that.
    For(Name, List),
    Stop,
    Draw,
    /// Value: the worth of the card `held`.
    Play,
    Shuffle,
    Remove,
    /// As `Set`. Values: what is assigned, and the side whose variable it is.
    SetFor(Name, Name),
    Event(Event),
}

/// The first value of all but `End` and `Lose` is a side.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Event {
    End,
    Win,
    /// All its steps, or the one with this index.
    Act(Option<usize>),
    Skip,
    /// Values: a zone or unit, and perhaps how many.
    Lose,
    /// As `Lose`, after the side.
    MakeLose,
}

impl Form {
    pub fn of(self, parts: impl IntoIterator<Item = Expr>) -> Expr {
        Expr {
            form: self,
            parts: parts.into_iter().collect(),
        }
    }

    pub fn alone(self) -> Expr {
        self.of([])
    }
}

impl Action {
    pub fn with(self, values: Vec<Expr>, blocks: Vec<Vec<Statement>>) -> Statement {
        Statement {
            action: self,
            values,
            blocks,
        }
    }
}

pub fn number(number: i64) -> Expr {
    Form::Number(number).alone()
}

pub fn infix(a: Expr, operator: Name, b: Expr) -> Expr {
    Form::Infix(operator).of([a, b])
}

pub fn die(faces: i64) -> Expr {
    Form::Dice.of([number(1), number(faces)])
}

pub fn only_if(condition: Expr, block: Vec<Statement>) -> Statement {
    Action::If.with(vec![condition], vec![block])
}

pub fn set(name: Name, operator: Name, value: Expr) -> Statement {
    Action::Set(name, operator).with(vec![value], vec![])
}

impl Expr {
    pub fn any(&self, test: &impl Fn(&Form) -> bool) -> bool {
        test(&self.form) || self.parts.iter().any(|part| part.any(test))
    }

    pub fn rolls(&self) -> bool {
        self.any(&|form| {
            matches!(
                form,
                Form::Dice | Form::ExplodingDice | Form::TableDice(_) | Form::Over("best", ..)
            )
        })
    }

    pub fn is_per_game(&self) -> bool {
        self.any(&|form| matches!(form, Form::SoFar(_)))
    }

    pub fn is_per_zone(&self) -> bool {
        let named = usize::from(matches!(self.form, Form::Measure(_)));
        self.form == Form::Item("zone") || self.parts[named..].iter().any(Self::is_per_zone)
    }
}

impl Measure {
    pub fn is_per_zone(&self) -> bool {
        self.value.is_per_zone() || self.over.as_ref().is_some_and(Expr::is_per_zone)
    }
}

/// The built-in measures, as the format defines them. One with `zone` in it is `NAME.Z`.
pub fn built_in_measures(zones: &[Zone]) -> Vec<Measure> {
    let of_side = |name| Form::BuiltIn(name).alone();
    let of_zone = |name, zone: Form| Form::BuiltIn(name).of([zone.alone()]);
    let drought = |zone| Form::SoFar("longest").of([of_zone("stall", zone)]);
    let manned = zones.iter().filter(|zone| zone.units != Some(0));
    let worst = manned.fold(Form::SoFar("last").of([number(0)]), |worst, zone| {
        Form::Call("max").of([worst, drought(Form::Word(zone.name))])
    });
    let mut measures = vec![
        ("wasted", infix(of_side("orders"), "-", of_side("used"))),
        ("total_used", Form::SoFar("total").of([of_side("used")])),
        ("stalls", Form::SoFar("total").of([of_side("stall")])),
        (
            "longest_stall",
            Form::SoFar("longest").of([of_side("stall")]),
        ),
        ("drought", drought(Form::Item("zone"))),
        ("worst_drought", worst),
    ];
    for name in ["orders", "used", "stall"] {
        measures.extend([
            (name, of_side(name)),
            (name, of_zone(name, Form::Item("zone"))),
        ]);
    }
    measures
        .into_iter()
        .map(|(name, value)| Measure {
            name: name.into(),
            value,
            over: None,
        })
        .collect()
}

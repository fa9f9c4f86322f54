//! A rule with choices, as a tree. Every value is a number: a word is its place in its list.

pub const SIDES: [&str; 2] = ["Red", "Blue"];
pub const ZONES: [&str; 3] = ["left", "centre", "right"];
/// Each side's units: the name, zone and might.
pub const UNITS: [(&str, usize, i16); 4] = [
    ("Fyrd", 0, 1),
    ("Huscarls", 0, 3),
    ("Levy", 1, 0),
    ("Archers", 2, 2),
];
/// The first is held in a hand, and the second is drawn from.
pub const DECKS: [&str; 2] = ["cards", "chits"];
pub const CARDS: [i16; 3] = [0, 1, 3];
/// With no limit on turns, a rule tells no later turn from this one.
pub const LATE: i16 = 3;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Var {
    // State.
    Morale,
    Supply,
    Post,
    // These start each turn afresh.
    Score,
    Luck,
    Pick,
    Risk,
    Card,
    Chit,
    Gained,
    Bold,
    Call,
    Target,
    // The items of loops and lists.
    I,
    J,
    Z,
    N,
    W,
    U,
    C,
}

impl Var {
    pub const COUNT: usize = Self::C as usize + 1;
    pub const KEPT: usize = Self::Score as usize;

    pub fn get(self) -> Expr {
        Form::Var(self).alone()
    }
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Form {
    Number(i16),
    /// A word or a yes/no: its spelling, and the number that stands for it.
    Word(&'static str, i16),
    Var(Var),
    Enemys(Var),
    /// A statement has one die at most.
    Die(i16),
    Operator(&'static str),
    Function(&'static str),
    /// The condition comes first.
    IfElse,
    /// A name such as `turn` or `zones`, with any zone that it is read for.
    Name(&'static str),
    Might,
    Range,
    /// A running value, with its slot. The rule cannot tell values past `most` apart.
    Running {
        name: &'static str,
        slot: usize,
        most: i16,
    },
}

#[derive(Debug, Clone, PartialEq)]
pub struct Expr {
    pub form: Form,
    pub parts: Vec<Expr>,
}

impl Form {
    pub fn of(self, parts: impl Into<Vec<Expr>>) -> Expr {
        Expr {
            form: self,
            parts: parts.into(),
        }
    }

    pub fn alone(self) -> Expr {
        self.of([])
    }
}

impl Expr {
    pub fn op(self, operator: &'static str, other: Self) -> Self {
        Form::Operator(operator).of([self, other])
    }

    pub fn clamped(self, most: i16) -> Self {
        Form::Function("clamp").of([self, number(0), number(most)])
    }

    /// Parts come before the whole.
    pub fn visit<'a>(&'a self, see: &mut impl FnMut(&'a Self)) {
        self.parts.iter().for_each(|part| part.visit(see));
        see(self);
    }

    pub fn die(&self) -> Option<i16> {
        match self.form {
            Form::Die(faces) => Some(faces),
            _ => self.parts.iter().find_map(Self::die),
        }
    }
}

pub fn number(value: i16) -> Expr {
    Form::Number(value).alone()
}

pub fn die(faces: i16) -> Expr {
    Form::Die(faces).alone()
}

pub fn name(name: &'static str) -> Expr {
    Form::Name(name).alone()
}

pub fn zone(index: usize) -> Expr {
    Form::Word(ZONES[index], index as i16).alone()
}

pub fn side(index: usize) -> Expr {
    Form::Word(SIDES[index], index as i16).alone()
}

// 0 is `none`.
pub const HALT: Form = Form::Word("\"halt\"", 1);
pub const PRESS_ON: Form = Form::Word("\"press on\"", 2);

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Options {
    /// A list, and perhaps a condition on its items.
    List,
    Values,
    Hand,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Action {
    Set,
    Add,
    /// Its values are the place, the score that a habit gives the item, and then the options.
    Choose(Options, Var),
    Draw,
    Shuffle(usize),
    If,
    Repeat,
    Until,
    For(Var),
    Stop,
    Lose,
    EnemyLose,
    LoseUnit,
    EndGame,
    Win,
    Act,
    Skip,
}

pub type Block = Vec<Statement>;

#[derive(Debug, Clone)]
pub struct Statement {
    pub action: Action,
    pub values: Vec<Expr>,
    pub blocks: Vec<Block>,
}

impl Action {
    pub fn of(self, values: impl Into<Vec<Expr>>) -> Statement {
        self.around(values, [])
    }

    pub fn around(self, values: impl Into<Vec<Expr>>, blocks: impl Into<Vec<Block>>) -> Statement {
        Statement {
            action: self,
            values: values.into(),
            blocks: blocks.into(),
        }
    }
}

pub fn when(condition: Expr, block: impl Into<Block>) -> Statement {
    Action::If.around([condition], [block.into(), Vec::new()])
}

fn statements_in(block: &[Statement]) -> Vec<&Statement> {
    let mut all = Vec::new();
    for statement in block {
        all.push(statement);
        all.extend(statement.blocks.iter().flat_map(|it| statements_in(it)));
    }
    all
}

/// `total(summed) + lengths * length + closing`, or the mean of `summed` in a turn.
#[derive(Debug, Clone, Default)]
pub struct Measure {
    pub name: String,
    pub is_built_in: bool,
    pub is_per_turn: bool,
    pub summed: Option<Expr>,
    pub lengths: i16,
    pub closing: Option<Expr>,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Plays {
    /// The goal is the side's first measure.
    Highest,
    Lowest,
    ToWin,
    AtRandom,
}

#[derive(Debug, Clone)]
pub struct Side {
    pub set_up: Block,
    pub step: Block,
    pub plays: Plays,
    pub measures: Vec<Measure>,
}

impl Side {
    pub fn statements(&self) -> Vec<&Statement> {
        [statements_in(&self.set_up), statements_in(&self.step)].concat()
    }

    pub fn chooses(&self) -> bool {
        let chooses = |statement: &&Statement| matches!(statement.action, Action::Choose(..));
        self.statements().iter().any(chooses)
    }
}

#[derive(Debug, Clone, Default)]
pub struct Rule {
    pub turns: Option<i16>,
    /// Two sides make a battle.
    pub sides: Vec<Side>,
    /// Who acts, and when. Only a battle writes it out.
    pub turn: Block,
    /// How many of each card each deck has.
    pub decks: [[u8; 3]; 2],
    pub hand: u8,
    pub shares_decks: bool,
    /// Nothing but the player's own effort ends the game, so a habit may never end it.
    pub may_dawdle: bool,
    /// It is run with every measure, and so gets rules of thumb. That takes longer.
    pub shows_all: bool,
}

impl Rule {
    pub fn has(&self, test: impl Fn(Action) -> bool) -> bool {
        let of_sides = self.sides.iter().flat_map(Side::statements);
        of_sides
            .chain(statements_in(&self.turn))
            .any(|statement| test(statement.action))
    }
}

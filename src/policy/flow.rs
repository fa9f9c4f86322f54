//! Cuts a turn into a control-flow graph, whose *points* are where a game's situation is noted.
//!
//! There is a point at the start of the turn, at each decision, between a decision and the next
//! dice, and at the start and the end of each loop that holds a decision. A point keeps only the
//! values that are read later and cannot be worked out from the others.

use std::collections::BTreeSet;

use rustc_hash::FxHashMap;

use super::model::{Divisor, Model, walk};
use super::writer::Writer;
use crate::exact::parts::{Meter, Planner, Stretch, TooBig};
use crate::rules::code::{Binary, Carry, Code, Instruction, Loop, Op, Value};

pub struct Point {
    /// Rising.
    pub values: Vec<Value>,
    /// To the next point. From a decision it has an outcome for each pick, in their order.
    pub stretch: Stretch,
    pub decision: Option<Deciding>,
    pub exit: Exit,
    /// For the start of a loop's pass, the fault of never leaving the loop.
    pub endless: Option<usize>,
}

pub struct Deciding {
    /// An index into the model's decisions.
    pub index: usize,
    pub facts: Stretch,
}

/// Where a stretch leads. Each number is a place among its outputs.
#[derive(Default)]
pub struct Exit {
    /// A yes/no, and where a game goes if it holds. `None` there is the end of the game.
    pub branch: Option<(usize, Option<Target>)>,
    pub otherwise: Target,
    /// At the end of the turn, its gain and, if not all turns do, whether it counts.
    pub gain: Option<(usize, Option<usize>)>,
    /// From a decision, the option, and whether the decision is really made.
    pub chosen: Option<(usize, usize)>,
}

#[derive(Default)]
pub struct Target {
    pub point: usize,
    /// One for each of the point's values.
    pub outputs: Vec<usize>,
}

/// A turn laid out in a line.
#[derive(Clone, Copy)]
enum Item<'a> {
    Do(&'a Instruction),
    /// The start of a point.
    Start,
    /// Comes straight after a start.
    Pick(usize),
    Jump(Jump<'a>),
}

/// Comes before every start but the first, and at the end.
#[derive(Clone, Copy)]
enum Jump<'a> {
    Next,
    /// Into a pass or past the loop, which are these points.
    Loop {
        inner: &'a Loop,
        is_first: bool,
        points: [usize; 2],
    },
    EndOfTurn,
}

struct Layout<'a> {
    planner: Planner<'a>,
    model: &'a Model,
    picks: FxHashMap<Value, usize>,
    items: Vec<Item<'a>>,
    points: usize,
}

/// The first point is the start of a turn.
pub fn points(model: &Model, meter: &mut Meter) -> Result<Vec<Point>, TooBig> {
    let picks = model.decisions.iter().map(|decision| decision.pick);
    let picks = picks.zip(0..).collect();
    let code = within_passes(&model.code);
    let planner = Planner {
        code: &code,
        slice: &model.slice,
        checks: &model.checks,
    };
    let mut layout = Layout {
        planner,
        model,
        picks,
        items: vec![Item::Start],
        points: 1,
    };
    layout.block(&code.turn);
    if ending_follows_from_state(model, &code) {
        layout.cut(Jump::Next);
    }
    layout.items.push(Item::Jump(Jump::EndOfTurn));
    let parts = layout.items[1..].split(|item| matches!(item, Item::Start));
    let parts: Vec<Part> = parts.map(Part::of).collect();

    // Liveness, to a fixed point.
    let mut live = vec![BTreeSet::new(); parts.len()];
    let mut has_grown = true;
    while std::mem::take(&mut has_grown) {
        for (point, part) in parts.iter().enumerate().rev() {
            let now = layout.live_before(point, part, &live);
            meter.spend(part.instructions.len() + now.len(), 100)?;
            has_grown |= now != live[point];
            live[point] = now;
        }
    }
    let live: Vec<_> = live.iter().map(|live| fewest(&code, live)).collect();
    let each = parts.iter().enumerate();
    let mut points = each
        .map(|(point, part)| layout.point(point, part, &live, meter))
        .collect::<Result<Vec<_>, _>>()?;
    for part in &parts {
        if let Jump::Loop {
            inner,
            points: [pass, _],
            ..
        } = part.jump
        {
            points[pass].endless = inner.too_long;
        }
    }
    Ok(points)
}

/// The code as it is for a game that is in a loop's pass. What the pass replaces can then be
/// forgotten at once.
fn within_passes(model: &Code) -> Code {
    let mut code = model.clone();
    let mut copies = Vec::new();
    walk(&model.turn, &mut |instruction| {
        let Instruction::Loop(inner) = instruction else {
            return;
        };
        for instruction in &inner.body {
            if let Instruction::Work(value) = *instruction
                && let Op::Select { when, then, .. } = *model.op(value)
                && when == inner.active
            {
                copies.push((value, then));
            }
        }
    });
    let zero = Writer::new(&mut code).constant(0);
    for (value, then) in copies {
        code.nodes[value.index()].op = Op::Binary(Binary::Add, then, zero);
    }
    code
}

/// Leaves out each value that is plain arithmetic on the others.
fn fewest(code: &Code, live: &BTreeSet<Value>) -> BTreeSet<Value> {
    // More may follow from `x` than from `x + 1`, which says just as much.
    let unshifted = live.iter().filter_map(|&value| match *code.op(value) {
        Op::Binary(Binary::Add, x, shift) if matches!(code.op(shift), Op::Constant(_)) => Some(x),
        _ => None,
    });
    let live = &unshifted.chain(live.iter().copied()).collect();
    let mut from_live = Derivation::new(code, live);
    let kept = live.iter().filter(|&&value| !from_live.gives(value, 0));
    kept.copied().collect()
}

/// Finds what can be worked out from some values, with no dice.
struct Derivation<'a> {
    code: &'a Code,
    known: &'a BTreeSet<Value>,
    tried: FxHashMap<Value, bool>,
}

impl<'a> Derivation<'a> {
    /// Deeper arithmetic is dearer to do again than to keep.
    const DEEPEST: usize = 32;

    fn new(code: &'a Code, known: &'a BTreeSet<Value>) -> Self {
        Self {
            code,
            known,
            tried: FxHashMap::default(),
        }
    }

    fn gives(&mut self, value: Value, depth: usize) -> bool {
        if let Some(&gives) = self.tried.get(&value) {
            return gives;
        }
        let gives = match self.code.op(value) {
            Op::Turn | Op::Carried | Op::Roll { .. } | Op::Running(..) => false,
            op => op.operands().all(|operand| {
                self.known.contains(&operand)
                    || depth < Self::DEEPEST && self.gives(operand, depth + 1)
            }),
        };
        self.tried.insert(value, gives);
        gives
    }
}

/// If so, a point before the turn's end has that worked out once for each state, and not for each
/// way to it.
fn ending_follows_from_state(model: &Model, code: &Code) -> bool {
    let state = model.slice.state.iter().map(|carry| carry.next);
    let known = state.chain(model.clock.map(|(turn, _)| turn)).collect();
    let mut read = [model.is_last, model.gain].into_iter();
    code.ending.is_some() && read.all(|value| Derivation::new(code, &known).gives(value, 0))
}

/// From one start to the next.
struct Part<'a> {
    pick: Option<usize>,
    instructions: Vec<&'a Instruction>,
    jump: Jump<'a>,
}

impl<'a> Part<'a> {
    fn of(items: &[Item<'a>]) -> Self {
        let mut part = Self {
            pick: None,
            instructions: Vec::new(),
            jump: Jump::Next,
        };
        for item in items {
            match *item {
                Item::Do(instruction) => part.instructions.push(instruction),
                Item::Pick(decision) => part.pick = Some(decision),
                Item::Jump(jump) => part.jump = jump,
                Item::Start => {}
            }
        }
        part
    }
}

impl<'a> Layout<'a> {
    fn cut(&mut self, jump: Jump<'a>) {
        self.items.extend([Item::Jump(jump), Item::Start]);
        self.points += 1;
    }

    fn decides(&self, block: &[Instruction]) -> bool {
        let mut decides = false;
        walk(block, &mut |instruction| {
            decides |=
                matches!(instruction, Instruction::Work(value) if self.picks.contains_key(value));
        });
        decides
    }

    fn block(&mut self, block: &'a [Instruction]) {
        let mut has_picked = false;
        for instruction in self.planner.schedule(block) {
            match instruction {
                Instruction::Work(value) if let Some(&decision) = self.picks.get(value) => {
                    self.cut(Jump::Next);
                    self.items
                        .extend([Item::Pick(decision), Item::Do(instruction)]);
                    has_picked = true;
                }
                Instruction::Loop(inner) if self.decides(&inner.body) => {
                    let (entry, pass) = (self.items.len(), self.points);
                    self.cut(Jump::Next);
                    self.block(&inner.body);
                    let points = [pass, self.points];
                    let jump = |is_first| Jump::Loop {
                        inner,
                        is_first,
                        points,
                    };
                    self.items[entry] = Item::Jump(jump(true));
                    self.cut(jump(false));
                    has_picked = false;
                }
                _ => {
                    if self.planner.rolls(instruction) && std::mem::take(&mut has_picked) {
                        self.cut(Jump::Next);
                    }
                    self.items.push(Item::Do(instruction));
                }
            }
        }
    }

    /// A part's exit, and the outputs that it needs.
    fn exit(&self, point: usize, part: &Part, live: &[BTreeSet<Value>]) -> (Exit, Vec<Value>) {
        let model = self.model;
        let mut outputs = indexmap::IndexSet::<Value, rustc_hash::FxBuildHasher>::default();
        let mut place = |value| outputs.insert_full(value).0;
        let moves: FxHashMap<Value, Value> = match part.jump {
            Jump::Next => FxHashMap::default(),
            Jump::Loop {
                inner, is_first, ..
            } => {
                let from = |carry: &Carry| if is_first { carry.first } else { carry.next };
                inner
                    .carries
                    .iter()
                    .map(|carry| (carry.value, from(carry)))
                    .collect()
            }
            Jump::EndOfTurn => {
                let state = model
                    .slice
                    .state
                    .iter()
                    .map(|carry| (carry.value, carry.next));
                state.chain(model.clock).collect()
            }
        };
        let moved = |value: &Value| *moves.get(value).unwrap_or(value);
        let mut target = |point: usize| Target {
            point,
            outputs: live[point]
                .iter()
                .map(|value| place(moved(value)))
                .collect(),
        };
        let mut exit = Exit::default();
        match part.jump {
            Jump::Next => exit.otherwise = target(point + 1),
            Jump::Loop { inner, points, .. } => {
                let [pass, past] = points.map(target);
                exit.branch = Some((place(moved(&inner.active)), Some(pass)));
                exit.otherwise = past;
            }
            Jump::EndOfTurn => {
                exit.otherwise = target(0);
                exit.branch = Some((place(model.is_last), None));
                let counts = match model.divisor {
                    Divisor::Turns(counts) => Some(place(counts)),
                    Divisor::Fixed(_) => None,
                };
                exit.gain = Some((place(model.gain), counts));
            }
        }
        if let Some(decision) = part.pick.map(|index| &model.decisions[index])
            && let Op::Roll { when, .. } = *model.code.op(decision.pick)
        {
            // As an output, the pick keeps its outcomes apart.
            place(decision.pick);
            exit.chosen = Some((place(decision.chosen), place(when)));
        }
        (exit, outputs.into_iter().collect())
    }

    fn facts(&self, decision: usize) -> Vec<Value> {
        let facts = self.model.decisions[decision].facts.iter();
        facts.map(|fact| fact.value).collect()
    }

    fn live_before(&self, point: usize, part: &Part, live: &[BTreeSet<Value>]) -> BTreeSet<Value> {
        let mut now: BTreeSet<Value> = self.exit(point, part, live).1.into_iter().collect();
        for instruction in part.instructions.iter().rev() {
            self.planner.step_back(instruction, &mut now);
        }
        now.extend(part.pick.into_iter().flat_map(|index| self.facts(index)));
        now.retain(|&value| !matches!(self.planner.code.op(value), Op::Constant(_)));
        now
    }

    fn point(
        &self,
        point: usize,
        part: &Part,
        live: &[BTreeSet<Value>],
        meter: &mut Meter,
    ) -> Result<Point, TooBig> {
        let values: Vec<Value> = live[point].iter().copied().collect();
        let (exit, outputs) = self.exit(point, part, live);
        let mut decision = None;
        if let Some(index) = part.pick {
            let facts = Stretch::plan(self.planner, &[], &values, &self.facts(index), meter)?;
            decision = Some(Deciding { index, facts });
        }
        Ok(Point {
            stretch: Stretch::plan(self.planner, &part.instructions, &values, &outputs, meter)?,
            values,
            decision,
            exit,
            endless: None,
        })
    }
}

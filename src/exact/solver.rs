//! Answers questions about the joint odds of values. Remembers what it has solved, and what it
//! could not.

use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::answer::{Answer, Question};
use super::budget::{Meter, Stop, TooBig};
use super::course::Course;
use super::dice::Outcomes;
use super::eras::eras;
use super::independent::by_parts;
use super::obstacle::{Extent, Obstacle};
use super::rows::{Rows, extremes};
use super::running::{RunningPart, read_from_dice};
use super::slice::{FaultSite, Slice, Slicer};
use crate::rules::code::{Bounds, Code, Fault, Instruction, Op, Per, Running, Value};

pub struct Solver<'a> {
    pub slicer: Slicer<'a>,
    /// Whether to pass over dice that include all those of a slice that has proved too big.
    pub skip_known_too_big: bool,
    /// A loop that was found to go on too long, on the way to an answer.
    pub endless_loop: Option<Fault>,
    /// Dice that have been solved, newest first.
    outcomes: Vec<Rc<Outcomes>>,
    /// Where games can end: the course of the ending alone, and then those with more state.
    courses: Vec<Rc<Outcomes>>,
    too_big: Vec<TooBigDice>,
    answers: FxHashMap<Question, Result<Rc<Answer>, Unanswered>>,
    /// What stood in the way of the last question that was given up, in whole or in part.
    pub obstacle: Option<Rc<Obstacle>>,
}

/// A slice whose dice were too big.
struct TooBigDice {
    rolls_and_carries: Vec<Value>,
    /// That was not enough.
    allowance: u64,
    extent: Extent,
}

#[derive(Clone)]
struct Unanswered {
    /// That was not enough.
    allowance: u64,
    obstacle: Option<Rc<Obstacle>>,
}

impl<'a> Solver<'a> {
    pub fn new(code: &'a Code) -> Self {
        Self {
            slicer: Slicer::of(code),
            skip_known_too_big: false,
            endless_loop: None,
            outcomes: Vec::new(),
            courses: Vec::new(),
            too_big: Vec::new(),
            answers: FxHashMap::default(),
            obstacle: None,
        }
    }

    /// Follows a game that can end. It must be done before any question is asked.
    pub fn follow_the_ending(&mut self, meter: &mut Meter) -> Result<(), Stop> {
        let slice = self.slicer.slice([], meter)?;
        let course = self.course_for(&slice, &[], meter);
        course
            .map(drop)
            .inspect_err(|_| self.give_up(&slice, meter))
    }

    fn give_up(&mut self, slice: &Slice, meter: &mut Meter) {
        let mut extent = std::mem::take(&mut meter.extent);
        extent.is_out_of_room |= meter.is_out_of_room.get();
        self.obstacle = Some(Rc::new(Obstacle::new(self.slicer.code, slice, extent)));
    }

    fn is_out_of_room(&self) -> bool {
        (self.obstacle.as_ref()).is_some_and(|obstacle| obstacle.extent.is_out_of_room)
    }

    fn note_too_big(&mut self, rolls_and_carries: Vec<Value>, allowance: u64, meter: &mut Meter) {
        meter.extent.is_out_of_room = meter.is_out_of_room.get();
        self.too_big.push(TooBigDice {
            rolls_and_carries,
            allowance,
            extent: meter.extent.clone(),
        });
    }

    /// A solver of other code, in which every value of this one means the same.
    pub fn of_longer_code<'b>(&self, code: &'b Code) -> Solver<'b> {
        Solver {
            courses: self.courses.clone(),
            outcomes: self.outcomes.clone(),
            ..Solver::new(code)
        }
    }

    fn course(&self) -> Option<Course<'_>> {
        Some(Course {
            slicer: &self.slicer,
            outcomes: self.courses.first()?,
        })
    }

    pub fn mean_length(&self) -> f64 {
        self.course()
            .map_or(self.slicer.code.turns.into(), Course::mean_length)
    }

    /// How many turns get a figure of their own.
    pub fn usual_turns(&self) -> usize {
        let course = self.courses.first();
        course.map_or(self.slicer.code.turns as usize, |course| {
            course.traffic.usual_turns.len()
        })
    }

    /// Whether it is the number of turns played, in a game that can end.
    pub fn is_length(&self, value: Value) -> bool {
        let code = self.slicer.code;
        code.ending.is_some()
            && matches!(*code.op(value), Op::Running(Running::Total, each) if *code.op(each) == Op::Constant(1))
    }

    fn course_for(
        &mut self,
        slice: &Slice,
        wanted: &[Value],
        meter: &mut Meter,
    ) -> Result<Rc<Outcomes>, Stop> {
        const MOST_COURSES: usize = 4;
        for outcomes in &self.courses {
            if (Course {
                slicer: &self.slicer,
                outcomes,
            })
            .serves(slice, wanted, meter)?
            {
                return Ok(outcomes.clone());
            }
        }
        // The state that a slice has must be followed, but not the values that are made from it.
        let (allowance, state) = (meter.left(), slice.state.iter().map(|carry| carry.value));
        let followed = self.slicer.slice(state, meter)?;
        let rolls_and_carries = followed.rolls_and_carries(self.slicer.code);
        self.refuse_if_known_too_big(&rolls_and_carries, allowance, meter)?;
        let read: Vec<Value> = wanted.iter().copied().chain(self.slicer.ends()).collect();
        let eras = eras(&self.slicer, slice, &read, meter)?;
        let outcomes = Outcomes::in_eras(&self.slicer, &followed, &[], &[], eras, meter)
            .inspect_err(|_| self.note_too_big(rolls_and_carries, allowance, meter))?;
        self.courses.truncate(MOST_COURSES - 1);
        self.courses.push(Rc::new(outcomes));
        Ok(self.courses[self.courses.len() - 1].clone())
    }

    pub fn ask(&mut self, question: Question, meter: &mut Meter) -> Result<Rc<Answer>, TooBig> {
        match self.answers.get(&question) {
            Some(Ok(answer)) => return Ok(answer.clone()),
            Some(Err(tried)) if tried.allowance >= meter.left() => {
                self.obstacle.clone_from(&tried.obstacle);
                return Err(TooBig);
            }
            _ => {}
        }
        let mut allowance = meter.left();
        let answer = self
            .work_out(&question, &mut allowance, meter)
            .map(Rc::new)
            .map_err(|stop| {
                if let Stop::Fault(fault) = stop {
                    self.endless_loop.get_or_insert(fault);
                }
                Unanswered {
                    allowance,
                    obstacle: self.obstacle.clone(),
                }
            });
        self.answers.insert(question, answer.clone());
        answer.map_err(|_| TooBig)
    }

    /// `too_little` is an allowance that would fail as this one does. It is raised if all would.
    fn work_out(
        &mut self,
        question: &Question,
        too_little: &mut u64,
        meter: &mut Meter,
    ) -> Result<Answer, Stop> {
        let (allowance, values) = (meter.left(), &question.read());
        if let (Some(course), Per::Game, &[value]) = (self.course(), question.per, &values[..])
            && self.is_length(value)
        {
            return Ok(course.lengths());
        }
        if let (Some(_), Per::Game, &[value]) = (self.course(), question.per, &values[..])
            && let Op::Constant(number) = *self.slicer.code.op(value)
        {
            let rows = Rows {
                columns: vec![vec![number]],
                chances: vec![1.0],
            };
            return Ok(Answer::of_sorted(rows, Vec::new(), true));
        }
        let has_no_parts = match by_parts(self, question, meter) {
            Ok(Some(answer)) => return Ok(answer),
            Ok(None) => true,
            Err(TooBig) => false,
        };
        (self.obstacle, meter.extent) = (None, Extent::default());
        meter.is_out_of_room.set(false);
        let slice = self.slicer.slice(values.iter().copied(), meter)?;
        let answer = self.work_out_whole(question, &slice, allowance, meter);
        let lacks_turns = |answer: &Answer| question.per == Per::Turn && answer.by_turn.is_empty();
        if answer.as_ref().ok().is_none_or(lacks_turns) {
            self.give_up(&slice, meter);
        }
        if answer.is_err() && has_no_parts && self.is_out_of_room() {
            *too_little = u64::MAX;
        }
        answer
    }

    fn work_out_whole(
        &mut self,
        question: &Question,
        slice: &Slice,
        allowance: u64,
        meter: &mut Meter,
    ) -> Result<Answer, Stop> {
        let values = &question.read();
        if self.slicer.ends().is_some()
            && !values.iter().any(|&value| self.slicer.is_running(value))
        {
            let outcomes = &self.course_for(slice, values, meter)?;
            meter.extent = Extent::default();
            outcomes.fill_in(&mut meter.extent);
            return Course {
                slicer: &self.slicer,
                outcomes,
            }
            .answer(question, meter);
        }
        let read = read_from_dice(&self.slicer, slice, values);
        // Use dice that were solved for an earlier question if they show enough, or else solve
        // them.
        let serves = |outcomes: &&Rc<Outcomes>| {
            outcomes.state == slice.state
                && read
                    .iter()
                    .all(|value| outcomes.seen.binary_search(value).is_ok())
        };
        let outcomes = match self
            .outcomes
            .iter()
            .chain(self.courses.first())
            .find(serves)
        {
            Some(outcomes) => outcomes.clone(),
            None => {
                let rolls_and_carries = slice.rolls_and_carries(self.slicer.code);
                self.refuse_if_known_too_big(&rolls_and_carries, allowance, meter)?;
                // This is the ending's course over again, with more to read. Half, to be sure.
                if let Some(course) = self.courses.first()
                    && course.cost / 2 > meter.left()
                {
                    course.fill_in(&mut meter.extent);
                    meter.extent.is_running = true;
                    return Err(Stop::TooBig);
                }
                self.roll_for(&read, meter)
                    .inspect_err(|_| self.note_too_big(rolls_and_carries, allowance, meter))?
            }
        };
        meter.extent = Extent::default();
        let answer = self.follow(&outcomes, read, slice, question, meter);
        if answer.is_err() {
            outcomes.fill_in(&mut meter.extent);
            meter.extent.is_running = values.iter().any(|&value| self.slicer.is_running(value));
        }
        answer
    }

    /// Follows the running values of a question over the outcomes of its dice.
    fn follow(
        &self,
        outcomes: &Outcomes,
        read: Vec<Value>,
        slice: &Slice,
        question: &Question,
        meter: &mut Meter,
    ) -> Result<Answer, Stop> {
        // Merge the outcomes down to what this question reads.
        let view = outcomes.view(&read, meter)?;
        if self.slicer.ends().is_none()
            && let Some(columns) = view.columns_of_a_lone_turn(question, &read)
        {
            let turns = self.slicer.code.turns;
            return Ok(Answer::of_a_lone_turn(
                view, &columns, question, turns, meter,
            )?);
        }
        // The true bounds of those values give the running values tighter caps.
        let found = view.moves.columns[1..]
            .iter()
            .map(|column| extremes(column))
            .map(|(low, high)| Bounds { low, high });
        let part = RunningPart::new(
            &self.slicer,
            slice,
            &read.into_iter().zip(found).collect::<Vec<_>>(),
            &question.read(),
        );
        Answer::work_out(
            &view,
            outcomes,
            &part,
            question,
            self.slicer.code.ending,
            meter,
        )
    }

    /// Fails if the slice includes one that was out of room, or too big on half of this allowance or more.
    fn refuse_if_known_too_big(
        &self,
        rolls_and_carries: &[Value],
        allowance: u64,
        meter: &mut Meter,
    ) -> Result<(), TooBig> {
        let includes = |other: &[Value]| {
            other
                .iter()
                .all(|value| rolls_and_carries.binary_search(value).is_ok())
        };
        let mut known = self
            .too_big
            .iter()
            .rev()
            .filter(|_| self.skip_known_too_big);
        match known.find(|dice| {
            (dice.extent.is_out_of_room || dice.allowance >= allowance / 2)
                && includes(&dice.rolls_and_carries)
        }) {
            Some(dice) => {
                meter.extent.clone_from(&dice.extent);
                Err(TooBig)
            }
            None => Ok(()),
        }
    }

    /// Solves the dice for these values, which are rising, and keeps that for later questions.
    pub fn roll_for(&mut self, read: &[Value], meter: &mut Meter) -> Result<Rc<Outcomes>, Stop> {
        /// Older outcomes are forgotten once those that are kept hold this many numbers.
        const MOST_KEPT: usize = 4_000_000;
        let slice = self.slicer.slice(read.iter().copied(), meter)?;
        let outcomes = Rc::new(Outcomes::solve(&self.slicer, &slice, read, &[], meter)?);
        let mut kept = 0;
        self.outcomes.insert(0, outcomes.clone());
        self.outcomes.retain(|outcomes| {
            let has_room = kept < MOST_KEPT;
            kept += outcomes.chain.moves.len() * (outcomes.seen.len() + 2);
            has_room
        });
        Ok(outcomes)
    }

    /// Shows that no game meets any of these fault sites, or gives the earliest fault.
    pub fn check(&mut self, fault_sites: &[FaultSite], meter: &mut Meter) -> Result<(), Stop> {
        if let Some(failed) = fault_sites.first().and_then(|site| site.failed)
            && self.slicer.is_running(failed)
        {
            return self.check_running(failed, meter);
        }
        let allowance = meter.left();
        let slice = self
            .slicer
            .slice(fault_sites.iter().flat_map(FaultSite::values), meter)?;
        self.refuse_if_known_too_big(&slice.rolls_and_carries(self.slicer.code), allowance, meter)?;
        let mut checks: Vec<Value> = fault_sites.iter().filter_map(|site| site.failed).collect();
        checks.sort_unstable();
        if self.slicer.ends().is_some() {
            let outcomes = &self.course_for(&slice, &checks, meter)?;
            return Course {
                slicer: &self.slicer,
                outcomes,
            }
            .check(fault_sites, &checks, meter);
        }
        let outcomes = Outcomes::solve(&self.slicer, &slice, &[], &checks, meter)?;
        if outcomes.loops_are_short_enough() {
            Ok(())
        } else {
            Err(Stop::TooBig)
        }
    }

    /// Makes every check that needs no running value, while following the whole game.
    pub fn check_all_at_once(&mut self, meter: &mut Meter) -> Result<(), Stop> {
        let sites = self.slicer.fault_sites.iter();
        let sites = sites.filter(|site| !site.values().any(|value| self.slicer.is_running(value)));
        let mut checks: Vec<Value> = sites.clone().filter_map(|site| site.failed).collect();
        checks.sort_unstable();
        let slice = self
            .slicer
            .slice(sites.flat_map(FaultSite::values), meter)?;
        Outcomes::solve(&self.slicer, &slice, &[], &checks, meter).map(drop)
    }

    /// A check on a running value is asked about as a measure is: its chance in each turn.
    fn check_running(&mut self, failed: Value, meter: &mut Meter) -> Result<(), Stop> {
        let answer = self.ask(Question::new(Per::Turn, &[failed], None), meter)?;
        let Some(turns_before) = answer.by_turn.iter().position(|&chance| chance > 0.0) else {
            return Ok(());
        };
        let fault = self
            .slicer
            .code
            .turn
            .iter()
            .find_map(|instruction| match instruction {
                Instruction::Check { failed: own, fault } if *own == failed => Some(*fault),
                _ => None,
            });
        Err(fault.map_or(Stop::TooBig, |fault| {
            Stop::Fault(Fault {
                turn: turns_before as u32 + 1,
                fault,
            })
        }))
    }
}

//! The reference's endings, losses and battles, each straight from its line of the format.

use std::collections::BTreeSet;

use super::halt::Halt;
use super::reference::{Player, Scene};
use super::tree::*;

/// One side's losses, and its part in this turn.
#[derive(Debug, Clone, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Army {
    /// Each as its zone, and its place there.
    lost: BTreeSet<(usize, i64)>,
    /// The losses of each zone when the side began its turn.
    lost_before: Vec<i64>,
    has_acted: bool,
    pub skips: bool,
}

impl Army {
    pub fn lost_in(&self, zone: usize) -> i64 {
        self.lost.iter().filter(|(own, _)| *own == zone).count() as i64
    }

    fn begin_turn(&mut self, rule: &Rule) {
        self.lost_before = (0..rule.zones.len())
            .map(|zone| self.lost_in(zone))
            .collect();
    }

    pub fn cleared(&self) -> Self {
        Self {
            lost: self.lost.clone(),
            ..Self::default()
        }
    }

    /// A side that has not acted has yet to begin its turn.
    fn lost_at_start(&self, zone: usize) -> i64 {
        if self.has_acted {
            self.lost_before[zone]
        } else {
            self.lost_in(zone)
        }
    }

    /// How many units a zone began the turn with.
    pub fn began_with(&self, rule: &Rule, zone: usize) -> Option<i64> {
        Some(rule.zones[zone].units? - self.lost_at_start(zone))
    }

    /// False in a turn that is skipped, or that these zones began wiped out.
    pub fn can_stall(&self, rule: &Rule, zones: std::ops::Range<usize>) -> bool {
        let has_losses = zones.clone().any(|zone| self.lost_at_start(zone) > 0);
        let is_empty = zones
            .into_iter()
            .all(|zone| self.began_with(rule, zone) == Some(0));
        !(self.skips || has_losses && is_empty)
    }

    pub fn is_idle(&self, rule: &Rule) -> bool {
        !self.has_acted && self.can_stall(rule, 0..rule.zones.len())
    }
}

impl Player<'_> {
    /// After a halt, `self.step` is the step that it was in.
    pub fn play_steps(&mut self, scene: &mut Scene) -> Result<(), Halt> {
        let rule = self.rule;

        for side in (0..rule.sides()).take(if self.turn == 1 { SIDES.len() } else { 0 }) {
            self.step = None;
            self.as_side(side, |player| player.block(&rule.set_up, scene))?;
        }
        match rule
            .battle
            .as_ref()
            .filter(|battle| !battle.steps.is_empty())
        {
            Some(battle) => self.block(&battle.steps, scene),
            None => (0..rule.sides()).try_for_each(|side| self.act(side, None, scene)),
        }
    }

    pub fn as_side<T>(&mut self, side: usize, work: impl FnOnce(&mut Self) -> T) -> T {
        let before = std::mem::replace(&mut self.side, side);
        let result = work(self);
        self.side = before;
        result
    }

    pub fn side_of(&mut self, value: &Expr, scene: &Scene) -> Result<usize, Halt> {
        let word = self.value(value, scene)?;
        let side = SIDES.iter().position(|name| word == Datum::Word(name));
        side.ok_or(Halt::Error)
    }

    fn act(&mut self, side: usize, only: Option<usize>, scene: &mut Scene) -> Result<(), Halt> {
        let army = &mut scene.armies[side];
        if !std::mem::replace(&mut army.has_acted, true) {
            army.begin_turn(self.rule);
        }
        for (index, step) in self.rule.steps.iter().enumerate() {
            if only.is_none_or(|only| only == index) {
                self.step = Some(index);
                self.as_side(side, |player| player.block(step, scene))?;
            }
        }
        self.step = None;
        Ok(())
    }

    /// The zone and place of a named unit.
    fn place_of(&self, unit: &Datum) -> Option<(usize, i64)> {
        self.rule
            .zones
            .iter()
            .enumerate()
            .find_map(|(index, zone)| {
                let mut names = zone.named.iter();
                Some((
                    index,
                    names.position(|(name, _)| *unit == Datum::Word(name))? as i64,
                ))
            })
    }

    pub fn is_lost(&self, item: &Datum, scene: &Scene) -> bool {
        let army = &scene.armies[self.side];
        self.place_of(item)
            .is_some_and(|place| army.lost.contains(&place))
    }

    pub fn event(&mut self, event: Event, values: &[Expr], scene: &mut Scene) -> Result<(), Halt> {
        let side = match event {
            Event::End | Event::Lose => self.side,
            _ => self.side_of(&values[0], scene)?,
        };
        match event {
            Event::Act(only) => self.act(side, only, scene)?,
            Event::Skip => scene.armies[side].skips = true,
            Event::End | Event::Win => {
                scene.ending = Some((event == Event::Win).then_some(side));
                for army in scene
                    .armies
                    .iter_mut()
                    .filter(|_| self.rule.battle.is_some())
                {
                    army.skips |= !army.has_acted;
                }
                return Err(Halt::Ended);
            }
            Event::Lose | Event::MakeLose => {
                let values = &values[usize::from(event == Event::MakeLose)..];
                let loser = self.value(&values[0], scene)?;
                let count = values
                    .get(1)
                    .map_or(Ok(1), |count| self.number(count, scene))?;
                let lost = &mut scene.armies[side].lost;
                if let Some(place) = self.place_of(&loser) {
                    lost.insert(place);
                    return Ok(());
                }
                let zone = self.zone(&loser)?;
                for _ in 0..count {
                    let places = (0..self.rule.zones[zone].units.unwrap_or(0)).rev();
                    let last = places
                        .map(|place| (zone, place))
                        .find(|one| !lost.contains(one));
                    lost.extend(last);
                }
            }
        }
        Ok(())
    }
}

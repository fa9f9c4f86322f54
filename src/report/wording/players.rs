//! Says how the choices are made, since every figure depends on that.

use super::Writer;
use crate::records::{Aim, CaseName, Player, distinct, grouped, same_side};
use crate::text::{listed, some_named, some_of};

const MOST_NAMED: usize = 4;

impl Writer<'_> {
    /// `for the lowest “Turns in a game”`, or `to win`.
    pub fn toward(&self, aim: &Aim) -> String {
        let end = if aim.wants_highest {
            "highest"
        } else {
            "lowest"
        };
        match &aim.measure {
            Some(measure) => format!("for the {end} {}", self.cited(measure)),
            None => "to win".into(),
        }
    }

    /// `The figures assume best play for the lowest “Turns in a game”.` `None` if no side chooses.
    pub fn manner_of_play(&self) -> Option<String> {
        let choosers = self.findings.players.iter().filter(|player| player.chooses);
        let mut manners = grouped(choosers, |a, b| a.aim == b.aim);
        manners.sort_by_key(|alike| std::cmp::Reverse(alike.len()));
        let (usual, others) = manners.split_first()?;
        let manner = |players: &[&Player]| match &players[0].aim {
            Some(aim) => format!("best play {}", self.toward(aim)),
            None => "random play".into(),
        };
        let mut sentence = format!("The figures assume {}{}", manner(usual), self.by(usual));
        if !others.is_empty() {
            let exception = |players: &Vec<&Player>| manner(players) + &self.exactly(players);
            sentence += &format!(", but {}", some_named(others, MOST_NAMED, exception));
        }
        let mut varied: Vec<String> = (self.findings.varied_play())
            .map(|path| self.cited_path(&path.path, &path.label))
            .collect();
        varied.dedup();
        if !varied.is_empty() {
            sentence += &format!(
                ", unless the value tried for {} changes that",
                listed(&varied)
            );
        }
        Some(sentence + ".")
    }

    /// Whether two sides of some battle both choose, and play their best.
    pub(super) fn has_opposed_play(&self) -> bool {
        let all = self.findings.players.iter();
        let best: Vec<_> = all
            .filter(|it| it.chooses && it.aim.is_some())
            .map(|it| &it.case)
            .collect();
        best.windows(2).any(|pair| {
            pair[0].has_variant_of(pair[1]) && self.findings.scenarios[pair[0].scenario].is_battle
        })
    }

    /// ` by North`, ` by both sides`, or nothing where there are no sides.
    fn by(&self, players: &[&Player]) -> String {
        let sides = players.iter().filter_map(|it| it.case.side.as_ref());
        let sides = distinct(sides.map(|side| self.side(side)), String::eq);
        let is_all =
            matches!(&self.findings.scenarios[..], [only] if only.sides.len() == sides.len());
        match sides.len() {
            0 => String::new(),
            // A rule that has no sides may be among them.
            _ if players.iter().any(|player| player.case.side.is_none()) => String::new(),
            2 if is_all => " by both sides".into(),
            3.. if is_all => " by every side".into(),
            _ => format!(" by {}", some_of(&sides, MOST_NAMED)),
        }
    }

    /// ` by South with “rash South”`: these players, and no others.
    fn exactly(&self, players: &[&Player]) -> String {
        let is_among = |other: &Player| players.iter().any(|own| own.case == other.case);
        let on_their_sides = |other: &&Player| {
            let mut sides = players.iter().map(|own| &own.case.side);
            other.chooses && sides.any(|side| same_side(side, &other.case.side))
        };
        let mut all = self.findings.players.iter().filter(on_their_sides);
        if players.iter().all(|own| own.case.side.is_some()) && all.all(is_among) {
            return self.by(players);
        }
        let by_variant = players.chunk_by(|a, b| a.case.has_variant_of(&b.case));
        let each: Vec<String> = by_variant
            .map(|players| {
                let case = CaseName {
                    side: None,
                    ..players[0].case.clone()
                };
                format!("{} with {}", self.by(players), self.mention(&case))
            })
            .map(|words| words.trim_start().to_owned())
            .collect();
        format!(" {}", some_of(&each, MOST_NAMED))
    }
}

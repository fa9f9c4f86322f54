//! Finds each side's goal among its measures, and adds `at_random` and `control`.

use super::Lowering;
use super::builder::NO;
use crate::rules::check::{MeasureName, SideId};
use crate::rules::code::{Per, Reading};
use crate::rules::play::Player;
use crate::rules::{GameLength, Measure, MeasureKind, Role};
use crate::scenario::{Better, Goal, Mistake, did_you_mean, key_of};

impl Measure {
    /// What keeps it from being a goal in games of this length, and advice.
    pub fn unfit_as_goal(&self, length: GameLength) -> Option<(&'static str, String)> {
        let (name, can_end) = (&self.name, length.fixed().is_none());
        Some(match self.kind {
            MeasureKind::Word => (
                "is a word, which is neither high nor low",
                format!("add a measure for one word, such as `{name} == WORD`, and name that"),
            ),
            MeasureKind::Share => (
                "is a share, which has no value in one game",
                "add a measure for its top alone, and name that".into(),
            ),
            MeasureKind::FirstTurn if can_end => (
                "is a `first(...)`, which leaves out the games in which it never happens",
                format!("say what such a game counts as, in a measure such as `min({name}, 20)`"),
            ),
            _ if can_end && self.per == Per::Turn => (
                "is taken in each turn, but these games differ in length",
                "name a measure of the whole game, such as `length`, `total_used`, \
                 or one of your own with `total(...)` or `last(...)`"
                    .into(),
            ),
            _ => return None,
        })
    }
}

impl Lowering<'_> {
    /// `None` if the side has no goal, or plays at random. `measures` are the side's.
    pub fn player(&mut self, measures: &[(Measure, Reading)]) -> Result<Option<Player>, Mistake> {
        let (rules, side) = (self.rules, self.side);
        let stated = &rules.sides[side].player;
        let player = match &stated.goal {
            Some(goal) => Some(self.toward_goal(goal, measures)?),
            None if rules.actions.wins => Some(self.winning()),
            None => None,
        };
        let mut own = self.choices.iter().filter(|choice| choice.side == side.0);
        if let (None, Some(choice)) = (&player, own.next()) {
            let who = rules.side_name(side);
            let who = who.map_or("the player".into(), |side| format!("`{side}`"));
            let example = if rules.length.fixed().is_some() {
                "highest used"
            } else {
                "lowest length"
            };
            let message = format!("{who} has a choice to make, but no goal to make it by");
            return Err(Mistake::at(&choice.span, message).advise(format!(
                "add [player] with a goal, such as `goal = \"{example}\"`, \
                 or with `plays = \"random\"`"
            )));
        }
        Ok(player.filter(|_| stated.plays_best && rules.file_chooses()))
    }

    fn toward_goal(&self, goal: &Goal, measures: &[(Measure, Reading)]) -> Result<Player, Mistake> {
        let name = &goal.measure;
        let refuse = |problem: &str, advice: String| {
            let message = format!("the goal's measure `{name}` {problem}");
            Err(Mistake::at(&name.span, message).advise(advice))
        };
        let named = measures.iter().filter(|(one, _)| one.role != Role::Idle);
        let Some((measure, reading)) = named
            .clone()
            .find(|(one, _)| *key_of(&one.name) == *name.key)
        else {
            let of_a_zone = named
                .clone()
                .find(|(one, _)| *key_of(&one.family) == *name.key);
            return match of_a_zone {
                Some((one, _)) => refuse(
                    "has a figure for each zone",
                    format!("name one, such as `{}`", one.name),
                ),
                None if matches!(&*name.key, "control" | "at_random") => refuse(
                    "comes from the goal, and so cannot be it",
                    "name what the player is after, such as a measure of your own".into(),
                ),
                None if matches!(&*name.key, "length" | "out_of_turns") => refuse(
                    "is only in a game that can end",
                    "put `end game` in a step, or name another measure".into(),
                ),
                None if matches!(&*name.key, "wins" | "drawn") => refuse(
                    "is only in a battle that can be won",
                    "add [battle] and put `win(side)` in a step, or name another measure".into(),
                ),
                None if name.key.contains('/') => refuse(
                    "is a share, which has no value in one game",
                    "name a measure of its top alone".into(),
                ),
                None => refuse(
                    "is not one that this rule has",
                    did_you_mean(&name.shown, named.map(|(one, _)| one.name.as_str()))
                        .unwrap_or("add it under [measures]".into()),
                ),
            };
        };
        if let Some((problem, advice)) = measure.unfit_as_goal(self.rules.length) {
            return refuse(problem, advice);
        }
        Ok(Player {
            goal: Some(measure.clone()),
            wants_highest: goal.wants_highest,
            reading: Reading {
                distribution: false,
                is_minor: false,
                ..*reading
            },
        })
    }

    /// A win is worth two halves, and a draw one.
    fn winning(&mut self) -> Player {
        self.mid_game = false;
        let [wins, drawn] =
            [MeasureName::Wins, MeasureName::Drawn].map(|name| self.measure_value(name, None));
        let halves = self.code.add(wins, wins);
        Player {
            goal: None,
            wants_highest: true,
            reading: Reading {
                over: Some(self.code.constant(2)),
                distribution: false,
                ..Reading::new(Per::Game, self.code.add(halves, drawn))
            },
        }
    }

    /// The readings hold for a side whose choices change nothing. Best play gives any other side
    /// its figures.
    pub fn figures_of_play(&self, player: &Player) -> Vec<(Measure, Reading)> {
        let (goal, is_percentage) = match &player.goal {
            Some(goal) => (goal.label.as_str(), goal.is_percentage),
            None => ("The side wins", true),
        };
        let nothing = Reading {
            distribution: false,
            ..Reading::new(Per::Game, NO)
        };
        let at_random = format!("{goal}, choosing at random");
        let figures = [
            ("at_random", Role::AtRandom, &*at_random, player.reading),
            (
                "control",
                Role::Control,
                "What the choices are worth",
                nothing,
            ),
        ];
        let own = &self.rules.sides[self.side].measures;
        let built_in = figures
            .into_iter()
            .filter(|(name, ..)| own.iter().all(|own| &*own.name.key != *name));
        let figure = |(name, role, label, reading)| {
            let measure = Measure {
                kind: MeasureKind::Share,
                role,
                is_percentage,
                ..self.described(name, label, None, Per::Game)
            };
            (measure, reading)
        };
        built_in.map(figure).collect()
    }

    /// Best play is only known for one player, or for two who want opposite things.
    pub fn refuse_mixed_aims(&self, players: &[Option<Player>]) -> Result<(), Mistake> {
        let Some(first) = self.choices.first() else {
            return Ok(());
        };
        let Some(second) = self.choices.iter().find(|other| other.side != first.side) else {
            return Ok(());
        };
        let has_a_goal = |side: usize| players[side].as_ref().is_some_and(|one| one.goal.is_some());
        let (problem, advice) = if players.len() > 2 {
            ("there are more than two sides", "")
        } else if !self.rules.actions.wins {
            (
                "neither can win",
                "end the game with `win(...)` and state no goal, or ",
            )
        } else if has_a_goal(0) || has_a_goal(1) {
            ("they do not both play to win", "take out the goal, or ")
        } else {
            return Ok(());
        };
        let [one, other] = [first, second].map(|choice| {
            self.rules
                .side_name(SideId(choice.side))
                .unwrap_or_default()
        });
        let message =
            format!("`{one}` and `{other}` both choose and play their best, but {problem}");
        Err(Mistake::at(&second.span, message).advise(format!(
            "{advice}let only one side play its best: give the rest \
             `player.plays = \"random\"`, or a habit written with `best`"
        )))
    }
}

/// One of the file's own measures that a player strives for is better that way, unless it says not.
pub fn rank_by_goal(player: &Player, measures: &mut [(Measure, Reading)]) {
    let Some(goal) = player.goal.as_ref().filter(|goal| goal.role == Role::Own) else {
        return;
    };
    let way = if player.wants_highest {
        Better::Higher
    } else {
        Better::Lower
    };
    for (measure, _) in measures.iter_mut().filter(|(one, _)| one.name == goal.name) {
        measure.better.get_or_insert(way);
    }
}

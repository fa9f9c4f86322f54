//! Reads what a player says happened in their game.

use crate::records::{Seen, same_name};
use crate::rules::code::Per;
use crate::rules::{GameLength, Measure, MeasureKind, Program};
use crate::scenario::{Mistake, did_you_mean, key_of};
use crate::study::options::Options;
use crate::study::show::Catalogue;

/// The most that a measure can come to in a game, either side of 0.
const LARGEST_VALUE: i64 = 2_000_000_000;

/// The most turns in a log.
const LONGEST_LOG: usize = 500;

/// What a player says of one measure.
#[derive(Clone)]
pub enum Played {
    Game(Seen),
    /// A value for each turn, from the first.
    Log(Vec<Seen>),
}

/// Whether a `MEASURE=VALUE` may be a log, and so give charts.
pub fn is_log(text: &str) -> bool {
    let values = text.rsplit_once('=').map_or("", |(_, values)| values);
    values.trim().contains([',', ' '])
}

pub struct Reader<'a> {
    pub catalogue: &'a Catalogue,
    pub programs: &'a [Program],
    pub options: &'a Options,
}

impl<'a> Reader<'a> {
    /// Each measure that a `MEASURE=VALUE` names, with what is said of it.
    pub fn read(&self, text: &str) -> Result<Vec<(&'a Measure, Played)>, Mistake> {
        let is_assignment =
            |(name, _): &(&str, &str)| !name.trim_end().ends_with(['<', '>', '=', '!']);
        let Some((name, written)) = text.rsplit_once('=').filter(is_assignment) else {
            let problem = format!("`{text}` should be a measure, `=` and the value that you saw");
            let advice =
                "write it like `worst_drought=6`; the answer covers more and fewer as well";
            return Err(Mistake::new(problem).advise(advice));
        };
        let written = written.trim();
        let seen = |measure: &'a Measure| {
            // A word may have a comma or a space in it.
            let played = match self.value(measure, written) {
                Err(_) if is_log(text) && measure.kind != MeasureKind::Share => {
                    Played::Log(self.log(measure, written)?)
                }
                one => Played::Game(one?),
            };
            Ok((measure, played))
        };
        self.catalogue.find(name)?.into_iter().map(seen).collect()
    }

    fn log(&self, measure: &Measure, written: &str) -> Result<Vec<Seen>, Mistake> {
        let name = &measure.name;
        if measure.per == Per::Game {
            let problem =
                format!("`{name}` has one value for a whole game, and `{written}` is not one");
            return Err(Mistake::new(problem)
                .advise("write one value; only a measure of a turn can have one for each turn"));
        }
        // A comma at the end makes a log of one turn.
        let entries: Vec<&str> = if written.contains(',') {
            written
                .strip_suffix(',')
                .unwrap_or(written)
                .split(',')
                .collect()
        } else if measure.kind == MeasureKind::Word {
            return self.value(measure, written).map(|word| vec![word]);
        } else {
            written.split_whitespace().collect()
        };
        let (turns, lengths) = (
            entries.len(),
            self.programs.iter().map(|one| one.length.most()),
        );
        let last = lengths.max().unwrap_or(0) as usize;
        if turns > last.min(LONGEST_LOG) {
            let advice = if turns > LONGEST_LOG {
                format!("give up to {LONGEST_LOG}, or give their total")
            } else {
                let how = self.options.with_flag(&format!("--set turns={turns}"));
                format!("play stops after turn {last}: lengthen the game{how}")
            };
            return Err(
                Mistake::new(format!("the log of `{name}` has {turns} turns")).advise(advice),
            );
        }
        let of_turn = |(entry, turn): (&str, usize)| {
            let entry = entry.trim();
            let refuse = |advice: &str| {
                let problem = match entry {
                    "" => format!("the log of `{name}` has no value for turn {turn}"),
                    _ => format!("`{name}` cannot be `{entry}`, as the log has it for turn {turn}"),
                };
                Mistake::new(problem).advise(advice)
            };
            match (&measure.kind, key_of(entry).as_str()) {
                (MeasureKind::Word, _) => self
                    .value(measure, entry)
                    .map_err(|mistake| refuse(&mistake.advice.unwrap_or_default())),
                (MeasureKind::Chance, "yes" | "y" | "true" | "1") => Ok(Seen::YesNo(true)),
                (MeasureKind::Chance, "no" | "n" | "false" | "0") => Ok(Seen::YesNo(false)),
                (MeasureKind::Chance, _) => Err(refuse("write `yes` or `no` for each turn")),
                (_, number) => (number.replace(['−', '–'], "-").parse().ok())
                    .filter(|number: &i64| (-LARGEST_VALUE..=LARGEST_VALUE).contains(number))
                    .map(Seen::Number)
                    .ok_or_else(|| {
                        refuse("write a whole number for each turn, with commas between")
                    }),
            }
        };
        entries.into_iter().zip(1..).map(of_turn).collect()
    }

    fn value(&self, measure: &Measure, written: &str) -> Result<Seen, Mistake> {
        let name = &measure.name;
        let refuse = |advice: &str| {
            Mistake::new(format!("`{name}` cannot come to `{written}` in a game")).advise(advice)
        };
        let lengths = || self.programs.iter().map(|program| program.length);
        // Where games are of a fixed length, the turn after the last stands for never.
        let (last, latest) = match lengths().filter_map(GameLength::fixed).min() {
            Some(shortest) => (shortest, shortest + 1),
            None => lengths()
                .map(|length| (length.most(), length.most()))
                .max()
                .unwrap_or_default(),
        };
        match (&measure.kind, measure.per, key_of(written).as_str()) {
            (MeasureKind::Share, ..) => {
                let problem = format!(
                    "`{name}` is {}, so one game cannot be above or below it",
                    measure.what_share()
                );
                let advice = "ask about something that you can count, such as `total_used=60`";
                Err(Mistake::new(problem).advise(advice))
            }
            (MeasureKind::Word, _, word) => {
                let words = || self.programs.iter().flat_map(|program| &program.words);
                let found = words().find(|known| same_name(known, word.trim_matches(['"', '\''])));
                found.map(|word| Seen::Word(word.clone())).ok_or_else(|| {
                    let near = did_you_mean(word, words().map(String::as_str));
                    refuse(near.as_deref().unwrap_or("write one of the rule's words"))
                })
            }
            (MeasureKind::FirstTurn, _, "never") => Ok(Seen::Never),
            (MeasureKind::Chance, Per::Game, "yes" | "true" | "1") => Ok(Seen::YesNo(true)),
            (MeasureKind::Chance, Per::Game, "no" | "false" | "0") => Ok(Seen::YesNo(false)),
            (MeasureKind::Chance, Per::Game, _) => Err(refuse("write `yes` or `no`")),
            (_, per, number) => match number.parse::<i64>() {
                Ok(number) if measure.kind == MeasureKind::FirstTurn && number > latest.into() => {
                    let how = self.options.with_flag(&format!("--set turns={number}"));
                    Err(refuse(&format!(
                        "play stops after turn {last}: write `never`, or lengthen the game{how}"
                    )))
                }
                Ok(number) if (-LARGEST_VALUE..=LARGEST_VALUE).contains(&number) => {
                    Ok(Seen::Number(number))
                }
                _ if per == Per::Game => Err(refuse("write a whole number")),
                _ => Err(refuse(
                    "write a whole number: its total over all the turns of the game, or else one for \
                 each turn with commas between",
                )),
            },
        }
    }
}

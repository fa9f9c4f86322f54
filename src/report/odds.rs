//! The report of `odds`: dice questions that are asked with no file.

use super::manifest::Recipe;
use super::sheets::{self, Cell, FIGURE, Sheet};
use super::wording::few_games::{ASK_FOR_MORE, few_rolls};
use super::wording::odds::{headline, method, too_big};
use super::{Look, csv};
use crate::records::{DiceOdds, Figure, Fraction, HIGHEST, LOWEST, distinct, grouped, same_name};
use crate::rules::MeasureKind;
use crate::scenario::Mistakes;

#[derive(Debug, Clone)]
pub struct Odds {
    /// As they were asked.
    pub questions: Vec<DiceOdds>,
    pub recipe: Recipe,
    pub csv: csv::Dialect,
    pub look: Look,
    pub warnings: Mistakes,
}

impl Odds {
    pub const SHEETS: [&str; 2] = ["odds", "odds-values"];

    /// Each question, and its answer as the rest of a sentence.
    pub fn headlines(&self) -> impl Iterator<Item = (String, String)> {
        (self.questions.iter()).map(|odds| (odds.question.clone(), headline(odds) + "."))
    }

    pub fn answer(&self) -> Vec<String> {
        let sentence = |(question, answer)| format!("{question}: {answer}");
        self.headlines().map(sentence).collect()
    }

    pub fn notes(&self) -> Vec<String> {
        self.notes_with(ASK_FOR_MORE)
    }

    /// `advice` says how to get more rolls.
    pub fn notes_with(&self, advice: &str) -> Vec<String> {
        let unsolved = self.questions.iter().filter(|odds| odds.is_too_big);
        let few = self.questions.iter().filter_map(few_rolls);
        let few = few.map(|note| format!("{note} {advice}"));
        unsolved.map(too_big).chain(few).collect()
    }

    pub fn charts(&self) -> Vec<super::plots::Chart> {
        match self.look.charts {
            super::Charts::None => Vec::new(),
            _ => super::charts::dice::charts(self),
        }
    }

    /// For a page, which has charts in place of bars.
    #[cfg(feature = "workbench")]
    pub fn tables(&self) -> Vec<super::page::Table> {
        let tables = super::tables::odds(self).into_iter();
        let mut tables: Vec<_> = tables.map(|with_bars| with_bars.table).collect();
        for table in &mut tables {
            table.notes.push(self.method());
        }
        tables
    }

    /// Which engines gave the figures.
    pub fn method(&self) -> String {
        method(&self.questions)
    }

    /// The questions that can be set side by side, since they give one kind of answer.
    pub(super) fn by_kind(&self) -> Vec<Vec<&DiceOdds>> {
        grouped(&self.questions, |a, b| a.kind() == b.kind())
    }

    /// Each word that any of these questions gives, and each question's chances of them.
    pub(super) fn words<'a>(alike: &[&'a DiceOdds]) -> (Vec<&'a str>, Vec<Vec<Figure>>) {
        let words = alike
            .iter()
            .flat_map(|&odds| (odds.distribution.rows.iter()).filter_map(|row| odds.word(row.0)));
        let words = distinct(words, |a, b| same_name(a, b));
        let chances = |odds: &&DiceOdds| {
            let chance = |word: &&str| {
                let place = odds.words.iter().position(|own| same_name(own, word));
                let value = place.map_or(LOWEST, |place| place as i64);
                odds.distribution.within(value, value)
            };
            words.iter().map(chance).collect()
        };
        let chances = alike.iter().map(chances).collect();
        (words, chances)
    }

    pub(super) fn sheets(&self) -> Vec<Sheet<'_>> {
        let summary = self.questions.iter().map(|odds| {
            let kind = match odds.kind() {
                MeasureKind::Chance => "chance",
                MeasureKind::Word => "word",
                _ => "number",
            };
            let mut row = vec![sheets::text(&odds.question), sheets::text(kind)];
            row.extend(sheets::figure(odds.figure));
            row.push(sheets::games(odds.figure.games, odds.figure));
            row.extend(fraction(odds.fraction()));
            row
        });
        let values = self.questions.iter().flat_map(|odds| {
            odds.distribution.rows.iter().map(move |&(value, chance)| {
                let word = odds.word(value);
                let tails = [(value, HIGHEST), (LOWEST, value)].map(|(low, high)| match word {
                    Some(_) => Figure::default(),
                    None => odds.distribution.within(low, high),
                });
                let value = word.map_or(Cell::Whole(value), sheets::text);
                let mut row = vec![sheets::text(&odds.question), value];
                row.extend(sheets::figure(chance));
                row.extend(tails.map(|tail| sheets::like(chance, tail.value())));
                for chance in [chance, tails[0], tails[1]] {
                    row.extend(fraction(odds.fraction_of(chance)));
                }
                row
            })
        });
        let own_fraction = ["numerator", "denominator"];
        let tail_fractions = [
            "at_least_numerator",
            "at_least_denominator",
            "at_most_numerator",
            "at_most_denominator",
        ];
        let tails = ["at_least", "at_most"];
        vec![
            sheets::sheet(
                Self::SHEETS[0],
                &[&["question", "kind"], &FIGURE, &["games"], &own_fraction],
                summary,
            ),
            sheets::sheet(
                Self::SHEETS[1],
                &[
                    &["question", "value"],
                    &FIGURE,
                    &tails,
                    &own_fraction,
                    &tail_fractions,
                ],
                values,
            ),
        ]
    }
}

/// In two cells, since a spreadsheet takes `1/6` for a date.
fn fraction<'a>(fraction: Option<Fraction>) -> [Cell<'a>; 2] {
    fraction.map_or([Cell::Empty, Cell::Empty], |fraction| {
        [fraction.numerator, fraction.denominator as i64].map(Cell::Whole)
    })
}

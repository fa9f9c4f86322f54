//! The charts of a game that was logged turn by turn, set against all games.

use super::view::View;
use super::{Candidate, Draft, Drawn};
use crate::conclusions::{Conclusion, Verdict};
use crate::records::{Figure, LoggedTurn, LuckLog, LuckRow, Placing, Seen};
use crate::report::drawing::Hue;
use crate::report::figures::Unit;
use crate::report::plots::bars::{Bars, Row};
use crate::report::plots::track::{Step, Track};
use crate::report::plots::{Heading, Plot, Value};
use crate::report::wording::{capitalised, games_that_count};
use crate::rules::{Measure, MeasureKind};
use crate::text::counted;

/// Past so many turns, a total is drawn as its distance from the average.
const MOST_PLAIN_TURNS: usize = 10;

/// For each log of the first variant: its running total and each of its turns, or its words.
pub fn charts(
    view: &View,
    conclusions: &[Conclusion],
    warnings: &mut Vec<String>,
) -> Vec<Candidate> {
    let mut charts = Vec::new();
    for log in view.findings.leading_logs() {
        let chart = Log {
            view,
            log,
            conclusions,
        };
        let drawn = match log.measure.kind {
            MeasureKind::Word => vec![chart.words()],
            MeasureKind::Chance => vec![chart.totals()],
            _ if log.turns.len() == 1 => vec![chart.totals()],
            _ => vec![chart.totals(), chart.turns()],
        };
        if drawn.iter().any(Option::is_none) {
            warnings.push(format!(
                "A chart of {} is left out: too few games have so many turns, or the simulation saw \
                 too many values.",
                view.writer.cited(&log.measure)
            ));
        }
        charts.extend(drawn.into_iter().flatten());
    }
    charts
}

struct Log<'a> {
    view: &'a View<'a>,
    log: &'a LuckLog,
    conclusions: &'a [Conclusion],
}

fn whole(number: i64) -> Value {
    Value {
        amount: number as f64,
        interval: None,
        text: number.to_string(),
        is_percentage: false,
    }
}

impl Log<'_> {
    fn is_its(&self, row: &LuckRow) -> bool {
        let log = self.view.findings.log_of(row);
        log.is_some_and(|log| std::ptr::eq(log, self.log))
    }

    /// What was concluded of the log first.
    fn finding(&self) -> Option<String> {
        let (writer, log) = (&self.view.writer, self.log);
        let mut claims = self.conclusions.iter().flat_map(|one| &one.claims);
        claims.find_map(|claim| match &claim.verdict {
            Verdict::Misfit(misfit)
                if misfit.case == log.case && misfit.question == log.question =>
            {
                Some(writer.misfit(misfit))
            }
            Verdict::Luck(rarity) if self.is_its(&rarity.row) => Some(writer.how_rare(rarity)),
            _ => None,
        })
    }

    fn track(
        &self,
        is_centred: bool,
        of_turn: impl Fn(&LoggedTurn) -> Option<(i64, Placing)>,
    ) -> Option<(Plot, Vec<Figure>)> {
        let placings: Vec<_> = self.log.turns.iter().map(of_turn).collect::<Option<_>>()?;
        let step = |(seen, placing): &(i64, Placing)| {
            Some(Step {
                own: whole(*seen),
                mean: self.view.value(Unit::Number, placing.mean, 0)?,
                bars: placing.middles?,
            })
        };
        let names = [
            "Your game",
            "Average",
            "At least half of games",
            "At least 9 in 10",
        ];
        let track = Track {
            axis: "Turn".into(),
            is_centred,
            names: names.map(String::from),
            steps: placings.iter().map(step).collect::<Option<_>>()?,
        };
        let figures = placings
            .iter()
            .flat_map(|(_, placing)| [placing.mean, placing.equal]);
        Some((Plot::Track(track), figures.collect()))
    }

    fn totals(&self) -> Option<Candidate> {
        let what = match self.log.measure.kind {
            MeasureKind::Chance => "How many turns so far had the answer “yes”",
            _ => "The total so far",
        };
        let is_centred = self.log.turns.len() > MOST_PLAIN_TURNS;
        let less = if is_centred { ", less the average" } else { "" };
        let subtitle = format!("{what}{less}, in your game and in all games");
        Some(self.chart(
            "total",
            self.finding()?,
            subtitle,
            self.track(is_centred, |turn| turn.total)?,
        ))
    }

    fn turns(&self) -> Option<Candidate> {
        let of_turn = |turn: &LoggedTurn| match turn.seen {
            Seen::Number(number) => Some((number, turn.own)),
            _ => None,
        };
        let track = self.track(false, of_turn)?;
        let seen = || {
            self.log
                .turns
                .iter()
                .filter_map(of_turn)
                .map(|(seen, _)| seen)
        };
        let turns = counted(self.log.turns.len() as u64, "turn");
        let finding = match (seen().min()?, seen().max()?) {
            (low, high) if low == high => format!("{low} in each of your {turns}"),
            (low, high) => format!("from {low} to {high} in your {turns}"),
        };
        let subtitle = "Each turn by itself, in your game and in all games".into();
        Some(self.chart("by turn", finding, subtitle, track))
    }

    fn words(&self) -> Option<Candidate> {
        let (mut rows, mut figures) = (Vec::new(), Vec::new());
        for question in &self.view.findings.luck {
            let row = question.rows.iter().find(|row| self.is_its(row));
            let (MeasureKind::Result(word), Some(row)) = (&question.measure.kind, row) else {
                continue;
            };
            let (&Seen::Number(count), Some(logged)) = (&row.seen, &row.logged) else {
                continue;
            };
            figures.push(logged.mean);
            let mean = self.view.value(Unit::Number, logged.mean, 0)?;
            rows.push(Row::new(
                Heading::plain(capitalised(word)),
                false,
                vec![Some(whole(count)), Some(mean)],
            ));
        }
        let bars = Bars::of(
            "outcomes",
            vec![
                Heading::new("Your game", Hue::Accent),
                Heading::plain("Average"),
            ],
            rows,
        );
        let turns = counted(self.log.turns.len() as u64, "turn");
        let finding = match self.log.impossible_from {
            Some(_) => self.finding()?,
            None => format!("how often each came in your {turns}"),
        };
        let subtitle =
            "The number of turns with each outcome, in your game and in all games".into();
        Some(self.chart("counts", finding, subtitle, (Plot::Bars(bars), figures)))
    }

    fn chart(
        &self,
        name: &str,
        finding: String,
        subtitle: String,
        (plot, figures): (Plot, Vec<Figure>),
    ) -> Candidate {
        let (writer, LuckLog { measure, case, .. }) = (&self.view.writer, self.log);
        let as_number = Measure {
            is_percentage: false,
            ..(**measure).clone()
        };
        let drawn = figures.into_iter().map(|figure| Drawn {
            measure: &as_number,
            figure,
            side: &case.side,
            turns: case.turns,
        });
        let side = case.side.as_deref().unwrap_or_default();
        let chart = self.view.chart(Draft {
            kind: None,
            name: format!("luck {} {side} {name}", measure.name),
            title: format!("{}: {finding}", writer.label(measure)),
            subtitle: format!("{subtitle}{}.", writer.for_case(case)),
            plot,
            drawn: drawn.collect(),
        });
        chart.noting(games_that_count(self.log))
    }
}

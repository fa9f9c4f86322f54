//! What the `sweep` and `by-turn` kinds share: figures along a range in, lines out.

use crate::report::drawing::{Colours, Hue};
use crate::report::figures;
use crate::report::plots::Heading;
use crate::report::plots::lines::{Lines, Series};
use crate::report::reading::{self, Method};
use crate::rules::Measure;
use crate::scenario::Better;
use crate::study::records::Figure;

/// No plot has room for more, and comparing each with each must stay quick.
const MOST_COMPARED: usize = 100;

pub struct Trend<'a> {
    /// A plain one gets a colour of its own, if there are enough.
    pub name: Heading,
    pub measure: &'a Measure,
    /// One for each step.
    pub figures: Vec<Figure>,
}

impl Trend<'_> {
    /// The size of the change between two steps, or 0 if it is not clear.
    pub fn change(&self, from: usize, to: usize) -> f64 {
        let [from, to] = [from, to].map(|step| self.figures[step]);
        let size =
            (reading::merit(from, Better::Higher) - reading::merit(to, Better::Higher)).abs();
        if reading::compare(from, to).is_ne() {
            size
        } else {
            0.0
        }
    }
}

pub fn all_figures(trends: &[Trend]) -> Vec<Figure> {
    trends
        .iter()
        .flat_map(|trend| trend.figures.iter().copied())
        .collect()
}

/// Lines with no axis yet. Trends that would hide each other share a line. `called_out` is a trend and some of its steps.
pub fn lines(trends: &[Trend], called_out: (usize, &[usize]), decimals: usize) -> Lines {
    let method = Method::of(all_figures(trends));
    let mut twins: Vec<Vec<usize>> = Vec::new();
    let mut others: Vec<usize> = (1..trends.len()).collect();
    if let (Some(better), Some(&step), true) = (
        trends[0].measure.better,
        called_out.1.last(),
        others.len() > Colours::SERIES,
    ) {
        let merit = |place: usize| reading::merit(trends[place].figures[step], better);
        others.sort_by(|&a, &b| merit(b).total_cmp(&merit(a)));
    }
    // The first is what the others are compared with, and the one in the title must not be cut off.
    for place in [0, called_out.0].into_iter().chain(others) {
        let is_twin = |group: &&mut Vec<usize>| {
            reading::are_twins(&trends[group[0]].figures, &trends[place].figures)
        };
        match twins.iter_mut().take(MOST_COMPARED).find(is_twin) {
            Some(group) if group.contains(&place) => {}
            Some(group) => group.push(place),
            None => twins.push(vec![place]),
        }
    }
    let focus = twins
        .iter()
        .position(|group| group.contains(&called_out.0))
        .unwrap_or(0);
    let has_zones = trends
        .iter()
        .any(|trend| matches!(trend.name.hue, Hue::Zone(_)));
    let spare = if has_zones {
        vec![1, 0, 6, 5, 7]
    } else {
        vec![0, 2, 1, 5, 6, 7, 4, 3]
    };
    let mut spare = spare
        .into_iter()
        .map(Hue::Series)
        .filter(|&hue| trends.iter().all(|trend| trend.name.hue != hue));
    let are_too_many = twins.len() > Colours::SERIES + 1;
    let series = twins.iter().enumerate().map(|(place, group)| {
        let Trend {
            name,
            measure,
            figures,
        } = &trends[group[0]];
        let hue = match name.hue {
            Hue::Plain if !are_too_many || place == focus => spare.next().unwrap_or(Hue::Plain),
            Hue::Zone(_) if group.len() > 1 => Hue::Strong,
            hue => hue,
        };
        let text = match group[..] {
            [_] => name.text.clone(),
            [_, other] => format!("{} = {}", name.text, trends[other].name.text),
            _ => format!("{} and {} more", name.text, group.len() - 1),
        };
        Series {
            name: Heading::new(text, hue),
            side: 0,
            points: figures
                .iter()
                .map(|&figure| method.value(measure, figure, decimals))
                .collect(),
        }
    });
    Lines {
        axis: String::new(),
        steps: Vec::new(),
        marked: None,
        limits: Vec::new(),
        winners: Vec::new(),
        is_percentage: figures::is_percentage(trends[0].measure),
        series: series.collect(),
        called_out: called_out.1.iter().map(|&step| (focus, step)).collect(),
    }
}

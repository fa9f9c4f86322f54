//! A sweep in, its cells out as charts and pages need them: by variant and side, and found by their settings.

use std::collections::{HashMap, HashSet};

use super::cases::{Cases, mention};
use super::wording::{capitalised, short};
use crate::report::figures;
use crate::rules::{Measure, MeasureKind};
use crate::study::records::{Figure, SweepCell, SweepResult, VariedPath};

pub struct Sweep<'a> {
    pub result: &'a SweepResult,
    pub tracks: Vec<Track<'a>>,
    /// Those that matter most come first.
    pub measures: Vec<&'a Measure>,
}

/// The cells of one side under one variant.
pub struct Track<'a> {
    pub variant: &'a str,
    pub side: Option<&'a str>,
    pub cells: Vec<&'a SweepCell>,
    by_setting: HashMap<&'a [usize], &'a SweepCell>,
}

impl Track<'_> {
    /// Empty where the cell was skipped.
    pub fn figure(&self, at: &[usize], measure: &Measure) -> Figure {
        self.by_setting
            .get(at)
            .map(|cell| figure_in(cell, measure))
            .unwrap_or_default()
    }
}

pub fn figure_in(cell: &SweepCell, measure: &Measure) -> Figure {
    cell.find(&measure.name)
        .map(|(_, figure)| figure)
        .unwrap_or_default()
}

impl<'a> Sweep<'a> {
    /// With only the cells that `is_wanted`.
    pub fn of(
        cases: &Cases,
        result: &'a SweepResult,
        is_wanted: impl Fn(&SweepCell) -> bool,
    ) -> Self {
        let (mut tracks, mut places) = (Vec::new(), HashMap::new());
        let (mut measures, mut seen) = (Vec::new(), HashSet::new());
        for cell in result.cells.iter().filter(|cell| is_wanted(cell)) {
            let (variant, side) = (cell.variant.as_str(), cell.side.as_deref());
            let place = *places.entry((variant, side)).or_insert_with(|| {
                tracks.push(Track {
                    variant,
                    side,
                    cells: Vec::new(),
                    by_setting: HashMap::new(),
                });
                tracks.len() - 1
            });
            tracks[place].cells.push(cell);
            tracks[place].by_setting.insert(&cell.at, cell);
            let drawable = cell
                .measures
                .iter()
                .map(|(measure, _)| &**measure)
                .filter(|measure| measure.kind != MeasureKind::Word);
            measures.extend(drawable.filter(|measure| seen.insert(measure.name.as_str())));
        }
        measures.sort_by_key(|measure| {
            (
                cases.prominence(measure).0,
                measure.is_built_in(),
                measure.better.is_none(),
            )
        });
        Self {
            result,
            tracks,
            measures,
        }
    }

    /// The place of the track, and the setting, that `tune` ranks first.
    pub fn winner(&self) -> Option<(usize, &'a [usize])> {
        let cell = self.result.cells.get(self.result.winner?)?;
        let track = self.tracks.iter().position(|track| {
            track.variant == cell.variant && track.side == cell.side.as_deref()
        })?;
        Some((track, &cell.at))
    }

    /// Its own name, or else what it varies.
    pub fn name(&self) -> String {
        let paths: Vec<&str> = self
            .result
            .paths
            .iter()
            .map(|path| path.path.as_str())
            .collect();
        self.result
            .name
            .clone()
            .unwrap_or_else(|| figures::listed(&paths))
    }

    pub fn has_variants(&self) -> bool {
        self.tracks
            .iter()
            .any(|track| track.variant != self.tracks[0].variant)
    }

    pub fn has_sides(&self) -> bool {
        self.tracks
            .iter()
            .any(|track| track.side != self.tracks[0].side)
    }

    /// What tells a track from the others.
    pub fn track_name(&self, track: &Track) -> String {
        capitalised(&match track.side.filter(|_| self.has_sides()) {
            Some(side) if self.has_variants() => format!("{}, {side}", track.variant),
            Some(side) => side.into(),
            None => track.variant.into(),
        })
    }

    /// ` for Vikings with “pull”`, with only what is needed.
    pub fn track_mention(&self, track: &Track) -> String {
        let side = track.side.map(|side| format!(" for {}", short(side)));
        let is_worth_naming = self.has_variants() || track.variant != super::cases::BASELINE;
        side.unwrap_or_default()
            + &if is_worth_naming {
                format!(" with {}", mention(track.variant))
            } else {
                String::new()
            }
    }

    pub fn games(&self) -> impl Iterator<Item = Option<u64>> {
        self.tracks
            .iter()
            .flat_map(|track| &track.cells)
            .map(|cell| cell.games)
    }
}

/// `base is 4 and strength is 2`.
pub fn setting(paths: &[VariedPath], at: &[usize]) -> String {
    let each = paths
        .iter()
        .zip(at)
        .map(|(path, &place)| format!("{} is {}", short(&path.path), short(&path.values[place])));
    figures::listed(&each.collect::<Vec<_>>())
}

/// A path's values as numbers, if they are numbers and rise.
pub fn as_range(path: &VariedPath) -> Option<Vec<f64>> {
    let numbers = path
        .values
        .iter()
        .map(|value| value.parse::<i32>().ok().map(f64::from))
        .collect::<Option<Vec<f64>>>()?;
    numbers.is_sorted_by(|a, b| a < b).then_some(numbers)
}

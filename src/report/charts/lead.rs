//! The cell of a sweep that a title speaks of: the one that `tune` ranks first, or else the best for the measure.

use crate::report::reading;
use crate::report::sweeps::{self, Sweep, Track};
use crate::rules::Measure;
use crate::scenario::Better;
use crate::study::records::Figure;

#[derive(Clone, Copy)]
pub struct Lead<'a> {
    /// A place among the sweep's tracks.
    pub track: usize,
    pub at: &'a [usize],
    is_winner: bool,
}

impl<'a> Lead<'a> {
    pub fn of(sweep: &Sweep<'a>, measure: &Measure) -> Option<Self> {
        let winner = sweep
            .winner()
            .filter(|&(track, at)| sweep.tracks[track].figure(at, measure).value().is_some());
        winner
            .map(|(track, at)| Self {
                track,
                at,
                is_winner: true,
            })
            .or_else(|| Self::best(&sweep.tracks, measure))
    }

    /// Among the first few tracks.
    pub fn best(tracks: &[Track<'a>], measure: &Measure) -> Option<Self> {
        let cells = tracks
            .iter()
            .enumerate()
            .flat_map(|(place, track)| track.cells.iter().map(move |&cell| (place, cell)));
        let cells: Vec<_> = cells.collect();
        let figures: Vec<Figure> = cells
            .iter()
            .map(|(_, cell)| sweeps::figure_in(cell, measure))
            .collect();
        let (track, cell) =
            cells[reading::best(&figures, measure.better.unwrap_or(Better::Higher))?];
        Some(Self {
            track,
            at: &cell.at,
            is_winner: false,
        })
    }

    /// `as low as 57% with “pull”, when base is 4`, which stays true if other cells tie.
    pub fn finding(&self, sweep: &Sweep, measure: &Measure, decimals: usize) -> String {
        let track = &sweep.tracks[self.track];
        let figure = reading::brief(measure, track.figure(self.at, measure), decimals);
        let reach = match measure.better {
            _ if self.is_winner => format!("{figure} at the top-ranked setting"),
            _ if !figure.starts_with(|c: char| c.is_ascii_digit() || c == '-') => figure,
            Some(Better::Lower) => format!("as low as {figure}"),
            _ => format!("as high as {figure}"),
        };
        format!(
            "{reach}{}, when {}",
            sweep.track_mention(track),
            sweeps::setting(&sweep.result.paths, self.at)
        )
    }
}

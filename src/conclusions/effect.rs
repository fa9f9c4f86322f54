//! What each path of a sweep does to a measure, while the other paths are held.

use super::Field;
use super::trend::{Cells, Course};
use crate::records::{CaseName, SweepCell, SweepResult, Track};
use crate::rules::Measure;
use std::collections::BTreeMap;
use std::sync::Arc;

#[derive(Debug, Clone)]
pub enum Effect {
    /// Along one line of the grid: the rule's own if it moves there, or else where it moves most.
    Moves(Box<Course>),
    /// On every line, each value gives the very same figure.
    Idle {
        /// The first variant in which the path does matter.
        except_in: Option<CaseName>,
    },
    Unclear,
}

/// One measure on one track, cut into the lines along one path.
pub(super) struct Lines<'a>(Vec<Cells<'a>>);

impl<'a> Lines<'a> {
    pub fn new(
        sweep: &'a SweepResult,
        track: Track<'a>,
        measure: &'a Arc<Measure>,
        path: usize,
    ) -> Self {
        let mut lines: BTreeMap<_, Vec<&SweepCell>> = BTreeMap::new();
        for cell in track.cells {
            let held = (&cell.at[..path], &cell.at[path + 1..]);
            lines.entry(held).or_default().push(cell);
        }
        // Some line of a path that does nothing would seem to move, if each were judged alone.
        let count = lines.len() * sweep.paths.len();
        let line = |cells: Vec<&'a SweepCell>| {
            Cells::judged_by(sweep, cells, measure, Some(path), |figures| {
                Field::one_of_many(figures, count)
            })
        };
        Self(lines.into_values().map(line).collect())
    }

    pub fn is_idle(&self) -> bool {
        let is_level = |line: &Cells| line.field.is_level();
        // `[checks]` may have left no two cells on one line, and then nothing is known.
        self.0.iter().any(|line| line.cells.len() > 1) && self.0.iter().all(is_level)
    }

    pub fn moving(&self) -> Option<&Cells<'a>> {
        let moving = || self.0.iter().filter(|line| line.reach() > 0.0);
        let own = moving().find(|line| line.cells.iter().any(|cell| cell.is_unchanged));
        own.or_else(|| {
            moving()
                .rev()
                .max_by(|a, b| a.reach().total_cmp(&b.reach()))
        })
    }
}

/// The effect on `told` of each path that has several values, with the path's index. Those that
/// move the measure come first, the furthest leading. It is empty if no one path clearly does.
pub(super) fn effects(
    sweep: &SweepResult,
    tracks: &[Track],
    told: Track,
    measure: &Arc<Measure>,
) -> Vec<(usize, Effect)> {
    let mut found = Vec::new();
    for path in (0..sweep.paths.len()).filter(|&path| sweep.paths[path].values.len() > 1) {
        let lines = Lines::new(sweep, told, measure, path);
        let moving = lines.moving();
        let effect = match moving.and_then(Cells::course) {
            Some(course) => Effect::Moves(Box::new(course)),
            None if lines.is_idle() => {
                let matters = |track: &&Track| {
                    let lines = Lines::new(sweep, **track, measure, path);
                    lines.moving().is_some()
                };
                let other = tracks.iter().find(matters);
                Effect::Idle {
                    except_in: other.map(|track| sweep.name_of(&track.cells[0])),
                }
            }
            None => Effect::Unclear,
        };
        found.push((moving.map_or(0.0, Cells::reach), path, effect));
    }
    found.sort_by(|a, b| b.0.total_cmp(&a.0));
    if !matches!(found.first(), Some((.., Effect::Moves(_)))) {
        return Vec::new();
    }
    let each = found.into_iter();
    each.map(|(_, path, effect)| (path, effect)).collect()
}

//! Runs studies through the command layer, and keeps the last few reports for their charts and
//! files.

mod answer;
mod figures;
mod request;

pub use request::{ChartRequest, StudyRequest};

use crate::command::execute;
use crate::host::Host;
use crate::report::drawing::{self, Canvas, Fonts};
use crate::report::plots::Chart;
use crate::report::slug::slug;
use crate::report::{Look, Report};
use crate::scenario::{Mistake, Mistakes};
use crate::study::Failure;
use serde_json::Value;
use std::collections::VecDeque;
use std::io::{Cursor, Write};

const REPORTS_KEPT: usize = 6;
/// A chart that is narrower than this gets the layout for phones.
const NARROW_BELOW: u32 = 560;

struct Kept {
    id: u64,
    report: Report,
    charts: Vec<Chart>,
}

#[derive(Default)]
pub struct Studies {
    /// The one that was used last is at the back.
    kept: VecDeque<Kept>,
    last_id: u64,
}

impl Studies {
    pub fn run(&mut self, request: &StudyRequest, host: &dyn Host) -> Result<Value, Mistakes> {
        let report = execute(&request.to_command(), host).map_err(mistakes_of)?;
        self.last_id += 1;
        let typed = request.scenarios.first().map(|source| &*source.text);
        let (answer, charts) = answer::answer(self.last_id, &report, typed)?;
        if self.kept.len() == REPORTS_KEPT {
            self.kept.pop_front();
        }
        self.kept.push_back(Kept {
            id: self.last_id,
            report,
            charts,
        });
        Ok(answer)
    }

    fn report(&mut self, id: u64) -> Result<&Kept, Mistake> {
        let index = self.kept.iter().position(|kept| kept.id == id);
        let kept = index.and_then(|index| self.kept.remove(index));
        let kept = kept.ok_or_else(|| {
            Mistake::new("these results are no longer kept").advise("work them out again")
        })?;
        self.kept.push_back(kept);
        Ok(&self.kept[self.kept.len() - 1])
    }

    fn chart(&mut self, report: u64, chart: usize) -> Result<&Chart, Mistake> {
        let chart = self.report(report)?.charts.get(chart);
        chart.ok_or_else(|| Mistake::new("these results have no such chart"))
    }

    /// The chart with the user's own titles, drawn for its size.
    fn draw<'a>(
        &mut self,
        request: &ChartRequest,
        fonts: &'a Fonts,
    ) -> Result<(Chart, Canvas<'a>), Mistake> {
        let mut chart = self.chart(request.report, request.chart)?.clone();
        chart.title = request.title.clone().unwrap_or(chart.title);
        chart.subtitle = request.subtitle.clone().unwrap_or(chart.subtitle);
        let (size, theme) = (request.size, request.theme.into());
        let canvas = if size.0 < NARROW_BELOW {
            chart.draw_narrow(theme, fonts)
        } else {
            Look::check_size(size)
                .map_err(|advice| Mistake::new("a chart cannot be that size").advise(advice))?;
            chart.draw(
                &Look {
                    size,
                    theme,
                    ..Look::default()
                },
                fonts,
            )
        };
        Ok((chart, canvas))
    }

    pub fn svg(&mut self, request: &ChartRequest, host: &dyn Host) -> Result<String, Mistake> {
        let fonts = Fonts::new(host);
        let (chart, canvas) = self.draw(request, &fonts)?;
        Ok(drawing::svg(&canvas, &chart.description()))
    }

    pub fn png(&mut self, request: &ChartRequest, host: &dyn Host) -> Result<Vec<u8>, Mistake> {
        let fonts = Fonts::new(host);
        let (_, canvas) = self.draw(request, &fonts)?;
        drawing::png(&canvas, &fonts)
            .map_err(|error| Mistake::new(format!("the chart cannot be drawn: {error}")))
    }

    pub fn figures(&mut self, report: u64, chart: usize) -> Result<Value, Mistake> {
        Ok(answer::table(&figures::table_of(
            self.chart(report, chart)?,
        )))
    }

    /// The report, and what its folder is called.
    fn with_files(&mut self, report: u64) -> Result<(&Report, String), Mistake> {
        let report = &self.report(report)?.report;
        match report {
            Report::Study(studied) => Ok((report, slug(&studied.findings.scenarios[0].name))),
            Report::Odds(_) => Ok((report, "dice".into())),
            _ => Err(Mistake::new(
                "a game that is watched roll by roll has no files",
            )),
        }
    }

    pub fn files(
        &mut self,
        report: u64,
        host: &dyn Host,
    ) -> Result<Vec<(String, Vec<u8>)>, Mistake> {
        let files = self
            .with_files(report)?
            .0
            .files(host)
            .map_err(|_| stopped())?;
        Ok(files.files)
    }

    /// The name and bytes of a zip file that holds the report as one folder.
    pub fn zip(&mut self, report: u64, host: &dyn Host) -> Result<(String, Vec<u8>), Mistake> {
        let folder = self.with_files(report)?.1;
        let bytes = zipped(&folder, &self.files(report, host)?)
            .map_err(|error| Mistake::new(format!("the report cannot be packed: {error}")))?;
        Ok((format!("{folder}.zip"), bytes))
    }
}

fn zipped(folder: &str, files: &[(String, Vec<u8>)]) -> zip::result::ZipResult<Vec<u8>> {
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (path, bytes) in files {
        zip.start_file(
            format!("{folder}/{path}"),
            zip::write::SimpleFileOptions::default(),
        )?;
        zip.write_all(bytes)?;
    }
    Ok(zip.finish()?.into_inner())
}

fn stopped() -> Mistake {
    Mistake::new("the work was stopped")
}

fn mistakes_of(failure: Failure) -> Mistakes {
    match failure {
        Failure::Mistakes(mistakes) => mistakes,
        Failure::Cancelled => vec![stopped()],
        Failure::Mismatch(mismatch) => vec![
            Mistake::new(format!("the two engines disagree: {mismatch}"))
                .advise("this is a bug in friction: please report it, with the rule"),
        ],
    }
}

//! Reads each request of the page, and writes its reply.

use super::editor::problems::{Problem, problems};
use super::editor::{outline::outline, snippets::SNIPPETS};
use super::source::Source;
use super::studies::{ChartRequest, Studies, StudyRequest};
use super::view::{Layer, View, read};
use super::{choices, dice, edit, forms, gallery, link};
use crate::host::Host;
use crate::scenario::{Mistake, Mistakes, decode};
use serde::Deserialize;
use serde_json::{Value, json};

/// Answers the requests of one worker.
#[derive(Default)]
pub struct Workbench {
    studies: Studies,
}

/// The answer to a request.
pub struct Outcome {
    /// `{"reply": ...}` or `{"mistakes": [...]}`. Each `bytes` in it is an index into `bytes`.
    pub json: String,
    pub bytes: Vec<Vec<u8>>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
enum Request {
    Gallery {},
    Snippets {},
    Decode {
        name: String,
    },
    Check {
        source: Source,
    },
    Outline {
        text: String,
    },
    Form {
        text: String,
        layer: Layer,
    },
    Choices {
        source: Source,
    },
    Edit {
        text: String,
        layer: Layer,
        edit: edit::Edit,
    },
    Dice {
        question: String,
    },
    Study(Box<StudyRequest>),
    ChartSvg(ChartRequest),
    ChartPng(ChartRequest),
    ChartFigures {
        report: u64,
        chart: usize,
    },
    Files {
        report: u64,
    },
    Zip {
        report: u64,
    },
    Pack(link::Shared),
    Unpack {
        packed: String,
    },
}

impl Request {
    /// The text in the editor, or in the box for dice.
    fn typed(&self) -> Option<&str> {
        match self {
            Self::Check { source } | Self::Choices { source } => Some(&source.text),
            Self::Form { text, .. } | Self::Edit { text, .. } => Some(text),
            Self::Dice { question } => Some(question),
            Self::Study(study) => Some(&study.scenarios.first()?.text),
            _ => None,
        }
    }
}

impl Workbench {
    /// `bytes` are those of a file to decode.
    pub fn answer(&mut self, kind: &str, json: &str, bytes: &[u8], host: &dyn Host) -> Outcome {
        let mut attached = Vec::new();
        let request = serde_json::from_str(&format!("{{{}: {json}}}", json!(kind)));
        let outcome: Result<Value, Vec<Problem>> = match request {
            Ok(request) => self
                .reply(&request, bytes, host, &mut attached)
                .map_err(|mistakes| problems(&mistakes, request.typed())),
            Err(error) => Err(problems(
                &[Mistake::new(format!("friction cannot do this: {error}"))],
                None,
            )),
        };
        let json = match outcome {
            Ok(reply) => json!({ "reply": reply }),
            Err(problems) => json!({ "mistakes": problems }),
        };
        Outcome {
            json: json.to_string(),
            bytes: attached,
        }
    }

    fn reply(
        &mut self,
        request: &Request,
        bytes: &[u8],
        host: &dyn Host,
        attached: &mut Vec<Vec<u8>>,
    ) -> Result<Value, Mistakes> {
        let one = |mistake| vec![mistake];
        let mut attach = |bytes| {
            attached.push(bytes);
            attached.len() - 1
        };
        let studies = &mut self.studies;
        Ok(match request {
            Request::Gallery {} => json!(gallery::gallery()?),
            Request::Snippets {} => json!(SNIPPETS),
            Request::Decode { name } => {
                // The text is mended, so no later check can find these.
                let decoded = decode(name, bytes).map_err(one)?;
                let warning = decoded.doubts.first().map(|doubt| Problem {
                    message: doubt.message.clone(),
                    advice: Some(doubt.advice.into()),
                    span: None,
                    line: Some(doubt.line + 1),
                });
                json!({ "text": decoded.text, "warning": warning })
            }
            Request::Check { source } => {
                let listed = |found: Mistakes| problems(&found, request.typed());
                match source.to_command().check() {
                    Ok(warnings) => json!({ "mistakes": [], "warnings": listed(warnings) }),
                    Err(mistakes) => json!({ "mistakes": listed(mistakes), "warnings": [] }),
                }
            }
            Request::Outline { text } => json!(outline(text)),
            Request::Form { text, layer } => {
                let file = read(text)?;
                let view = View::new(&file, layer).unwrap_or_else(|| View::of(&file, 0, None));
                json!(forms::form(&view))
            }
            Request::Choices { source } => json!(choices::choices(source)?),
            Request::Edit { text, layer, edit } => {
                let edit::Edited { text, view, note } = edit::edit(text, layer, edit)?;
                json!({ "text": text, "form": forms::form(&view), "note": note })
            }
            Request::Dice { question } => json!(dice::scenario_for(question)?),
            Request::Study(study) => studies.run(study, host)?,
            Request::ChartSvg(chart) => json!({ "svg": studies.svg(chart, host).map_err(one)? }),
            Request::ChartPng(chart) => {
                json!({ "bytes": attach(studies.png(chart, host).map_err(one)?) })
            }
            Request::ChartFigures { report, chart } => {
                studies.figures(*report, *chart).map_err(one)?
            }
            Request::Files { report } => {
                let files = studies.files(*report, host).map_err(one)?.into_iter();
                files
                    .map(|(path, bytes)| json!({ "path": path, "bytes": attach(bytes) }))
                    .collect()
            }
            Request::Zip { report } => {
                let (name, bytes) = studies.zip(*report, host).map_err(one)?;
                json!({ "name": name, "bytes": attach(bytes) })
            }
            Request::Pack(shared) => json!({ "packed": link::pack(shared).map_err(one)? }),
            Request::Unpack { packed } => json!(link::unpack(packed).map_err(one)?),
        })
    }
}

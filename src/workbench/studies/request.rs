//! A study or a chart as the page asks for it. `web/src/protocol/studies.ts` describes each field.

use crate::command::{Command, Flags, Like, Request};
use crate::report::csv::Dialect;
use crate::report::{Look, Theme};
use crate::study::{Engine, Options};
use crate::workbench::source::Source;
use serde::Deserialize;

#[derive(Deserialize)]
pub struct StudyRequest {
    command: CommandName,
    pub scenarios: Vec<Source>,
    options: Asked,
}

#[derive(Deserialize)]
pub struct ChartRequest {
    pub report: u64,
    pub chart: usize,
    pub size: (u32, u32),
    pub theme: ThemeName,
    pub title: Option<String>,
    pub subtitle: Option<String>,
}

#[derive(Deserialize)]
#[serde(rename_all = "kebab-case")]
enum CommandName {
    Run,
    Compare,
    Sweep,
    Tune,
    Luck,
    Odds,
    Roll,
}

#[derive(Default, Deserialize)]
#[serde(rename_all = "kebab-case")]
enum EngineName {
    #[default]
    Both,
    Simulate,
    Exact,
}

#[derive(Default, Deserialize)]
#[serde(rename_all = "kebab-case")]
enum DialectName {
    #[default]
    Plain,
    Excel,
    ExcelSemicolon,
}

#[derive(Clone, Copy, Default, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum ThemeName {
    #[default]
    Light,
    Dark,
}

impl From<ThemeName> for Theme {
    fn from(name: ThemeName) -> Self {
        match name {
            ThemeName::Light => Self::Light,
            ThemeName::Dark => Self::Dark,
        }
    }
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Asked {
    set: Vec<String>,
    measure: Vec<String>,
    variant: Vec<String>,
    side: Vec<String>,
    show: Vec<String>,
    against: Option<String>,
    games: Option<u64>,
    may_play_fewer: bool,
    seed: Option<u64>,
    engine: EngineName,
    no_sweeps: bool,
    vary: Vec<String>,
    want: Vec<String>,
    like: Option<Source>,
    save: Option<String>,
    seen: Vec<String>,
    questions: Vec<String>,
    csv: DialectName,
    size: Option<(u32, u32)>,
    theme: ThemeName,
    svg: bool,
}

impl StudyRequest {
    pub fn to_command(&self) -> Request {
        let asked = &self.options;
        let command = match self.command {
            CommandName::Run => Command::Run,
            CommandName::Compare => Command::Compare,
            CommandName::Sweep => Command::Sweep {
                vary: asked.vary.clone(),
            },
            CommandName::Tune => Command::Tune {
                vary: asked.vary.clone(),
                want: asked.want.clone(),
                like: asked.like.as_ref().map(|like| Like {
                    scenario: like.to_command(),
                    after: asked.want.len(),
                }),
                save: asked.save.clone(),
            },
            CommandName::Luck => Command::Luck {
                seen: asked.seen.clone(),
            },
            CommandName::Odds => Command::Odds {
                questions: asked.questions.clone(),
            },
            CommandName::Roll => Command::Roll,
        };
        Request {
            command,
            scenarios: self.scenarios.iter().map(Source::to_command).collect(),
            flags: asked.flags(&self.command),
        }
    }
}

impl Asked {
    fn flags(&self, command: &CommandName) -> Flags {
        Flags {
            set: self.set.clone(),
            measure: self.measure.clone(),
            options: Options {
                variants: self.variant.clone(),
                sides: self.side.clone(),
                show: self.show.clone(),
                against: self.against.clone(),
                engine: match self.engine {
                    EngineName::Both => Engine::Both,
                    EngineName::Simulate => Engine::Simulate,
                    EngineName::Exact => Engine::Exact,
                },
                games: self.games,
                may_play_fewer: self.may_play_fewer,
                seed: self.seed.unwrap_or(Options::default().seed),
                sweeps: !self.no_sweeps,
                play_aids: matches!(command, CommandName::Run),
                has_flags: false,
            },
            csv: match self.csv {
                DialectName::Plain => Dialect::Plain,
                DialectName::Excel => Dialect::Excel,
                DialectName::ExcelSemicolon => Dialect::ExcelSemicolon,
            },
            look: Look {
                size: self.size.unwrap_or(Look::USUAL_SIZE),
                theme: self.theme.into(),
                svg: self.svg,
                ..Look::default()
            },
        }
    }
}

//! Plays one game and keeps what happened, so that a rule can be checked by eye.

use super::Failure;
use super::options::Options;
use super::settle::{self, Settler, Unsettled};
use super::show::Catalogue;
use super::subject::{CaseId, Subject, gather, gives_orders, mistakes_of};
use crate::progress::Progress;
use crate::rules::code::Per;
use crate::rules::{Event, Measure, MeasureKind, Program, Role};
use crate::scenario::Mistake;
use crate::simulate::{PlayedTurn, play_one_game};

/// One game of one side.
#[derive(Debug, Clone)]
pub struct Game {
    pub variant: String,
    pub side: Option<String>,
    /// Whether the other sides of its variant play in this very game, and have the same events.
    pub is_battle: bool,
    pub gives_orders: bool,
    pub zones: Vec<String>,
    pub turns: Vec<RolledTurn>,
    /// The shown game measures, each with its value.
    pub ending: Vec<(String, String)>,
    /// What the figures of this side's options are of, and whether it wants them high. For a side
    /// that plays to win the measure is `wins`, and a draw counts half.
    pub goal: Option<(Measure, bool)>,
    /// The error that ended the game early.
    pub fault: Option<Mistake>,
}

#[derive(Debug, Clone)]
pub struct RolledTurn {
    pub events: Vec<Event>,
    /// Whether the turn is not this side's.
    pub is_skipped: bool,
    /// Each zone's orders, how many of them it could use, and whether it stalls. Empty in a turn that
    /// failed.
    pub orders: Vec<(i64, i64, bool)>,
    /// The shown turn measures, each with its value.
    pub measures: Vec<(String, String)>,
}

/// One game for each chosen case. The baseline is played unless another variant is named.
pub fn roll(
    subject: &Subject,
    options: &Options,
    progress: &Progress,
) -> Result<Vec<Game>, Failure> {
    let mut chosen = options.clone();
    if chosen.variants.is_empty() {
        chosen.variants.push(subject.variant_names()[0].into());
    }
    let ids = subject.choose(&chosen)?;
    let narrate = |&id| {
        subject
            .rulebook
            .narrate(&*subject.case(id, &[])?)
            .map_err(mistakes_of)
    };
    let programs = gather(ids.iter().map(narrate))?;
    let catalogue = Catalogue::of(&programs);
    let is_told = |measure: &&Measure| {
        matches!(measure.role, Role::Own | Role::Length | Role::Wins)
            && measure.kind != MeasureKind::Share
    };
    let shown = if options.show.is_empty() {
        catalogue
            .measures
            .iter()
            .filter(|m| m.per == Per::Game)
            .filter(is_told)
            .collect()
    } else {
        catalogue.select(&options.show)?
    };
    if let Some(share) = shown
        .measures
        .iter()
        .find(|measure| measure.kind == MeasureKind::Share)
    {
        let mistake = Mistake::new(format!(
            "`{}` is {}, which has no value in one game",
            share.name,
            share.what_share()
        ));
        return Err(mistake
            .advise("`friction run` works it out over many games")
            .into());
    }
    let games: Vec<_> = ids.iter().zip(&programs).collect();
    settle::each(&games, |&(&id, open), budget| {
        let settler = Settler {
            subject,
            case: &*subject.case(id, &[])?,
            budget,
            progress,
        };
        play(settler, id, open, &shown, options.seed)
    })
}

fn goal_of(open: &Program, place: usize) -> Option<(Measure, bool)> {
    let player = open.play.as_ref()?.players[place].as_ref()?;
    let mut own = (open.measures_of_side(place)).map(|index| &open.measures[index]);
    let goal = (player.goal.as_ref()).or_else(|| own.find(|measure| measure.role == Role::Wins))?;
    Some((goal.clone(), player.wants_highest))
}

/// `open` is the narrated program, whose choices are still to be settled.
fn play(
    settler: Settler,
    id: CaseId,
    open: &Program,
    shown: &Catalogue,
    seed: u64,
) -> Result<Game, Unsettled> {
    let (subject, case) = (settler.subject, settler.case);
    let (program, mut narrator) = settler.narrated(open)?;
    let (program, place) = (&program, case.place());
    let poll = |_| settler.progress.check();
    let (played, fault) = play_one_game(&program.code, seed, subject.stream(id, &[]), &poll)
        .map_err(Failure::from)?;
    let own = |turn: &PlayedTurn| -> Vec<(&Measure, i64)> {
        let value = |index: usize| Some((&program.measures[index], *turn.readings.get(index)?));
        program.measures_of_side(place).filter_map(value).collect()
    };
    let by_zone = |turn: &PlayedTurn, role: Role| -> Vec<i64> {
        own(turn)
            .into_iter()
            .filter(|(m, _)| m.role == role && m.zone.is_some())
            .map(|(_, value)| value)
            .collect()
    };
    let told = |turn: &PlayedTurn, per: Per| -> Vec<(String, String)> {
        let readings = own(turn)
            .into_iter()
            .filter(|(m, _)| m.per == per && shown.has(&m.name));
        readings
            .map(|(measure, value)| (measure.name.clone(), in_words(program, measure, value)))
            .collect()
    };
    let mut events = |turn: &PlayedTurn| {
        let figures = |notes: &[(usize, i64)]| {
            narrator
                .as_mut()
                .map_or(Vec::new(), |narrator| narrator.figures(notes))
        };
        let events = program.events(&turn.notes, figures);
        if let Some(narrator) = &mut narrator {
            narrator.end_turn(&turn.notes);
        }
        events
    };
    let rolled = |turn: &PlayedTurn| RolledTurn {
        is_skipped: !turn.readings.is_empty() && turn.counts.get(place) == Some(&false),
        events: events(turn),
        orders: by_zone(turn, Role::Orders)
            .into_iter()
            .zip(by_zone(turn, Role::Used))
            .zip(by_zone(turn, Role::Stall))
            .map(|((orders, used), stall)| (orders, used, stall != 0))
            .collect(),
        measures: told(turn, Per::Turn),
    };
    Ok(Game {
        gives_orders: gives_orders(program),
        is_battle: subject.file.is_battle(),
        variant: subject.variant_of(id).into(),
        side: subject.side_of(id).map(Into::into),
        zones: case
            .zones
            .iter()
            .map(|zone| zone.name.to_string())
            .collect(),
        turns: played.iter().map(rolled).collect(),
        ending: played
            .last()
            .filter(|_| fault.is_none())
            .map(|last| told(last, Per::Game))
            .unwrap_or_default(),
        goal: goal_of(open, place),
        fault: fault.map(|fault| program.explain(fault)),
    })
}

fn in_words(program: &Program, measure: &Measure, value: i64) -> String {
    match measure.kind {
        MeasureKind::Chance => if value == 0 { "no" } else { "yes" }.into(),
        MeasureKind::FirstTurn if value > program.code.turns.into() => "not in this game".into(),
        MeasureKind::Word => program.words[value as usize].clone(),
        _ => value.to_string(),
    }
}

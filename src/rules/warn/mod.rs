//! Finds the slips that leave a rule able to run, and so give a believable wrong figure.
//!
//! A file that ran must go on running, so these are warnings. Each finder hears of every case, and
//! warns only of what holds in all the cases that have the text in question.

mod conditions;
mod endings;
mod lasting;
mod numbers;
mod rolls;
mod signs;
mod spelling;
mod tables;
mod trace;
mod unused;
mod verdicts;

use rustc_hash::FxHashSet;

use super::check::Checked;
use super::limits::MOST_MISTAKES;
use super::vocabulary::Key;
use crate::scenario::{Mistake, Mistakes, Origin, ScenarioFile, Span, Vary, key_of, write};
use trace::{Settings, trace};

/// Values worked out, over all cases. A file that needs more gets no warnings that rest on a trace.
const MOST_EFFORT: usize = 5_000_000;

struct Slip {
    span: Span,
    message: String,
    advice: String,
    /// What `meant` must list, to say that it is no slip.
    subject: String,
    /// Variables and words. A slip in one of them would explain this one.
    rests_on: Vec<String>,
}

/// The finders that need to know what each value can be.
#[derive(Default)]
struct Traced {
    lasting: lasting::Lasting,
    tables: tables::Tables,
    conditions: conditions::Conditions,
}

pub struct Finders {
    varied: FxHashSet<Key>,
    effort_left: usize,
    spelling: spelling::Spelling,
    unused: unused::Unused,
    traced: Traced,
    /// Those that one case is enough to show.
    plain: Vec<Slip>,
}

impl Finders {
    /// The paths of `vary` will take other values too.
    pub fn new(file: &ScenarioFile, vary: &[Vary]) -> Self {
        Self {
            varied: file.varied_keys(vary),
            effort_left: MOST_EFFORT,
            spelling: Default::default(),
            unused: Default::default(),
            traced: Traced::default(),
            plain: Vec::new(),
        }
    }

    /// Once every case has been entered.
    pub fn warnings(self, file: &ScenarioFile) -> Mistakes {
        let excused: FxHashSet<String> = file.excused().into_iter().map(bare).collect();
        let (mut subjects, mut spans) = (FxHashSet::default(), FxHashSet::default());
        let mut slips = Vec::new();
        // One cause may show in several ways. The first kind that finds it has its say.
        for mut kind in self.slips(file) {
            kind.sort_by_key(|slip| (!file.holds(&slip.span), slip.span.range.start));
            kind.retain(|slip| {
                let subject = bare(&slip.subject);
                let is_explained = slip
                    .rests_on
                    .iter()
                    .any(|name| subjects.contains(&bare(name)));
                let is_new = spans.insert(slip.span.clone()) & subjects.insert(subject.clone());
                is_new && !is_explained && !excused.contains(&subject)
            });
            slips.extend(kind);
        }
        slips.sort_by_key(|slip| (!file.holds(&slip.span), slip.span.range.start));
        slips.truncate(MOST_MISTAKES);
        let slips = slips.into_iter().map(|slip| slip.warning(file));
        file.doubts().iter().cloned().chain(slips).collect()
    }

    /// Games come in the file's order, and have no mistakes.
    pub fn enter(&mut self, checked: &Checked, is_plain: bool) {
        self.plain.extend(endings::early(&checked.rules));
        self.plain.extend(rolls::rolled_twice(&checked.rules));
        self.plain.extend(signs::swapped(&checked.rules));
        self.spelling.enter(checked);
        self.unused.enter(checked, is_plain);
        let traces = [Settings::AsStated, Settings::Any]
            .map(|settings| trace(checked, settings, &self.varied, &mut self.effort_left));
        let [Some(stated), Some(any)] = &traces else {
            // The cases that are left might have cleared anything.
            self.traced = Traced::default();
            return;
        };
        self.traced.lasting.enter(checked, stated, any);
        self.traced
            .tables
            .enter(&checked.rules, is_plain, stated, any);
        self.traced.conditions.enter(checked, stated, any);
    }

    /// By kind, with causes before their effects.
    fn slips(self, file: &ScenarioFile) -> Vec<Vec<Slip>> {
        let mut kinds = vec![
            self.spelling.slips(file),
            self.traced.lasting.slips().collect(),
            self.plain,
        ];
        // A `--set` that was worked into a saved file may have left anything unused.
        if file.origin() < Origin::NamesLost {
            kinds.push(self.traced.tables.slips().collect());
            kinds.push(self.traced.conditions.slips().collect());
            kinds.push(self.unused.slips().collect());
        }
        kinds
    }
}

impl Slip {
    fn new(
        span: &Span,
        subject: impl ToString,
        message: String,
        advice: impl Into<String>,
    ) -> Self {
        Self {
            span: span.clone(),
            message,
            advice: advice.into(),
            subject: subject.to_string(),
            rests_on: Vec::new(),
        }
    }

    fn warning(self, file: &ScenarioFile) -> Mistake {
        if self.span.is_of_dice_question() {
            return Mistake::at(&self.span, self.message).advise(self.advice);
        }
        let (advice, subject) = (self.advice, write::quoted(&self.subject));
        let joint = if advice.ends_with('?') { " If" } else { ". If" };
        let way_out = if file.has_meant() {
            format!("add `{subject}` to `meant`")
        } else {
            format!("put `meant = [{subject}]` at the top of the file")
        };
        Mistake::at(&self.span, self.message)
            .advise(format!("{advice}{joint} it is as you mean it, {way_out}"))
    }
}

/// Without letter case, spaces or quotes, which are easy to copy wrongly.
fn bare(text: &str) -> String {
    let counts = |letter: &char| !letter.is_whitespace() && !"\"'\\".contains(*letter);
    key_of(text).chars().filter(counts).collect()
}

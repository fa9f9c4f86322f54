//! A report for a stranger: first what was asked and the answer, then the charts and tables.
//!
//! `report.html` and `report.md` are both written from one [`Page`]. All its text is plain, and
//! each writer escapes it in its own way.

pub mod aids;
mod html;
mod markdown;
mod pasting;

use super::charts::{self, Candidate};
use super::slug::Slugs;
use super::tables::{self, SweepTables};
use super::wording::{Paragraph, Term, Voice, Writer, capitalised, clearly, remarks};
use super::{Charts, Studied, Study};
use crate::conclusions::{Change, Conclusion, Verdict};
use crate::records::Caveat;
use aids::Aids;
pub use tables::Table;

/// How many findings the answer has.
const MOST_IN_ANSWER: usize = 3;
const MOST_PICKS: usize = 6;
const MOST_SETTINGS: usize = 20;
const MOST_SWEEPS: usize = 20;
/// How many variants are explained beside one chart. The rest are listed at the end.
const MOST_GLOSSES: usize = 16;

const WARNINGS: &str = "This rule may not say what was meant";

const CREDIT: &str = concat!(
    "Made with friction ",
    env!("CARGO_PKG_VERSION"),
    ", which works out the odds of wargame rules."
);

/// In the order of reading.
pub struct Page<'a> {
    pub studied: &'a Studied,
    pub heading: String,
    /// What may be a slip in the rule, with code between back quotes.
    pub warnings: Vec<String>,
    /// What each scenario says of itself, in paragraphs.
    pub about: Vec<String>,
    pub question: Finding,
    pub wishes: Vec<String>,
    /// How the choices are made, if there are any.
    pub manner: Option<String>,
    pub answer: Vec<Finding>,
    /// The first goes with the answer.
    pub charts: Vec<Illustration>,
    pub shortlists: Vec<Picks>,
    pub more: Vec<Finding>,
    pub caveats: Vec<String>,
    pub aids: Aids,
    pub tables: Vec<Table>,
    /// Explains what only the tables use.
    pub table_glosses: Vec<Gloss>,
    pub more_tables: Vec<Table>,
}

/// A term, and what it means.
pub type Gloss = (String, String);

pub struct Finding {
    pub paragraph: Paragraph,
    /// The terms that first appear in it.
    pub glosses: Vec<Gloss>,
}

pub struct Illustration {
    /// What its files are called, less their extensions.
    pub name: String,
    pub candidate: Candidate,
    pub glosses: Vec<Gloss>,
}

/// The variants worth playing on one side.
pub struct Picks {
    pub heading: String,
    pub picks: Vec<Pick>,
    pub note: String,
}

pub struct Pick {
    pub name: String,
    pub about: Option<String>,
    pub gains: Vec<String>,
    pub costs: Vec<String>,
}

/// A chart that has been drawn. It has a PNG file, an SVG file or both.
pub struct Picture {
    pub png: Option<Vec<u8>>,
    pub svg: Option<String>,
    /// As SVG for a phone, with its size in pixels. Only a page needs this and the next.
    pub narrow: Option<(String, (u32, u32))>,
    /// A dark chart again, as SVG for printing.
    pub on_white: Option<String>,
}

impl Picture {
    fn extension(&self) -> &'static str {
        if self.png.is_some() { "png" } else { "svg" }
    }
}

/// Explains each term once.
struct Glossary<'a> {
    writer: &'a Writer<'a>,
    known: Vec<Term>,
}

impl Glossary<'_> {
    fn explain(&mut self, terms: Vec<Term>) -> Vec<Gloss> {
        let (mut glosses, mut waiting) = (Vec::new(), std::collections::VecDeque::from(terms));
        while let Some(term) = waiting.pop_front().filter(|_| glosses.len() < MOST_GLOSSES) {
            if !self.known.contains(&term) {
                glosses.extend(self.writer.explain(&term));
                self.known.push(term);
                // One explanation may use another term.
                waiting.extend(self.writer.take_terms());
            }
        }
        glosses
    }

    /// It has just been worded, so the writer holds its terms.
    fn finding(&mut self, paragraph: Paragraph) -> Finding {
        Finding {
            paragraph,
            glosses: self.explain(self.writer.take_terms()),
        }
    }

    fn findings(&mut self, conclusion: &Conclusion) -> Vec<Finding> {
        let (writer, mut findings) = (self.writer, Vec::new());
        writer.each_paragraph(conclusion, &mut |one| findings.push(self.finding(one)));
        findings
    }
}

impl<'a> Page<'a> {
    /// `warnings` hears of each chart that was asked for and is left out.
    pub fn of(studied: &'a Studied, warnings: &mut Vec<String>) -> Self {
        let Studied {
            study,
            findings,
            conclusions,
            look,
            ..
        } = studied;
        let writer = &Writer::new(findings, Voice::Page);
        let mut glossary = Glossary {
            writer,
            known: Vec::new(),
        };
        let heading = writer.heading();
        let wishes = match study {
            Study::Tune(tuned) => tuned
                .tuning
                .goals
                .iter()
                .map(|goal| writer.wish(goal))
                .collect(),
            _ => Vec::new(),
        };
        let question = glossary.finding(Paragraph::of_sentences(vec![writer.question(study)]));

        let (mut answer, mut later) = (Vec::new(), conclusions.iter());
        while let Some(conclusion) = (answer.len() < MOST_IN_ANSWER)
            .then(|| later.next())
            .flatten()
        {
            answer.extend(glossary.findings(conclusion));
        }
        let mut candidates = match look.charts {
            Charts::None => Vec::new(),
            wanted => charts::choose(
                study,
                findings,
                conclusions,
                wanted == Charts::Own,
                warnings,
            ),
        }
        .into_iter();
        let mut slugs = Slugs::default();
        let mut illustration = |candidate: Candidate, glossary: &mut Glossary| Illustration {
            name: slugs.unique(&candidate.chart.name),
            glosses: glossary.explain(candidate.terms.clone()),
            candidate,
        };
        // The list of picks describes its own variants, so the first chart need not.
        let shortlists = shortlists(writer, studied);
        let (described, others): (Vec<Term>, Vec<Term>) = writer
            .take_terms()
            .into_iter()
            .partition(|term| matches!(term, Term::Variant { variant: 1.., .. }));
        glossary.known.extend(described);
        let mut charts = Vec::from_iter(
            candidates
                .next()
                .map(|first| illustration(first, &mut glossary)),
        );
        let late_glosses = glossary.explain(others);
        let mut more = Vec::new();
        for conclusion in later {
            more.extend(glossary.findings(conclusion));
        }
        charts.extend(candidates.map(|candidate| illustration(candidate, &mut glossary)));

        // A chart that the reader never knew of is not missed.
        let caveats = findings
            .caveats
            .iter()
            .filter(|caveat| !matches!(caveat, Caveat::ChartLeftOut(_)));
        let is_said = |caveat: &String| {
            answer
                .iter()
                .any(|told| told.paragraph.remarks.contains(caveat))
        };
        let caveats = caveats
            .map(|caveat| writer.caveat(caveat))
            .filter(|caveat| !is_said(caveat))
            .collect();
        let (aids, manner) = (Aids::of(writer, study), writer.manner_of_play());
        let (tables, more_tables) = tables(writer, study, manner.as_ref());
        let mut table_glosses = glossary.explain(writer.take_terms());
        table_glosses.retain(|(term, _)| {
            tables
                .iter()
                .chain(&more_tables)
                .any(|table| table.mentions(term))
        });
        match charts.first_mut() {
            Some(first) => first.glosses.extend(late_glosses),
            None => table_glosses.extend(late_glosses),
        }
        Self {
            studied,
            heading,
            warnings: studied
                .warnings
                .iter()
                .map(|warning| writer.warning(warning))
                .collect(),
            about: about(writer),
            question,
            wishes,
            manner,
            answer,
            charts,
            shortlists,
            more,
            caveats,
            aids,
            tables,
            table_glosses,
            more_tables,
        }
    }
}

fn about(writer: &Writer) -> Vec<String> {
    let scenarios = &writer.findings.scenarios;
    let mut paragraphs = Vec::new();
    for (index, scenario) in scenarios.iter().enumerate() {
        let lines: Vec<&str> = scenario
            .about
            .iter()
            .flat_map(|about| about.lines())
            .collect();
        let own = lines
            .split(|line| line.trim().is_empty())
            .filter(|lines| !lines.is_empty());
        let mut own: Vec<String> = own.map(|lines| lines.join(" ")).collect();
        if let Some(first) = own.first_mut().filter(|_| scenarios.len() > 1) {
            *first = format!("{}: {first}", writer.scenario(index));
        }
        paragraphs.extend(own);
    }
    paragraphs
}

fn shortlists(writer: &Writer, studied: &Studied) -> Vec<Picks> {
    let mut lists = Vec::new();
    for claim in studied
        .conclusions
        .iter()
        .flat_map(|conclusion| &conclusion.claims)
    {
        let Verdict::Shortlist(list) = &claim.verdict else {
            continue;
        };
        let pick = |pick: &crate::conclusions::Pick| {
            let worded = |changes: &[Change]| {
                changes
                    .iter()
                    .map(|change| writer.gain_or_cost(change))
                    .collect()
            };
            let file = &writer.findings.scenarios[pick.case.scenario];
            Pick {
                name: capitalised(&writer.variant(&pick.case)),
                about: file.variants[pick.case.variant].about.clone(),
                gains: worded(&pick.gains),
                costs: worded(&pick.costs),
            }
        };
        let clearly = clearly(list.basis);
        let mut note = vec![format!(
            "Each {clearly}gains something over {}, and no other {} {clearly}beats it without \
             losing on some count.",
            writer.mention(&list.reference),
            writer.rival_noun(),
        )];
        if list.picks.len() > MOST_PICKS {
            note.push(format!(
                "These are the {MOST_PICKS} of {} that cost least.",
                list.picks.len()
            ));
        }
        note.extend(remarks(list.basis));
        lists.extend((!list.picks.is_empty()).then(|| Picks {
            heading: format!(
                "Worth playing{}, and what each costs",
                writer.for_side(&claim.side)
            ),
            picks: list.picks.iter().take(MOST_PICKS).map(pick).collect(),
            note: note.join(" "),
        }));
    }
    lists
}

/// The main tables, and then the rest. Each may be copied elsewhere, so each has the `manner`.
fn tables(writer: &Writer, study: &Study, manner: Option<&String>) -> (Vec<Table>, Vec<Table>) {
    const MOST_GRIDS: usize = 4;
    let of_sweep = |sweep| {
        SweepTables {
            writer,
            sweep,
            most_rows: tables::MOST_ROWS,
        }
        .for_page()
    };
    let (mut main, mut rest) = match study {
        Study::Tune(tuned) => (
            vec![tables::ranked_settings(
                writer,
                &tuned.tuning,
                MOST_SETTINGS,
            )],
            Vec::new(),
        ),
        Study::Sweep => {
            let mut main = of_sweep(&writer.findings.sweeps[0]);
            let rest = main.split_off(main.len().min(MOST_GRIDS));
            (main, rest)
        }
        Study::Luck => (tables::luck(writer), Vec::new()),
        Study::Run | Study::Compare(_) => {
            let (mut main, rest) = tables::for_page(writer);
            main.extend(tables::published(writer));
            let sweeps = writer
                .findings
                .sweeps
                .iter()
                .take(MOST_SWEEPS)
                .flat_map(of_sweep);
            (main, sweeps.chain(rest).collect())
        }
    };
    for table in main
        .iter_mut()
        .chain(&mut rest)
        .filter(|table| !table.names_its_play)
    {
        table.notes.extend(manner.cloned());
    }
    (main, rest)
}

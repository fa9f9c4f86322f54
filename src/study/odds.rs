//! Works out dice questions that are asked with no file, each as a scenario of one turn.

use super::engines::{Effort, Engines};
use super::options::{Engine, Options};
use super::subject::{CaseId, Subject, branch, gather, mistakes_of};
use super::{Failure, parallel};
use crate::exact::Denominator;
use crate::progress::Progress;
use crate::records::{DiceOdds, Distribution, Figure};
use crate::rules::code::{Binary, Bounds, Op, Reading};
use crate::rules::{MeasureKind, Program, Role, check_dice_question};
use crate::scenario::{DiceQuestion, Mistake, Mistakes, RuleText, ScenarioFile, key_of};
use std::sync::Arc;

const EFFORT: Effort = Effort {
    turns: Effort::CELL.turns,
    ..Effort::CASE
};

/// A question in which nothing has been found wrong so far.
pub struct Posed {
    pub question: DiceQuestion,
    pub warnings: Mistakes,
    /// The step that stands for it.
    step: RuleText,
    /// With no measure but the question.
    program: Program,
}

impl Posed {
    /// Each text holds one question, or several with `;` between them.
    pub fn all(typed: &[String]) -> Result<Vec<Self>, Mistakes> {
        let questions = DiceQuestion::all(typed).map_err(|mistake| vec![mistake])?;
        gather(questions.into_iter().map(Self::new))
    }

    fn new(question: DiceQuestion) -> Result<Self, Mistakes> {
        let mut warnings = check_dice_question(&question.0).map_err(|mistake| vec![mistake])?;
        let text = DiceQuestion::scenario(std::slice::from_ref(&question));
        let file = ScenarioFile::read("", text.as_bytes())?;
        let step = file.case(0, None, &[])?.steps[0].text.clone();
        let placed = |mistakes: Mistakes| in_question(mistakes, &question, &step);
        let subject = Subject::new(file, Vec::new()).map_err(placed)?;
        let only_case = CaseId {
            variant: 0,
            side: None,
        };
        let program = (subject.lower(only_case)).map_err(|refusal| placed(mistakes_of(refusal)))?;
        let mut slips = subject.warnings(&[]);
        slips
            .retain(|slip| (slip.span.iter()).any(|span| question.typed_at(span, &step).is_some()));
        warnings.extend(placed(slips));
        Ok(Self {
            program: program.only(|measure| measure.role == Role::Own, false),
            question,
            warnings,
            step,
        })
    }

    fn answer(&self, engines: Engines) -> Result<DiceOdds, Failure> {
        let (program, question) = (&self.program, self.question.text());
        // Its dice depend on the question alone, however that is spaced.
        let stream = branch(0, &key_of(&question.replace(' ', "")));
        let case = format!("`{question}`");
        let worked = engines.work(program, EFFORT, stream, &case)?;
        let (code, chances) = (&program.code, worked.chances(0));
        let rows = match chances.left_out {
            None => chances.rows,
            Some(_) => every_simulated_row(program, engines, worked.games(), stream, &case)?,
        };
        let value = code.readings[0].value;
        let Bounds { low, high } = code.bounds(value);
        let distribution = Distribution::new(rows, (low, high), worked.games().unwrap_or(1))
            .expect("every game gives a value");
        let is_simulated = distribution.is_simulated();
        let measure = &program.measures[0];
        Ok(DiceOdds {
            question,
            figure: match measure.kind {
                MeasureKind::Word => Figure::default(),
                _ => worked.figure(program, 0),
            },
            distribution: if is_simulated || code.has_open_loop() {
                distribution
            } else {
                distribution.complete()
            },
            measure: Arc::new(measure.clone()),
            words: program.words.clone(),
            is_too_big: is_simulated && worked.solved.is_some(),
            few_games: worked.few_games,
            mean_denominator: Denominator::of_mean(code, value),
            chance_denominator: Denominator::of_chances(code, value),
        })
    }

    /// An error in play, with no word of the turn and case that nobody asked about.
    fn explain(&self, failure: Failure) -> Failure {
        let Failure::Mistakes(mut mistakes) = failure else {
            return failure;
        };
        let when = self.program.when(1);
        for mistake in &mut mistakes {
            if let Some(message) = mistake.message.strip_suffix(&when) {
                mistake.message = message.into();
            }
        }
        in_question(mistakes, &self.question, &self.step).into()
    }
}

pub fn odds(
    questions: &[Posed],
    options: &Options,
    progress: &Progress,
) -> Result<Vec<DiceOdds>, Failure> {
    let engines = Engines {
        options,
        progress,
        programs: questions.len(),
    };
    for posed in questions {
        engines.expect(posed.program.length, EFFORT, 1);
    }
    parallel::each(questions, |posed| {
        let answer = posed.answer(engines);
        answer.map_err(|failure| posed.explain(failure))
    })
}

/// Each is moved to where it was typed. The rest of the scenario only reads the answer, so it can
/// fail only if that is no single value.
fn in_question(mistakes: Mistakes, question: &DiceQuestion, step: &RuleText) -> Mistakes {
    let moved = |mistake: Mistake| match &mistake.span {
        None => Mistake {
            span: Some(question.0.clone()),
            only_in: None,
            ..mistake
        },
        Some(span) => match question.typed_at(span, step) {
            Some(typed) => Mistake {
                span: Some(typed),
                only_in: None,
                ..mistake
            },
            None => Mistake::at(
                &question.0,
                "this gives no single number, word, or yes or no",
            )
            .advise("ask something of the dice, as in `highest(2, 3d6)` or `roll(3d6)[2]`"),
        },
    };
    mistakes.into_iter().map(moved).collect()
}

/// The simulator keeps only so many values of a reading, so this plays the same games again with a
/// reading for each stretch of them.
fn every_simulated_row(
    program: &Program,
    engines: Engines,
    games: Option<u64>,
    stream: u64,
    case: &str,
) -> Result<Vec<(i64, Figure)>, Failure> {
    const STRETCH: i64 = 9_000;
    let mut program = program.clone();
    let code = &mut program.code;
    let reading = code.readings.remove(0);
    let Bounds { low, high } = code.bounds(reading.value);
    let starts: Vec<i64> = (low..=high).step_by(STRETCH as usize).collect();
    for &start in &starts {
        // The values either side of a stretch stand for all that lie beyond it.
        let (under, over) = (start - 1, start + STRETCH);
        let [least, most] = [under, over].map(|end| code.constant(end));
        let raised = Op::Binary(Binary::Max, reading.value, least);
        let raised = code.append(raised, under, high);
        let value = code.append(Op::Binary(Binary::Min, raised, most), under, over);
        code.readings.push(Reading { value, ..reading });
    }
    program.read_as(MeasureKind::Number);
    let options = Options {
        engine: Engine::Simulate,
        games,
        may_play_fewer: false,
        ..engines.options.clone()
    };
    let engines = Engines {
        options: &options,
        ..engines
    };
    engines.expect(program.length, EFFORT, 1);
    let worked = engines.work(&program, EFFORT, stream, case)?;
    let of_stretch = |(index, &start): (usize, &i64)| {
        let rows = worked.chances(index).rows.into_iter();
        rows.filter(move |(value, _)| (start..start + STRETCH).contains(value))
    };
    Ok(starts.iter().enumerate().flat_map(of_stretch).collect())
}

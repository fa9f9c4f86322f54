//! Turns a quick question about dice, such as `count(5d6 >= 4) >= 3`, into a scenario.

use super::source::Source;
use crate::rules::parse_expression;
use crate::scenario::{Mistake, Mistakes, RuleText, Span, write};

const LONGEST_QUESTION: usize = 500;
const EXAMPLES: &str = "try 3d6, 2d6 >= 8, highest(2, 3d6) or count(5d6 >= 4) >= 3";

pub fn scenario_for(question: &str) -> Result<Source, Mistakes> {
    let question = question.split_whitespace().collect::<Vec<_>>().join(" ");
    if question.is_empty() || question.len() > LONGEST_QUESTION {
        return Err(vec![
            Mistake::new("ask one short question about dice").advise(EXAMPLES),
        ]);
    }
    // The user sees no file, so a mistake has no place in one.
    let unplaced = |mistakes: Mistakes| {
        let unplaced = mistakes.into_iter().take(1).map(|mistake| Mistake {
            advice: mistake.advice.or_else(|| Some(EXAMPLES.to_owned())),
            ..Mistake::new(mistake.message)
        });
        unplaced.collect::<Mistakes>()
    };
    let parsed = parse_expression(&RuleText::verbatim(&Span::whole("", question.clone())));
    if !parsed.mistakes.is_empty() {
        return Err(unplaced(parsed.mistakes));
    }
    let label = write::quoted(&question);
    let step = write::quoted(&format!("result = {question}"));
    let source = Source {
        name: "dice.toml".to_owned(),
        text: format!(
            "title = {label}\nturns = 1\n\n[steps]\nroll = {step}\n\n\
             [measures]\nresult = {{ value = \"result\", label = {label} }}\n"
        ),
        built_in: false,
    };
    source.compile().map_err(unplaced)?;
    Ok(source)
}

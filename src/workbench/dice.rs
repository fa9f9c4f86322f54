//! Turns quick questions about dice, such as `count(5d6 >= 4) >= 3`, into a rule that can be
//! edited. The command `odds` answers them.

use super::source::Source;
use crate::scenario::{DiceQuestion, Mistakes};
use crate::study::Posed;

pub fn scenario_for(typed: &str) -> Result<Source, Mistakes> {
    let posed = Posed::all(&[typed.into()])?.into_iter();
    let questions: Vec<DiceQuestion> = posed.map(|posed| posed.question).collect();
    Ok(Source {
        name: "dice.toml".to_owned(),
        text: DiceQuestion::scenario(&questions),
        built_in: false,
    })
}

//! Looks up the names in a wish.

use super::show::Catalogue;
use crate::conclusions::tuning::{Goal, Relative, Topic};
use crate::records::same_name;
use crate::rules::Measure;
use crate::scenario::{Mistake, Vary, did_you_mean, key_of};
use crate::wish::Wish;
use std::sync::Arc;

pub fn goal(
    wish: &Wish,
    catalogue: &Catalogue,
    vary: &[Vary],
    sides: &[String],
) -> Result<Goal, Mistake> {
    let topic = topic(wish, catalogue, vary).map_err(|mistake| Mistake {
        advice: advice_on_side(wish, catalogue, sides).or(mistake.advice),
        ..mistake
    })?;
    let relative = match (&wish.other, &topic) {
        (None, Topic::Path(_)) => wish.check_units(None).map(|()| None)?,
        (None, Topic::Measures(measures)) => {
            for measure in measures {
                wish.check_units(Some(measure))?;
            }
            None
        }
        (Some(other), Topic::Measures(measures)) => {
            Some(relative(wish, other, measures, catalogue)?)
        }
        (Some(other), Topic::Path(_)) => {
            let problem = format!("`{}` is varied, and `{other}` is not a number", wish.name);
            return Err(in_wish(
                wish,
                Mistake::new(problem).advise("compare it with a number"),
            ));
        }
    };
    Ok(Goal {
        text: wish.text.clone(),
        topic,
        relative,
        want: wish.want.clone(),
    })
}

/// For a wish that names a side beside its measure: `French.stall`, `stall.French`.
fn advice_on_side(wish: &Wish, catalogue: &Catalogue, sides: &[String]) -> Option<String> {
    sides.iter().find_map(|side| {
        let (name, key) = (&wish.name, key_of(side));
        let joins = ['.', ' '];
        let measure = (name
            .strip_prefix(&key)
            .and_then(|it| it.strip_prefix(joins)))
        .or_else(|| name.strip_suffix(&key)?.strip_suffix(joins))
        .filter(|measure| catalogue.find(measure).is_ok())?;
        let mended = wish.text.to_lowercase().replacen(name, measure, 1);
        Some(format!(
            "a wish names no side: write `--want \"{mended}\" --side \"{side}\"`"
        ))
    })
}

fn in_wish(wish: &Wish, mistake: Mistake) -> Mistake {
    Mistake {
        message: format!("in the wish `{}`, {}", wish.text, mistake.message),
        ..mistake
    }
}

fn with_means(measures: Vec<&Measure>) -> Result<Vec<Arc<Measure>>, Mistake> {
    measures
        .iter()
        .copied()
        .collect::<Catalogue>()
        .require_means()?;
    Ok(measures.into_iter().cloned().map(Arc::new).collect())
}

fn topic(wish: &Wish, catalogue: &Catalogue, vary: &[Vary]) -> Result<Topic, Mistake> {
    let path = vary
        .iter()
        .position(|vary| same_name(&vary.path, &wish.name));
    match (catalogue.find(&wish.name), path) {
        (Ok(measures), _) => Ok(Topic::Measures(with_means(measures)?)),
        (Err(_), Some(path)) => {
            if (0..vary[path].len()).all(|step| vary[path].change(step).number().is_some()) {
                return Ok(Topic::Path(path));
            }
            let mistake = Mistake::new(format!("the values of `{}` are not numbers", wish.name));
            Err(in_wish(wish, mistake.advise("wish for a measure instead")))
        }
        (Err(mistake), None) => {
            let paths = vary.iter().map(|vary| vary.path.as_str());
            let advice = did_you_mean(&wish.name, paths).or(mistake.advice);
            Err(in_wish(wish, Mistake { advice, ..mistake }))
        }
    }
}

/// A measure of the file's that is called `baseline` comes before the variant.
fn relative(
    wish: &Wish,
    other: &str,
    measures: &[Arc<Measure>],
    catalogue: &Catalogue,
) -> Result<Relative, Mistake> {
    const BASELINE: &str = "baseline";
    let found = match catalogue.find(other) {
        Ok(found) => with_means(found)?,
        Err(_) if other.trim_start_matches("the ") == BASELINE => return Ok(Relative::Baseline),
        Err(mistake) => {
            let advice = did_you_mean(other, [BASELINE]).or(mistake.advice);
            return Err(in_wish(wish, Mistake { advice, ..mistake }));
        }
    };
    let refuse = |problem: String, advice| Err(in_wish(wish, Mistake::new(problem).advise(advice)));
    let [only] = &found[..] else {
        let advice = format!("name one of them, such as `{}`", found[0].name);
        return refuse(format!("`{other}` stands for several measures"), advice);
    };
    if let Some(unlike) = measures
        .iter()
        .find(|m| m.is_percentage != only.is_percentage)
    {
        let problem = format!(
            "only one of `{}` and `{other}` is a percentage",
            unlike.name
        );
        return refuse(problem, "compare two chances, or two numbers".to_owned());
    }
    Ok(Relative::Measure(only.clone()))
}

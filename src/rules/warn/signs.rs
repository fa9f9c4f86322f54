//! Finds `=+` and `=-`, typed for `+=` and `-=`.

use super::Slip;
use crate::rules::check::{Rules, Statement};

pub fn swapped(rules: &Rules) -> Vec<Slip> {
    let slip = |statement: &Statement| {
        let Statement::Assign { target_span, .. } = statement else {
            return None;
        };
        let after = target_span.source.text.get(target_span.range.end..)?;
        let rest = after.trim_start();
        // `x=-1` is most likely as it looks.
        let sign = match rest.as_bytes() {
            [b'=', b'+', ..] => '+',
            [b'=', b'-', b' ', ..] => '-',
            _ => return None,
        };
        let end = target_span.range.end + after.len() - rest.len() + 2;
        let (span, target) = (
            target_span.at(target_span.range.start..end),
            target_span.excerpt(),
        );
        Some(Slip::new(
            &span,
            span.excerpt(),
            format!("`={sign}` gives `{target}` a new value, and forgets the old one"),
            format!("write `{target} {sign}=`"),
        ))
    };
    rules.statements().into_iter().filter_map(slip).collect()
}

//! Explains a path that misses because a name in it has a dot, and no quotes.

use super::path::Path;
use super::tree::Node;
use super::{Mistake, Name, ScenarioFile, Span, key_of};

impl ScenarioFile {
    /// `None` unless the path spells out one of the file's names that has a dot.
    pub(super) fn dot_splits_a_name(&self, path: &Path) -> Option<Mistake> {
        let layers = &self.stack.layers;
        let mut names: Vec<&Name> = layers.sides.iter().map(|(name, _)| name).collect();
        let mut nodes: Vec<&Node> = layers.all().collect();
        while let Some(node) = nodes.pop() {
            for (name, inner) in node.entries() {
                names.push(name);
                nodes.push(inner);
            }
        }
        let typed = between_dots(&path.shown);
        let (name, (before, after)) = names
            .into_iter()
            .filter(|name| name.key.contains('.'))
            .filter_map(|name| Some((name, typed.split_once(&between_dots(&name.key))?)))
            .max_by_key(|(name, _)| name.key.len())?;
        let mended = format!("{before}.{}.{after}", in_quotes(&name.shown));
        Some(split_name(
            &path.span,
            &name.shown,
            mended.trim_matches('.'),
        ))
    }
}

/// For a path that is refused before any file is known. A dot with a space after it, as in
/// `St. Cyr`, is most likely part of a name.
pub fn abbreviation_in(path: &Span) -> Option<Mistake> {
    let keys = Path::keys_in(path);
    let is_joined = |pair: &&[Name]| {
        path.at(pair[0].span.range.end..pair[1].span.range.start)
            .text()
            == ". "
    };
    let mut pairs = keys
        .windows(2)
        .skip_while(|pair| !is_joined(pair))
        .take_while(is_joined);
    let first = pairs.next()?;
    let (start, end) = (
        first[0].span.range.start,
        pairs.last().unwrap_or(first)[1].span.range.end,
    );
    let [before, name, after] =
        [path.range.start..start, start..end, end..path.range.end].map(|range| path.at(range));
    let mended = format!(
        "{}{}{}",
        before.text(),
        in_quotes(name.text()),
        after.text()
    );
    Some(split_name(path, name.text(), &mended))
}

fn split_name(path: &Span, name: &str, mended: &str) -> Mistake {
    Mistake::at(path, format!("the dot in `{name}` splits that name in two"))
        .advise(format!("put the name in quotes: `{mended}`"))
}

/// `.st.cyr.` for `St. Cyr`, so that only whole keys match.
fn between_dots(text: &str) -> String {
    let keys = Vec::from_iter(text.split('.').map(key_of));
    format!(".{}.", keys.join("."))
}

/// Single quotes, where they will do, since the flag as a whole goes in double ones.
fn in_quotes(name: &str) -> String {
    let quote = if name.contains('\'') { '"' } else { '\'' };
    format!("{quote}{name}{quote}")
}

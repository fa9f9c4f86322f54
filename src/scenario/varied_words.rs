//! The values that a file is swept over. A word among them is meant, though the rule has it once.

use super::origin::{flag_comment, flag_comments, recorded};
use super::{Change, Mistakes, Name, ScenarioFile, Vary};

const FLAG: &str = "--vary";

impl ScenarioFile {
    /// As [`Self::vary`], and lets its words vouch for those of the rule.
    pub fn add_vary(&mut self, flag_text: &str) -> Result<Vary, Mistakes> {
        let vary = self.vary(flag_text)?;
        self.varied.push((flag_text.to_owned(), vary.clone()));
        Ok(vary)
    }

    /// The listed values of each saved sweep, `range` and `--vary`, and of the `--vary` that this
    /// file was saved with.
    pub fn varied_values(&self) -> Vec<Change> {
        let recorded = recorded(self.contents.written.span.text(), FLAG);
        let read_now: Vec<Vary> = recorded
            .filter_map(|text| Vary::parse(&text).ok())
            .chain(self.ranges())
            .collect();
        let saved = self.sweeps().iter().flat_map(|sweep| &sweep.vary);
        let flags = self.varied.iter().map(|(_, vary)| vary);
        let all = saved.chain(flags).chain(&read_now);
        all.flat_map(Vary::listed).cloned().collect()
    }

    /// A line for each `--vary` whose words the saved file may need in order to run.
    pub(super) fn vary_comments(&self) -> String {
        let is_zone = |word: &Name| {
            let mut zones = self
                .stack
                .layers
                .all()
                .filter_map(|layer| layer.get("zones"));
            zones.any(|zones| zones.get(&word.key).is_some())
        };
        let may_vouch =
            |change: &Change| change.rule_text().is_some() || !change.words().iter().all(is_zone);
        let is_new = |line: &String| {
            flag_comments(self.contents.written.span.text()).all(|known| known != line.trim_end())
        };
        // A parameter's name alone stands for a `range`, which the file still has.
        self.varied
            .iter()
            .filter(|(text, vary)| text.contains('=') && vary.listed().iter().any(may_vouch))
            .map(|(text, _)| flag_comment(FLAG, text))
            .filter(is_new)
            .collect()
    }
}

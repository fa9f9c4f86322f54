//! A scenario as the page sends it.

use crate::command;
use serde::{Deserialize, Serialize};

#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Source {
    pub name: String,
    pub text: String,
    pub built_in: bool,
}

impl Source {
    pub fn to_command(&self) -> command::Source {
        command::Source {
            name: self.name.clone(),
            bytes: self.text.clone().into_bytes(),
            is_built_in: self.built_in,
        }
    }
}

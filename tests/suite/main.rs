//! friction as its users meet it: the program, the library and the docs.

mod architecture;
mod bad_flags;
mod bad_input;
mod best_play;
mod choice_reports;
mod commands;
mod common;
mod compatibility;
mod format_docs;
mod house_rules;
mod illustrated;
mod known_answers;
mod library;
mod odds;
mod published_odds;
mod reports;
mod rule_limits;
mod rule_text;
mod safe_output;
mod sentences;
mod true_reports;
mod tuning;
mod verdicts;
mod warnings;
mod watching;
mod whole_games;

//! The examples that lead each `--help`.

pub const TEMPLATE: &str =
    "{about}\n\n{before-help}{usage-heading} {usage}\n\n{all-args}{after-help}";

pub const FRICTION: &str = r#"Examples:
  friction run zonal-command         the odds of a built-in rule, with charts
  friction list                      the built-in rules
  friction new my-rule.toml          start a rule of your own
  friction roll my-rule.toml         watch one game of it
  friction compare my-rule.toml      rank its variants
  friction sweep zonal-command --vary base=1..6
  friction tune zonal-command --vary base=1..6 --want "stall.left <= 25%"
  friction luck zonal-command drought.left=6
  friction odds "count(5d6 >= 4) >= 3""#;

pub const MORE: &str = "For one command's flags and examples: friction COMMAND --help";

pub const RUN: &str = r#"Examples:
  friction run zonal-command
  friction run zonal-command --set base=4 --variant baseline --variant pull
  friction run zonal-command --measure "busy=used >= 4" --show busy"#;

pub const COMPARE: &str = r#"Examples:
  friction compare zonal-command --show on_target --show bad_patch
  friction compare zonal-command command-cards --against command-cards"#;

pub const SWEEP: &str = r#"Examples:
  friction sweep zonal-command --vary base=1..6 --variant baseline
  friction sweep zonal-command --vary base=2..5 --vary strength=0..3 --variant pull --show on_target"#;

pub const TUNE: &str = r#"Examples:
  friction tune zonal-command --vary base=1..6 --want "stall.* <= 25%" --want "lowest base"
  friction tune zonal-command --vary strength=1..3 --want "bad_patch < 60%" --want "highest on_target"
  friction tune zonal-command --vary base=2..5 --like command-cards

A wish is a limit:  "stall.left <= 20%"   "used >= 3"   "used in 2.5..3.5"
        or an aim:  "bad_patch near 50%"  "highest on_target"  "lowest wasted""#;

pub const LUCK: &str = r#"Examples:
  friction luck zonal-command drought.left=6
  friction luck zonal-command used=58 --set turns=20 --variant baseline
  friction luck zonal-command "points=1,2,5,3" --variant baseline --out my-game"#;

pub const ODDS: &str = r#"Examples:
  friction odds 3d6
  friction odds "count(5d6 >= 4) >= 3"
  friction odds 3d6 "highest(3, 4d6)" --out my-dice
  friction odds "'hit' if 2d6 >= 8 else 'miss'""#;

pub const ROLL: &str = r#"Examples:
  friction roll zonal-command --set turns=3
  friction roll zonal-command --variant reroll --seed 7"#;

pub const CHECK: &str = "Example:\n  friction check my-rule.toml";

pub const NEW: &str = r#"Examples:
  friction new my-rule.toml
  friction new my-cards.toml --from command-cards"#;

pub const COMPLETIONS: &str = r#"Examples:
  source <(friction completions bash)
  friction completions powershell | Out-String | Invoke-Expression"#;

//! The sweeps and charts that a file asks for.

use super::{Name, Vary};

/// A `[charts.NAME]`. An empty list leaves the choice to the report.
#[derive(Debug, Clone)]
pub struct ChartRequest {
    pub name: Name,
    pub kind: ChartKind,
    /// In a study's findings, `stall.*` has been spelt out and every name is a real one.
    pub show: Vec<Name>,
    pub variants: Vec<Name>,
    pub sides: Vec<Name>,
    pub sweep: Option<Name>,
    pub title: Option<String>,
    pub subtitle: Option<String>,
    pub about: Option<String>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum ChartKind {
    Distribution,
    Spread,
    Variants,
    TradeOff,
    Sweep,
    Results,
    ByTurn,
    Control,
}

/// A `[sweeps.NAME]`.
#[derive(Debug, Clone)]
pub struct SweepRequest {
    pub name: Name,
    pub vary: Vec<Vary>,
    pub show: Vec<Name>,
    /// Empty for all.
    pub variants: Vec<Name>,
    pub about: Option<String>,
}

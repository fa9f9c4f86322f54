//! Every public item that 0.2.0 added. Never edit it to suit the library. `../library.rs` tests
//! what the items do.

#![allow(clippy::type_complexity, reason = "signatures are spelt out")]

use friction::{Case, Csv, Error, Figure, Font, Host, Mistake, Options, Results, Scenario, Theme};
use std::fmt::Debug;
use std::ops::Range;
use std::panic::{RefUnwindSafe, UnwindSafe};
use std::sync::Arc;

type Outcome<T = Results> = Result<T, Error>;
type Texts<'a> = &'a [&'a str];
type Files = Vec<(String, Vec<u8>)>;
type FilesAndNotes = (Files, Vec<String>);
type Place = (usize, usize);
type Spread = Vec<(Vec<i64>, Figure)>;

/// A method that is added later must have a default.
struct Bare;

impl Host for Bare {}

// The signatures and traits, which the compiler checks.
const _: () = {
    let _: fn() -> Results = friction::list;
    let _: fn(Texts, &Options) -> Outcome = friction::odds;

    let _: fn(&Scenario) -> &[u8] = Scenario::bytes;
    let _: [fn(&Scenario, &Options) -> Outcome; 2] = [Scenario::outline, Scenario::roll];
    let _: fn(&Scenario, &[&Scenario], &Options) -> Outcome = Scenario::compare;
    let _: fn(&Scenario, Texts, &Options) -> Outcome = Scenario::luck;

    let _: [fn(Options) -> Options; 4] = [
        Options::saved_sweeps,
        Options::svg,
        Options::no_charts,
        Options::own_charts,
    ];
    let _: fn(Options, &str) -> Options = Options::against;
    let _: fn(Options, &Scenario) -> Options = Options::like;
    let _: fn(Options, Csv) -> Options = Options::csv;
    let _: fn(Options, u32, u32) -> Options = Options::size;
    let _: fn(Options, Theme) -> Options = Options::theme;
    let _: fn(Options, Arc<dyn Host + Send>) -> Options = Options::host;

    let _: [fn(&Results) -> Vec<String>; 2] = [Results::answer, Results::notes];
    let _: [fn(&Results) -> String; 2] = [Results::text, Results::json];
    let _: fn(&Results) -> Vec<Mistake> = Results::warnings;
    let _: fn(&Results) -> Outcome<Files> = Results::files;
    let _: fn(&Results) -> Outcome<FilesAndNotes> = Results::files_and_notes;

    let _: fn(&Case) -> &str = Case::scenario;
    let _: fn(&Case, &str) -> Vec<Option<Figure>> = Case::by_turn;
    let _: fn(&Case) -> Vec<&str> = |case| case.zones().collect();
    let _: fn(&Case) -> Spread = Case::spread;
    let _: fn(&Figure) -> bool = Figure::is_cut_off;

    let _: fn(&Error) -> Vec<Mistake> = Error::mistakes;
    let _: fn(&Error) -> bool = Error::is_cancelled;
    let _: fn(&Mistake) -> &str = Mistake::message;
    let _: [fn(&Mistake) -> Option<&str>; 2] = [Mistake::advice, Mistake::source];
    let _: fn(&Mistake) -> Option<Range<Place>> = Mistake::span;

    let _: fn(&Bare, u64, u64) = Host::progress;
    let _: fn(&Bare) -> bool = Host::is_cancelled;
    let _: fn(&Bare, char) -> Option<Font> = Host::font_with;
    let _: &dyn Host = &();
    let _: fn(Vec<u8>, u32) -> Font = Font::new;
    let _: fn(&'static [u8], u32) -> Font = Font::new;

    let _ = [Csv::Plain, Csv::Excel, Csv::ExcelSemicolon];
    let _ = [Theme::Light, Theme::Dark];
    const fn plain<T: Debug + Clone + Send + Sync + Unpin + UnwindSafe + RefUnwindSafe>() {}
    plain::<(Mistake, Font, Csv, Theme)>();
    const fn setting<T: Copy + Eq + Default>() {}
    setting::<(Csv, Theme)>();
    const fn comparable<T: Eq>() {}
    comparable::<Font>();
};

#[test]
fn the_defaults_are_those_of_the_command_line() {
    assert_eq!(
        (Csv::default(), Theme::default()),
        (Csv::Plain, Theme::Light)
    );
    let options = Options::new().games(10).host(Arc::new(Bare));
    let results = friction::odds(&["d4 > 1"], &options).unwrap();
    assert_eq!(results.cases()[0].figure("result").unwrap().value(), 0.75);
}

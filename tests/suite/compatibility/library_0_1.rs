//! A program on every public item of 0.1.0. It passes with that release too, so never edit it to
//! suit the library.

#![allow(clippy::type_complexity, reason = "signatures are spelt out")]

use friction::{Case, Engine, Error, Figure, Options, Results, Scenario};
use std::fmt::{Debug, Display};
use std::panic::{RefUnwindSafe, UnwindSafe};

const RULE: &str = r#"turns = 2
parameters.n = 1
steps.roll = "orders += d2 + n"
measures.many = { value = "orders > 2", better = "higher" }
variants.more.parameters.n = 2
sides = { Red.turns = 2, Blue.turns = 1 }
sweeps.saved.vary.n = "1..2"
"#;

type Outcome<T = ()> = Result<T, Error>;
type Texts<'a> = &'a [&'a str];

fn rule() -> Scenario {
    Scenario::from_bytes("rule.toml", RULE.as_bytes()).unwrap()
}

// The signatures and traits, which the compiler checks.
const _: () = {
    let _: fn(&str) -> Outcome<Scenario> = Scenario::built_in;
    let _: fn(&str, &[u8]) -> Outcome<Scenario> = Scenario::from_bytes;
    let _: [fn(&mut Scenario, &str) -> Outcome; 2] = [Scenario::set, Scenario::add_measure];
    let _: fn(&Scenario) -> Outcome = Scenario::check;
    let _: fn(&Scenario, &Options) -> Outcome<Results> = Scenario::run;
    let _: fn(&Scenario, Texts, &Options) -> Outcome<Results> = Scenario::sweep;
    let _: fn(&Scenario, Texts, Texts, &Options) -> Outcome<Results> = Scenario::tune;

    let _: [fn() -> Options; 2] = [Options::new, Options::default];
    let _: [fn(Options, &str) -> Options; 3] = [Options::variant, Options::side, Options::show];
    let _: [fn(Options, u64) -> Options; 2] = [Options::games, Options::seed];
    let _: fn(Options, Engine) -> Options = Options::engine;

    let _: fn(&Results) -> &[Case] = Results::cases;
    let _: fn(&Case) -> &str = Case::variant;
    let _: fn(&Case) -> Option<&str> = Case::side;
    let _: for<'a> fn(&'a Case, &str) -> Option<&'a str> = Case::varied;
    let _: fn(&Case) -> Option<u64> = Case::games;
    let _: fn(&Case) -> Option<bool> = Case::meets_limits;
    let _: fn(&Case) -> Box<dyn Send + Sync + '_> = |case| Box::new(case.measures());
    let _: fn(&Case) -> Vec<&str> = |case| case.measures().collect();
    let _: fn(&Case, &str) -> Option<Figure> = Case::figure;
    let _: fn(&Case, &str) -> Vec<(String, Figure)> = Case::distribution;

    let _: fn(&Figure) -> f64 = Figure::value;
    let _: [fn(&Figure) -> Option<f64>; 2] = [Figure::exact, Figure::simulated];
    let _: fn(&Figure) -> Option<(f64, f64)> = Figure::interval;

    let _: fn() -> std::process::ExitCode = friction::command_line;

    const fn plain<T: Debug + Clone + Send + Sync + Unpin + UnwindSafe + RefUnwindSafe>() {}
    plain::<(Scenario, Options, Results, Case, Figure, Error, Engine)>();
    const fn value<T: Copy + PartialEq>() {}
    value::<(Figure, Engine)>();
    const fn setting<T: Eq + Default>() {}
    setting::<Engine>();
    const fn error<T: std::error::Error + Display + 'static>() {}
    error::<Error>();
};

#[test]
fn each_engine_gives_its_own_figures() {
    assert_eq!(Engine::default(), Engine::Both);
    for (number, engine) in [Engine::Both, Engine::Simulate, Engine::Exact]
        .into_iter()
        .enumerate()
    {
        assert_eq!(engine as usize, number);
        let results = rule()
            .run(&Options::new().engine(engine).games(10))
            .unwrap();
        let figure = results.cases()[0].figure("many").unwrap();
        let has = match engine {
            Engine::Simulate => [false, true],
            Engine::Exact => [true, false],
            _ => [true, true],
        };
        assert_eq!(
            [figure.exact(), figure.simulated()].map(|it| it.is_some()),
            has
        );
        assert_eq!(results.cases()[0].games(), has[1].then_some(10));
    }
}

#[test]
fn a_changed_rule_is_run_and_read() -> Result<(), Box<dyn std::error::Error + Send + Sync>> {
    let mut scenario = rule();
    scenario.set("n=0")?;
    scenario.add_measure("one=orders == 1")?;
    scenario.check()?;
    let options = Options::new().variant("baseline").side("red");
    let options = options.show("one").show("total_used").games(500).seed(3);
    let results = scenario.run(&options)?;
    let [case] = results.cases() else {
        panic!("{results:?}")
    };
    assert_eq!(
        (case.side(), case.meets_limits(), case.measures().collect()),
        (Some("Red"), None, vec!["total_used", "one"])
    );
    let one = case.figure("ONE").unwrap();
    let ((low, high), simulated) = (one.interval().unwrap(), one.simulated().unwrap());
    assert!(one.value() == 0.5 && low < simulated && simulated < high && high - low < 0.07);
    assert_eq!(scenario.run(&options)?.cases()[0].figure("one"), Some(one));
    assert_eq!(case.figure("unknown"), None);
    let chances = case.distribution("total_used").into_iter();
    assert_eq!(
        Vec::from_iter(chances.map(|(value, chance)| (value, chance.value()))),
        [("2".into(), 0.25), ("3".into(), 0.5), ("4".into(), 0.25)]
    );
    Ok(())
}

#[test]
fn cases_come_in_their_order() {
    fn names(results: &Results) -> Vec<String> {
        let name = |case: &Case| {
            let (side, n) = (case.side().unwrap(), case.varied("N").unwrap_or("-"));
            format!("{} {side} {n}", case.variant())
        };
        results.cases().iter().map(name).collect()
    }
    let exact = Options::new().engine(Engine::Exact);
    assert_eq!(
        names(&rule().run(&exact).unwrap()),
        [
            "baseline Red -",
            "baseline Blue -",
            "more Red -",
            "more Blue -"
        ]
    );
    let exact = exact.variant("baseline");
    let swept = rule().sweep(&["n=0,4"], &exact).unwrap();
    assert_eq!(
        names(&swept),
        [
            "baseline Red 0",
            "baseline Red 4",
            "baseline Blue 0",
            "baseline Blue 4"
        ]
    );
    assert_eq!(swept.cases()[1].figure("many").unwrap().value(), 1.0);

    let wishes = ["many >= 40%", "lowest n"];
    let tuned = rule()
        .tune(&["n=0..2"], &wishes, &exact.side("Red"))
        .unwrap();
    assert_eq!(
        names(&tuned),
        ["baseline Red 1", "baseline Red 2", "baseline Red 0"]
    );
    assert_eq!(
        Vec::from_iter(tuned.cases().iter().map(Case::meets_limits)),
        [true, true, false].map(Some)
    );
}

#[test]
fn mistakes_are_errors_that_name_their_cause() {
    let unread = Scenario::from_bytes("rule.toml", b"steps.roll = 'orders += bonsu'").unwrap();
    let options = Options::new();
    for (error, cause) in [
        (Scenario::built_in("missing").err(), "missing"),
        (
            Scenario::from_bytes("bad.toml", b"turns =").err(),
            "bad.toml",
        ),
        (unread.check().err(), "bonsu"),
        (rule().set("bonsu=1").err(), "bonsu"),
        (rule().add_measure("nameless").err(), "nameless"),
        (rule().run(&options.clone().games(0)).err(), "games"),
        (rule().sweep(&["bonsu=1..2"], &options).err(), "bonsu"),
        (
            rule().tune(&["n=1..2"], &["lowest bonsu"], &options).err(),
            "bonsu",
        ),
    ] {
        assert!(error.expect(cause).to_string().contains(cause), "{cause}");
    }
}

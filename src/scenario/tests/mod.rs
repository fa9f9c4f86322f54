use super::*;

#[test]
fn smoke() {
    for s in library::all() {
        let f = ScenarioFile::read(s.name, s.text.as_bytes()).unwrap_or_else(|m| panic!("{}", m[0]));
        if s.name == "zonal-command" {
            println!(
                "{}",
                f.text_as_run(&[Change::parse("base=4").unwrap(), Change::parse("tables.swing.2=7").unwrap()])
            );
        }
    }
    for e in std::fs::read_dir("tests/data/bad-input").unwrap() {
        let p = e.unwrap().path();
        if let Err(m) = ScenarioFile::read(p.to_str().unwrap(), &std::fs::read(&p).unwrap()) {
            for m in m {
                println!("{m}");
            }
        }
    }
    println!("{}", Change::parse("turns=0").unwrap_err()[0]);
}

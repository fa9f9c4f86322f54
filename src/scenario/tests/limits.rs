//! Each limit that is not about rule text: at it, and just past it.

use super::*;

fn lines(count: usize, line: impl Fn(usize) -> String) -> String {
    (0..count).map(|number| line(number) + "\n").collect()
}

#[track_caller]
fn assert_limit(limit: usize, words: &str, text: impl Fn(usize) -> String) {
    read(&text(limit));
    let mistakes = refused(&text(limit + 1));
    assert_says(&mistakes, words);
    assert!(shown(&mistakes).len() < 1000);
}

#[test]
fn file_size() {
    assert_limit(MOST_FILE_BYTES, "4 MB", |size| {
        format!("turns = 1\n#{}", "x".repeat(size - 11))
    });
}

#[test]
fn nesting() {
    // `tables` is the first level.
    assert_limit(63, "64 deep", |depth| {
        format!("tables.t = {}1{}", "[".repeat(depth), "]".repeat(depth))
    });
    assert_limit(63, "64 deep", |depth| {
        format!(
            "tables.t = {}1{}",
            "{ a = ".repeat(depth),
            " }".repeat(depth)
        )
    });
    assert_limit(63, "64 deep", |depth| {
        format!("tables.t{} = 1", ".a".repeat(depth))
    });
    assert_limit(63, "64 deep", |depth| {
        format!("[tables{}]\na = 1", ".a".repeat(depth))
    });
    let dotted_in_braces = format!("{{ a{} = ", ".a".repeat(70)).repeat(70);
    for endless in [
        "[".repeat(200_000),
        "{ a = ".repeat(100_000),
        format!("{dotted_in_braces}1{}", "}".repeat(70)),
    ] {
        assert_says(&refused(&format!("tables.t = {endless}")), "64 deep");
    }
    assert_says(
        &refused(&format!("tables{} = 1", ".a".repeat(100_000))),
        "64 deep",
    );
}

#[test]
fn zones_units_and_cards() {
    assert_limit(64, "limit is 64", |count| {
        lines(count, |zone| format!("zones.z{zone} = {{}}"))
    });
    assert_limit(1000, "1,000", |count| format!("zones.a.units = {count}"));
    assert_limit(1000, "1,000", |count| {
        lines(count, |unit| {
            format!("zones.z{}.units.u{unit} = {{}}", unit % 2)
        })
    });
    assert_limit(1000, "1,000", |count| {
        format!("decks.d.cards = {{ a = 500, b = {} }}", count - 500)
    });
    assert_limit(1000, "1,000", |count| {
        format!("parameters.n = {count}\ndecks.d.cards.a = 'n'")
    });
}

#[test]
fn turns_numbers_and_cells() {
    assert_limit(10_000, "10,000", |turns| format!("turns = {turns}"));
    assert_limit(2_000_000_000, "2,000,000,000", |size| {
        format!("parameters.n = {size}")
    });
    assert_limit(2_000_000_000, "2,000,000,000", |size| {
        format!("tables.t = [-{size}]")
    });
    assert_limit(2_000_000_000, "2,000,000,000", |size| {
        format!("tables.t.1-{size} = 1")
    });
    assert_limit(100, "0 to 100", |cell| format!("state.s.{cell} = 1"));
    assert_limit(1, "only format 1", |format| format!("format = {format}"));
}

#[test]
fn cases() {
    let sides = lines(100, |side| format!("sides.s{side} = {{}}"));
    assert_limit(1000, "100,000", |count| {
        sides.clone() + &lines(count - 1, |n| format!("variants.v{n}.turns = 2"))
    });
}

/// With a walk down the whole line for each variant, this would take many minutes.
#[test]
fn a_long_line_of_variants() {
    let top = "parameters.n = 0\n[variants]\nv0 = {}\n".to_owned();
    let file = read(
        &(top
            + &lines(50_000, |n| {
                format!("v{} = {{ from = 'v{n}', parameters.n = {n} }}", n + 1)
            })),
    );
    assert_eq!(file.value_at(50_001, None, "n").as_deref(), Some("49999"));
}

#[test]
fn variants_that_would_take_hours_to_spell_out_are_refused() {
    let ladder = lines(8_000, |n| {
        format!(
            "v{} = {{ from = ['v{n}', 'v{}'], parameters = {{ a = 1, b = 2 }} }}",
            n + 2,
            n + 1
        )
    });
    assert_says(
        &refused(&format!("[variants]\nv0 = {{}}\nv1 = {{}}\n{ladder}")),
        "10 million values",
    );
    let variants = lines(2_000, |n| format!("variants.v{n} = {{}}"));
    assert_says(
        &refused(&format!("tables.t = [{}]\n{variants}", "1,".repeat(10_000))),
        "10 million values",
    );
    assert_says(
        &refused(&(lines(1_000, |n| format!("sweeps.s{n}.vary.turns = '1'")) + &variants)),
        "100,000 cases",
    );
}

#[test]
fn tables_that_multiply_are_refused() {
    let doubling = format!("{}1{}", "{ 2 = 1, '1, 3' = ".repeat(60), " }".repeat(60));
    assert_says(
        &refused(&format!("tables.t = {doubling}")),
        "two million rows",
    );
}

#[test]
fn a_flood_of_mistakes_is_cut_short() {
    for line in [
        "parameters.p# = 1.5",
        "p# = word",
        "variants.v#.from = 'x#'",
        "variants.v.steps.s# = ''",
    ] {
        let text = lines(5_000, |number| line.replace('#', &number.to_string()));
        assert_eq!(
            refused(&format!("steps.a = ''\n{text}")).len(),
            20,
            "{line}"
        );
    }
}

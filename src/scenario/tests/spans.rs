//! A mistake's span is what an editor underlines, so it covers the whole of what is wrong.

use super::*;

fn underlined(mistakes: &[Mistake]) -> &str {
    mistakes[0].span.as_ref().unwrap().text()
}

#[test]
fn positions_count_lines_and_characters_from_one() {
    let position = |line, column| Position { line, column };
    let mistakes = refused("title = 'é'\r\nparameters = { 'é⚔' = [1,\r\n 2] }");
    let span = mistakes[0].span.as_ref().unwrap();
    assert_eq!(span.text(), "[1,\n 2]");
    assert_eq!(
        (span.start(), span.end()),
        (position(2, 23), position(3, 4))
    );
    let whole = Span::whole("", "ab\n".into());
    assert_eq!(
        (whole.start(), whole.end()),
        (position(1, 1), position(2, 1))
    );
}

#[test]
fn what_is_left_open_is_underlined_from_where_it_opens() {
    for (text, culprit) in [
        ("about = 'x' # it's\ntitle = \"Ours \n", "\"Ours"),
        ("steps.go = '''\nx = 1\n\n", "'''\nx = 1"),
        ("tables.t = [[1], [2]\n", "[[1], [2]"),
        ("zones.left = { units = 4\n", "{ units = 4"),
        ("title = “King’s Guard” # ours", "“King’s Guard”"),
        ("title = \"a \\u12G4 b\"", "\\u12G4"),
        ("sweeps.s.vary.turns = ''", "''"),
    ] {
        assert_eq!(underlined(&refused(text)), culprit, "{text}");
    }
}

#[test]
fn a_flag_has_its_faulty_part_underlined() {
    let file = read(ZONAL);
    for (flag, culprit) in [
        ("base 3", "base 3"),
        ("bsae=3", "bsae"),
        ("zones.lfet.units=3", "lfet"),
        ("zone.left.units=3", "zone.left.units"),
        ("base=1, 2.5", "2.5"),
        ("base=forty two", "forty two"),
        ("base=1,,2", ",,"),
        ("base=\"\"", "\"\""),
        ("'base = 16..2'", "16..2"),
        ("tables.swing=[1, two words]", "two words"),
    ] {
        let checked = Vary::parse(flag).and_then(|vary| file.check_path(&vary.change(0), &[]));
        assert_eq!(underlined(&checked.unwrap_err()), culprit, "{flag}");
    }
}

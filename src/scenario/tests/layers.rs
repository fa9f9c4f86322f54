//! How sides and variants are laid over a file.

use super::*;

#[test]
fn layers_go_file_side_variant_own_side_and_set() {
    let file = read(
        "parameters = { a = 0, b = 0, c = 0, d = 0, e = 0 }
         sides.one.parameters = { b = 1, c = 1, d = 1, e = 1 }
         sides.two = {}
         variants.v.parameters = { C = 2, d = 2, e = 2 }
         variants.v.sides.ONE.parameters = { d = 3, e = 3 }",
    );
    assert_has(
        &variant(&file, "v", &["e=9", "e=4"]),
        "parameters a=0 b=1 c=2 d=3 e=4",
    );
    assert_has(
        &outline(&file.case(1, Some(1), &[]).unwrap()),
        "parameters a=0 b=0 c=2 d=2 e=2",
    );
}

#[test]
fn parents_are_applied_first_and_once() {
    let file = read(
        "sides.s.parameters = { x = 0, y = 0 }
         [variants]
         both = { from = ['b', 'c', 'baseline'] }
         a.parameters = { x = 1, y = 1 }
         b = { from = 'a', sides.s.parameters.x = 2 }
         c = { from = 'A', parameters.y = 3 }",
    );
    assert_has(&variant(&file, "both", &[]), "parameters x=2 y=3");
}

#[test]
fn tables_merge_roll_by_roll_and_lists_replace() {
    let file = read(
        "tables.t = { 1-4 = 1, '5+' = 2 }\ntables.n = { 1-2 = { a = 1, b = 2 } }
         variants.rows.tables = { t = { 2 = 7, 7 = 8, 0 = 9 }, n.2.b = 5 }
         variants.list.tables.t = [4, 5]
         variants.after_list = { from = 'list', tables.t.3 = 6 }
         variants.note.tables.t.about = 'only a note'",
    );
    assert_has(
        &variant(&file, "rows", &[]),
        "table t [0:9, 1:1, 2:7, 3:1, 4:1, 5:2, 6:2, 7:8, 8:2]..",
    );
    assert_has(
        &variant(&file, "rows", &[]),
        "table n [1:[a:1, b:2], 2:[a:1, b:5]]",
    );
    assert_has(
        &variant(&file, "after_list", &[]),
        "table t [1:4, 2:5, 3:6]",
    );
    assert_eq!(variant(&file, "note", &[]), variant(&file, "baseline", &[]));
}

#[test]
fn short_forms_set_only_their_main_value() {
    let file = read(
        "decks.d.cards.a = { count = 2, left = 1 }\nmeasures.m = { value = 'x', label = 'L' }
         state = { all = 1, some = { a = 1, b = 2 }, reset = { a = 1 } }
         [variants.v]\ndecks.d.cards.a = 5\nmeasures.m = 'y'\nstate = { all.a = 3, some.b = 4, reset = 5 }",
    );
    let case = variant(&file, "v", &[]);
    assert_has(&case, "deck d None [a x5 left=1]");
    assert_has(&case, "measure m \"y\" Some(\"L\") None None None");
    assert!(
        case.contains("state all 1 a=3\nstate some - a=1 b=4\nstate reset 5"),
        "{case}"
    );
}

#[test]
fn false_removes_a_unit_card_or_step() {
    let file = read(
        "zones.z.units = { a = { x = 1 }, b = { x = true } }\ndecks.d.cards = { a = 1, b = 2 }\nsteps = { a = '', b = '' }
         [variants.v]\nzones.z.units = { a = false, b.x = false }\ndecks.d.cards.a = false\nsteps.a = false
         [variants.back]\nfrom = 'v'\nzones.z.units.a = {}\nsteps.a = { after = 'b', text = '' }",
    );
    let case = variant(&file, "v", &[]);
    for line in ["zone z [b x=false]", "deck d None [b x2]", "steps [b]"].iter() {
        assert_has(&case, line);
    }
    for line in ["zone z [a, b x=false]", "steps [b, a]"].iter() {
        assert_has(&variant(&file, "back", &[]), line);
    }
}

#[test]
fn a_removal_leaves_alone_a_side_that_lacks_the_unit() {
    let file = read(
        "sides.a.zones.z.units.x = {}\nsides.b.zones.z.units = 4\nsides.c.zones.z = {}\nsides.d.zones.other = {}
         variants.v.zones.z.units.x = false",
    );
    let zones = |side| {
        outline(&file.case(1, Some(side), &[]).unwrap())
            .lines()
            .nth(2)
            .unwrap()
            .to_owned()
    };
    assert_eq!(
        [0, 1, 2, 3].map(zones),
        ["zone z []", "zone z 4", "zone z any", "zone other any"]
    );
}

#[test]
fn added_steps_keep_their_order() {
    let file = read(
        "steps = { a = '', b = '' }
         [variants.v.steps]
         x = { after = 'a', text = '' }
         y = { after = 'a', text = '' }
         early = { before = 'late', text = '' }
         late = { after = 'b', text = '' }
         p = { before = 'a', text = '' }
         q = { before = 'a', text = '' }
         a = 'new'
         [variants.w]\nfrom = 'v'\nsteps = { z = { after = 'a', text = '' }, x = 'new', a = false }",
    );
    assert_has(
        &variant(&file, "v", &[]),
        "steps [p, q, a, x, y, b, early, late]",
    );
    assert_has(
        &variant(&file, "w", &[]),
        "steps [p, q, x, y, z, b, early, late]",
    );
}

#[test]
fn the_first_steps_need_no_anchor() {
    assert_has(
        &variant(&read("sides.s.steps = { a = '', b = '' }"), "baseline", &[]),
        "steps [a, b]",
    );
    assert_has(
        &variant(
            &read("steps.a = ''\nvariants.v.steps = { a = false, b = '' }"),
            "v",
            &[],
        ),
        "steps [b]",
    );
}

#[test]
fn a_published_figure_belongs_to_the_rule_that_it_was_printed_for() {
    let file = read(
        "parameters.p = 1\nmeasures.m = { value = 'x', published = '1%' }
         variants = { plain = {}, own.measures.m.published = '2%', heir.from = 'own' }",
    );
    let figure = |variant, flags: &[&str]| {
        file.case(variant, None, &changes(flags)).unwrap().measures[0]
            .clone()
            .published
            .map(|figure| figure.written)
    };
    assert_eq!(
        [0, 1, 2, 3].map(|variant| figure(variant, &[])),
        [Some("1%".into()), None, Some("2%".into()), None]
    );
    assert_eq!(
        (figure(0, &["p=1"]), figure(0, &["p=2"])),
        (Some("1%".into()), None)
    );
}

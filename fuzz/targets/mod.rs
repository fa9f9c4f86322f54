//! The targets, by the names that `fuzz/run` takes.

mod flags;
mod links;
mod odds;
mod paste;
mod rules;

pub fn find(name: &str) -> Option<fn(&[u8])> {
    Some(match name {
        "scenario" => rules::scenario,
        "rule_text" => |bytes| as_text(bytes, rules::one_side),
        "battle" => |bytes| as_text(bytes, rules::battle),
        "odds" => |bytes| as_text(bytes, odds::questions),
        "link" => |bytes| as_text(bytes, links::any_text),
        "link_body" => links::any_body,
        "paste" => paste::grid,
        "set" => |bytes| as_text(bytes, flags::set),
        "vary" => |bytes| as_text(bytes, flags::vary),
        "want" => |bytes| as_text(bytes, flags::want),
        _ => return None,
    })
}

fn as_text(bytes: &[u8], target: fn(&str)) {
    target(&String::from_utf8_lossy(bytes));
}

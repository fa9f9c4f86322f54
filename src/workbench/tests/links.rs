//! Links hold any rule, stay readable in later releases, and refuse what is broken.

use super::built_in;
use crate::scenario::MOST_FILE_BYTES;
use crate::workbench::link::{Shared, pack, unpack};
use base64::Engine;

fn shared(text: &str) -> Shared {
    Shared {
        name: "Règle 🎲".to_owned(),
        text: text.to_owned(),
    }
}

fn refusal(packed: &str) -> String {
    unpack(packed).unwrap_err().message
}

/// This link is in someone's blog. It must never be changed to suit the code.
#[test]
fn a_version_1_link_opens() {
    let link =
        "1.eNoLOrwiPSdV4cP8vk1c0cUlqQXFsVxF-Tk5CrYKSvlFKalFxQratgopZkoKCgrKCodXHl6ZxwUAJecTHg";
    assert_eq!(
        unpack(link).unwrap(),
        shared("[steps]\nroll = \"orders += d6\"   # één\n")
    );
}

#[test]
fn the_links_of_release_0_2_0_open() {
    let folder = concat!(
        env!("CARGO_MANIFEST_DIR"),
        "/tests/data/compatibility/0.2.0"
    );
    let frozen = |path: &str| std::fs::read_to_string(format!("{folder}/{path}")).unwrap();
    let links = frozen("links.txt");
    assert_eq!(links.lines().count(), 4);
    for line in links.lines() {
        let (name, fragment) = line.split_once(".toml #rule=").unwrap();
        let rule = Shared {
            name: name.to_owned(),
            text: frozen(&format!("desk/{name}.toml")),
        };
        assert_eq!(unpack(fragment.split('&').next().unwrap()).unwrap(), rule);
    }
}

#[test]
fn every_built_in_rule_comes_back_from_a_link_that_needs_no_escapes() {
    for rule in crate::scenario::library::all() {
        let packed = pack(&shared(rule.text)).unwrap();
        assert!(
            packed
                .chars()
                .all(|c| c.is_ascii_alphanumeric() || "-_.".contains(c))
        );
        assert!(packed.len() < rule.text.len());
        assert_eq!(unpack(&packed).unwrap(), shared(rule.text));
        assert_eq!(unpack(&format!("{packed}).")).unwrap(), shared(rule.text));
    }
}

#[test]
fn a_link_that_is_cut_off_anywhere_says_so() {
    let packed = pack(&shared(built_in("starter"))).unwrap();
    for length in 2..packed.len() {
        assert!(refusal(&packed[..length]).contains("cut off"), "{length}");
    }
}

#[test]
fn a_changed_letter_never_gives_another_rule() {
    let rule = shared(built_in("starter"));
    let packed = pack(&rule).unwrap();
    for at in 0..packed.len() {
        let mut changed = packed.clone();
        changed.replace_range(at..=at, if &packed[at..=at] == "A" { "B" } else { "A" });
        assert!(
            unpack(&changed).ok().is_none_or(|found| found == rule),
            "{at}"
        );
    }
}

#[test]
fn broken_newer_and_huge_links_each_have_a_message() {
    for broken in ["", "hello", "0.abcd", "1.<script>", "1.éééé", "1.AAAAAAAA"] {
        assert!(refusal(broken).contains("damaged"), "{broken}");
    }
    assert!(refusal("2.anything at all").contains("newer"));

    let bomb = miniz_oxide::deflate::compress_to_vec_zlib(&vec![b'\n'; 3 * MOST_FILE_BYTES], 1);
    let bomb = base64::engine::general_purpose::URL_SAFE_NO_PAD.encode(bomb);
    assert!(refusal(&format!("1.{bomb}")).contains("4 MB"));
    assert!(pack(&shared(&"#".repeat(MOST_FILE_BYTES + 1))).is_err());
}

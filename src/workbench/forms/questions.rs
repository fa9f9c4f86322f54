//! The menu of common questions, each of which is a measure that suits any rule.

use super::model::Offer;
use crate::scenario::key_of;
use crate::workbench::tree::{Single, Tree};
use crate::workbench::view::View;

pub struct Common {
    pub name: &'static str,
    label: &'static str,
    value: &'static str,
    better: &'static str,
    needs: Needs,
}

#[derive(PartialEq)]
enum Needs {
    Nothing,
    Zones,
    Units,
}

const COMMON: [Common; 10] = [
    Common {
        name: "some_zone_stalls",
        label: "At least one zone gets no orders",
        value: "any(stall[each_zone] for each_zone in zones)",
        better: "lower",
        needs: Needs::Zones,
    },
    Common {
        name: "every_zone_moves",
        label: "Every zone gets an order",
        value: "all(not stall[each_zone] for each_zone in zones)",
        better: "higher",
        needs: Needs::Zones,
    },
    Common {
        name: "two_orders",
        label: "The side uses two orders or more",
        value: "used >= 2",
        better: "higher",
        needs: Needs::Nothing,
    },
    Common {
        name: "half_the_army",
        label: "At least half of the units act",
        value: "2 * used >= units",
        better: "higher",
        needs: Needs::Units,
    },
    Common {
        name: "whole_army",
        label: "Every unit acts",
        value: "used == units",
        better: "higher",
        needs: Needs::Units,
    },
    Common {
        name: "some_waste",
        label: "Some orders are wasted",
        value: "orders > used",
        better: "lower",
        needs: Needs::Units,
    },
    Common {
        name: "long_wait",
        label: "Some zone waits three turns running",
        value: "worst_drought >= 3",
        better: "lower",
        needs: Needs::Zones,
    },
    Common {
        name: "stuck_twice",
        label: "The whole side stalls twice running",
        value: "longest_stall >= 2",
        better: "lower",
        needs: Needs::Nothing,
    },
    Common {
        name: "never_stalls",
        label: "The side never stalls in a game",
        value: "stalls == 0",
        better: "higher",
        needs: Needs::Nothing,
    },
    Common {
        name: "time_to_ten",
        label: "Turns until the side has used 10 orders",
        value: "first(total(used) >= 10)",
        better: "lower",
        needs: Needs::Nothing,
    },
];

impl Common {
    pub fn measure(&self) -> Tree {
        let mut measure = Tree::empty();
        measure.put("value", Tree::Single(Single::Text(self.value.to_owned())));
        measure.put("label", Tree::Single(Single::Text(self.label.to_owned())));
        measure.put("better", Tree::Single(Single::Word(self.better.to_owned())));
        measure
    }
}

/// Those that suit every case which the layer is part of, and that it does not ask yet.
pub fn unasked(view: &View) -> impl Iterator<Item = &'static Common> + use<> {
    let sides = view.sides_in_view();
    let cases = sides
        .iter()
        .filter_map(|&side| view.file.case(view.variant, side, &[]).ok());
    let armies: Vec<_> = cases.map(|case| case.zones.clone()).collect();
    let has_zones = armies.iter().any(|zones| zones.len() > 1);
    let has_units = armies
        .iter()
        .flatten()
        .all(|zone| zone.units.count().is_some());
    let measures = view.rules.section("measures");
    let asked: Vec<_> = measures
        .iter()
        .flat_map(|(name, measure)| [Some(name.clone()), measure.text("value")])
        .flatten()
        .map(|text| key_of(&text))
        .collect();
    COMMON.iter().filter(move |common| {
        (has_zones || common.needs != Needs::Zones)
            && (has_units || common.needs != Needs::Units)
            && !asked
                .iter()
                .any(|text| text == common.name || text == common.value)
    })
}

pub fn offers(view: &View) -> Vec<Offer> {
    let offer = |common: &Common| Offer {
        id: common.name.to_owned(),
        label: common.label.to_owned(),
    };
    unasked(view).map(offer).collect()
}

//! Gathers things that are alike, where being alike is no plain equality.

/// The items in groups, each in the place of its first member. No group is empty.
pub fn grouped<Item>(
    items: impl IntoIterator<Item = Item>,
    are_alike: impl Fn(&Item, &Item) -> bool,
) -> Vec<Vec<Item>> {
    let mut groups: Vec<Vec<Item>> = Vec::new();
    for item in items {
        match groups.iter_mut().find(|group| are_alike(&group[0], &item)) {
            Some(group) => group.push(item),
            None => groups.push(vec![item]),
        }
    }
    groups
}

/// The first of each such group.
pub fn distinct<Item>(
    items: impl IntoIterator<Item = Item>,
    are_alike: impl Fn(&Item, &Item) -> bool,
) -> Vec<Item> {
    let mut firsts: Vec<Item> = Vec::new();
    for item in items {
        if !firsts.iter().any(|first| are_alike(first, &item)) {
            firsts.push(item);
        }
    }
    firsts
}

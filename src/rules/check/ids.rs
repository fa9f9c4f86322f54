//! Typed indexes into the lists of a case, so that one kind cannot be passed for another.

use std::ops::{Index, IndexMut};

macro_rules! define_ids {
    ($($(#[$doc:meta])* $name:ident),* $(,)?) => {$(
        $(#[$doc])*
        #[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
        pub struct $name(pub usize);

        impl<T> Index<$name> for Vec<T> {
            type Output = T;

            fn index(&self, id: $name) -> &T {
                &self[id.0]
            }
        }

        impl<T> IndexMut<$name> for Vec<T> {
            fn index_mut(&mut self, id: $name) -> &mut T {
                &mut self[id.0]
            }
        }
    )*};
}

define_ids! {
    /// Into the decks: those that a battle shares, then each side's.
    DeckId,
    /// Counts every expression of a case, however deep.
    ExprId,
    /// Counts the loop variables of a case. Each `for` has its own.
    ItemId,
    /// Into the file's own measures, side after side.
    MeasureId,
    /// Into the parameters, side after side.
    ParameterId,
    /// Into the sides that play in one game. The one past the last is their battle itself.
    SideId,
    /// Into what `[state]` lists: the battle's, then each side's.
    StateId,
    /// Into the flat list of tables, which includes those inside others.
    TableId,
    /// Into the variables: those of `[state]`, then those that the steps set.
    VariableId,
}

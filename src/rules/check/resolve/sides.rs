//! Resolves what one side reads of another: `enemy`, `S.NAME`, `S.z.NAME` and `S.units`.

use super::Resolver;
use super::hints::Doubt;
use super::names::Meaning;
use crate::rules::check::diagnostics::{Cause, Part};
use crate::rules::check::hir::{Expr, ExprKind, List, OfSide, Tally};
use crate::rules::check::ids::SideId;
use crate::rules::check::symbols::Literal;
use crate::rules::limits::{MOST_INSTRUCTIONS, too_many_instructions};
use crate::rules::syntax::ast;
use crate::scenario::{Name, Span, did_you_mean};

/// `S.NAME`, resolved.
pub enum Chosen<T> {
    /// S is always the same side.
    Fixed(T),
    InPlay(Box<OfSide<T>>),
}

impl Resolver<'_, '_> {
    /// Reads names as another side has them.
    pub fn as_side<T>(&mut self, side: SideId, read: impl FnOnce(&mut Self) -> T) -> T {
        let outer = (self.side, self.case);
        (self.side, self.case) = (side, self.sides[side]);
        let resolved = read(self);
        (self.side, self.case) = outer;
        resolved
    }

    /// `lost`, `standing`, `side`, `enemy` and `sides`, where the file has no such name of its own.
    pub fn meaning_in_play(&mut self, name: &Name) -> Option<ExprKind> {
        Some(match &*name.key {
            "lost" | "standing" if self.is_for_battle() => self.say_whose(name),
            "lost" => ExprKind::Lost(None),
            "standing" => ExprKind::Tally {
                tally: Tally::Standing,
                zone: None,
            },
            _ if !self.is_battle() => return None,
            "side" | "enemy" if self.is_for_battle() => {
                let message =
                    format!("the battle's steps belong to no side, so they have no `{name}`");
                self.refuse(
                    &name.span,
                    message,
                    format!("name one, such as `{}`", self.a_side()),
                )
            }
            "side" => ExprKind::Word(self.symbols.sides()[self.side.0]),
            "enemy" => match *self.symbols.sides() {
                [first, second] => ExprKind::Word(if self.side.0 == 0 { second } else { first }),
                _ => {
                    let advice = "name the side, or go through them with `for s \
                        in sides { if s != side { ... } }`";
                    self.refuse(
                        &name.span,
                        "with more than two sides, `enemy` could be any of them",
                        advice,
                    )
                }
            },
            "sides" => self.refuse(
                &name.span,
                "`sides` is a list, not a value",
                "go through it with `for s in sides`",
            ),
            _ => return None,
        })
    }

    /// For an example in advice.
    fn a_side(&self) -> &str {
        self.sides[0].side.as_deref().unwrap_or_default()
    }

    pub fn say_whose(&mut self, name: &Name) -> ExprKind {
        let message = format!(
            "`{name}` is not the same for every side, so the battle's steps must say whose"
        );
        self.refuse(
            &name.span,
            message,
            format!("write it as in `{}.{name}`", self.a_side()),
        )
    }

    /// Whether a name means nothing here, and would stand for a side in a battle.
    pub fn is_of_a_missing_battle(&self, name: &Name) -> bool {
        let key = &name.key;
        !self.is_battle()
            && (matches!(&**key, "side" | "sides" | "enemy") || self.vocabulary.is_side(key))
            && !self.meanings[self.side].contains_key(key)
            && !self.earlier_measures.contains_key(key)
            && self.item_in_scope(name).is_none()
            && self.vocabulary.word(key).is_none()
            && self.symbols.find(key).is_none()
    }

    pub fn refuse_side_with_no_battle(&mut self, name: &Name) {
        let message = format!("`{name}` needs a battle, since only there do sides meet");
        let advice = self.advice_on_adding_a_battle();
        self.diagnostics
            .add_once(Cause::NoBattle, &name.span, message, advice);
    }

    pub fn advice_on_adding_a_battle(&self) -> &'static str {
        if self.vocabulary.side_count() < 2 {
            "give the file two sides, such as `[sides.Red]` and `[sides.Blue]`, \
             and a `[battle]` heading"
        } else {
            "add a `[battle]` heading at the end of the file"
        }
    }

    /// Whether `base.field` reads from a side.
    pub fn is_of_a_side(&self, base: &ast::Expr, field: &Name) -> bool {
        if matches!(&base.kind, ast::ExprKind::Name(name) if self.is_of_a_missing_battle(name)) {
            return true;
        }
        let is_side = match &base.kind {
            ast::ExprKind::Name(name) if matches!(&*name.key, "side" | "enemy") => true,
            ast::ExprKind::Name(name) | ast::ExprKind::Quoted(name) => self
                .symbols
                .find(&name.key)
                .is_some_and(|word| self.symbols.side(word).is_some()),
            ast::ExprKind::Field { base, field } => {
                &*field.key == "enemy" && self.is_of_a_side(base, field)
            }
            _ => false,
        };
        self.is_battle() && (is_side || self.hints.is_of_a_side(self.writer(), field))
    }

    /// A zone is only a name, so `lose(enemy.left)` would not reach the enemy. `name` is what it is
    /// given to, for the side `owner`.
    pub fn refuse_other_sides_zone(&mut self, zone: &Expr, owner: SideId, name: &Name) {
        let is_foreign = |zone: &Expr| match zone.kind {
            ExprKind::Word(word) => {
                ![owner, self.writer()].contains(&zone.side) && self.symbols.is_any_sides_zone(word)
            }
            _ => false,
        };
        let is_foreign = match &zone.kind {
            ExprKind::OfSide(of) => of.cases.iter().any(|(_, case)| is_foreign(case)),
            _ => is_foreign(zone),
        };
        if let Some((side, bare)) = zone.span.text().rsplit_once('.').filter(|_| is_foreign) {
            let advice = match &*name.key {
                "lose" => format!("write `{side}.lose({bare})`"),
                "results" => "a side counts only its own results".into(),
                _ => format!("to read that side's, write `{side}.{name}[{bare}]`"),
            };
            let message = format!("the side belongs before `{name}`, and not before its zone");
            self.diagnostics.add(&zone.span, message, advice);
        }
    }

    /// The side whose text is in hand.
    fn writer(&self) -> SideId {
        self.diagnostics.side
    }

    /// Notes an `owner.field` that is taken for an attribute, until the types say otherwise.
    pub fn doubt(&mut self, owner: &Expr, field: &Name) {
        if self.is_battle() {
            self.doubts.push(Doubt {
                writer: self.writer(),
                owner: owner.id,
                field: field.clone(),
            });
        }
    }

    /// Resolves something once for each side that `base` may be. `case` gives `None` for a side
    /// that has no `name`.
    pub fn for_each_side<T>(
        &mut self,
        base: &ast::Expr,
        name: &Name,
        mut case: impl FnMut(&mut Self, SideId) -> Option<T>,
    ) -> Option<Chosen<T>> {
        // Each level of nesting repeats what is inside it.
        if self.expressions > MOST_INSTRUCTIONS {
            self.diagnostics.push(too_many_instructions());
            return None;
        }
        let side = self.value(base);
        let known = self.diagnostics.mistakes.len();
        let fixed = match side.kind {
            ExprKind::Unknown => {
                self.read.insert(name.key.clone());
                return None;
            }
            ExprKind::Word(word) => self.symbols.side(word),
            _ => None,
        };
        let sides = (0..self.sides.len())
            .map(SideId)
            .filter(|&own| fixed.is_none_or(|fixed| fixed == own));
        let mut cases: Vec<_> = sides
            .filter_map(|side| Some((side, case(self, side)?)))
            .collect();
        if cases.is_empty() {
            if self.diagnostics.mistakes.len() == known {
                self.refuse_lack(fixed, name);
            }
            return None;
        }
        Some(match fixed {
            Some(_) => Chosen::Fixed(cases.swap_remove(0).1),
            None => Chosen::InPlay(Box::new(OfSide {
                side,
                name: name.clone(),
                cases,
            })),
        })
    }

    fn refuse_lack(&mut self, side: Option<SideId>, name: &Name) {
        if self.doubtful.contains(&name.key) {
            return;
        }
        const BUILT_IN: [&str; 8] = [
            "orders", "used", "stall", "zones", "units", "lost", "standing", "enemy",
        ];
        let own = self.meanings[side.unwrap_or(SideId(0))]
            .keys()
            .map(|key| &**key);
        let advice = did_you_mean(&name.key, own.chain(BUILT_IN)).unwrap_or_else(|| {
            format!(
                "after a side comes a parameter, table, variable or zone, or one of `{}`",
                BUILT_IN.join(" ")
            )
        });
        let message = match side.and_then(|side| self.sides[side].side.as_ref()) {
            Some(side) => format!("`{side}` has no `{name}`"),
            None => format!("no side has `{name}`"),
        };
        self.diagnostics.add(&name.span, message, advice);
    }

    /// `S.name`, or `S.name[index]`.
    pub fn of_side(
        &mut self,
        span: &Span,
        base: &ast::Expr,
        name: &Name,
        index: Option<&ast::Expr>,
    ) -> Expr {
        let chosen = self.for_each_side(base, name, |resolver, side| {
            resolver.member(side, span, name, index)
        });
        self.chosen_value(span, chosen)
    }

    /// `S.zone.attribute`
    pub fn of_sides_zone(
        &mut self,
        span: &Span,
        base: &ast::Expr,
        zone: &Name,
        attribute: &Name,
    ) -> Expr {
        let chosen = self.for_each_side(base, zone, |resolver, side| {
            let owner = Box::new(resolver.zone_of(side, zone)?);
            resolver.doubt(&owner, attribute);
            let kind = ExprKind::Attribute {
                owner,
                name: attribute.clone(),
            };
            Some(resolver.as_side(side, |resolver| resolver.expr(span, kind)))
        });
        self.chosen_value(span, chosen)
    }

    fn chosen_value(&mut self, span: &Span, chosen: Option<Chosen<Expr>>) -> Expr {
        match chosen {
            Some(Chosen::Fixed(expr)) => expr,
            Some(Chosen::InPlay(of)) => self.expr(span, ExprKind::OfSide(of)),
            None => self.expr(span, ExprKind::Unknown),
        }
    }

    /// The `z` of `S.z.NAME`: the writer's own where that holds a zone, and else the side's.
    fn zone_of(&mut self, side: SideId, name: &Name) -> Option<Expr> {
        let is_writers = match self.meanings[self.side].get(&name.key) {
            Some(&Meaning::Variable(variable)) => self.hints.holds_zones(variable),
            Some(&Meaning::Parameter(parameter)) => {
                matches!(self.parameters[parameter].value, Literal::Word(word) if self.symbols.is_any_sides_zone(word))
            }
            Some(_) => false,
            None => {
                self.item_in_scope(name).is_some()
                    || &*name.key == "zone" && matches!(self.diagnostics.part, Part::Measure(_))
            }
        };
        if !is_writers {
            return self.member(side, &name.span, name, None);
        }
        let kind = self.meaning_of(name);
        let kind = self.with_index(name, kind, None);
        Some(self.expr(&name.span, kind))
    }

    /// What stands in `[ ]` is read by the side that wrote it.
    fn member(
        &mut self,
        side: SideId,
        span: &Span,
        name: &Name,
        index: Option<&ast::Expr>,
    ) -> Option<Expr> {
        let kind = self.as_side(side, |resolver| match &*name.key {
            "orders" | "used" | "stall" | "units" | "zones" => Some(resolver.meaning_of(name)),
            _ if resolver.meanings[side].contains_key(&name.key) => resolver.declared_meaning(name),
            "lost" | "standing" | "enemy" => resolver.meaning_in_play(name),
            _ => {
                let word = resolver.symbols.find(&name.key)?;
                resolver
                    .symbols
                    .zone(side, word)
                    .map(|_| ExprKind::Word(word))
            }
        })?;
        let index = index.map(|index| self.value(index));
        Some(self.as_side(side, |resolver| {
            let kind = resolver.with_index(name, kind, index);
            resolver.expr(span, kind)
        }))
    }

    /// `S.zones`, `S.units` or `S.zone.units`. `None` if `base.field` is none of these.
    pub fn list_of_side(&mut self, base: &ast::Expr, field: &Name) -> Option<Option<List>> {
        let chosen = match (&*field.key, &base.kind) {
            ("zones", _) if self.is_battle() => {
                self.for_each_side(base, field, |_, side| Some(List::Zones(side)))
            }
            ("units", _) if self.is_of_a_side(base, field) => {
                self.for_each_side(base, field, |_, side| Some(List::Units(side)))
            }
            ("units", ast::ExprKind::Field { base, field: zone })
                if self.is_of_a_side(base, zone) =>
            {
                self.for_each_side(base, zone, |resolver, side| {
                    let zone = resolver.zone_of(side, zone)?;
                    resolver.doubt(&zone, field);
                    Some(List::UnitsOf(side, zone))
                })
            }
            _ => return None,
        };
        Some(chosen.map(|chosen| match chosen {
            Chosen::Fixed(list) => list,
            Chosen::InPlay(of) => List::OfSide(of),
        }))
    }
}

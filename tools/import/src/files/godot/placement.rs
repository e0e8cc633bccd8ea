//! Where Godot's editor draws each node, and whether it shows it.

use std::sync::Arc;

use kurbo::{Affine, Vec2};

use super::role::Role;
use super::settings::{Key, Settings};
use super::tree::{Node, Tree};
use crate::diagnostic::{Diagnostic, quoted};
use crate::outline::{Edge, Outline, rotation};

const ONE: Vec2 = Vec2::new(1.0, 1.0);

#[derive(Clone, Default)]
pub(super) struct Placement {
    pub transform: Affine,
    pub hidden: bool,
    /// Why the transform may be wrong.
    pub doubt: Option<Arc<Diagnostic>>,
    /// The transform of the nearest `CanvasLayer`, which applies even where the chain is broken.
    canvas: Affine,
}

/// One for each node.
pub(super) fn placements(tree: &Tree<'_>) -> Vec<Placement> {
    let mut placements: Vec<Placement> = Vec::with_capacity(tree.nodes.len());
    for node in &tree.nodes {
        let outer = node.parent.map(|it| placements[it].clone()).unwrap_or_default();
        placements.push(outer.of_child(node, node.parent.map(|it| &tree.nodes[it])));
    }
    placements
}

impl Placement {
    fn of_child(self, node: &Node<'_>, parent: Option<&Node<'_>>) -> Self {
        let (role, settings) = (node.role(), node.settings());
        let hidden = settings.flag(Key::Visible) == Some(false);
        let on_canvas = Self { transform: self.canvas, canvas: self.canvas, ..Self::default() };
        let is_top_level = settings.flag(Key::TopLevel) == Some(true);
        let mut own = stored_transform(role, &settings);
        let mut unknown = None;
        match (role, parent) {
            (Role::Viewport, _) => return Self::default(),
            (Role::Plain, _) => return on_canvas,
            (Role::CanvasLayer, _) => {
                return Self { transform: own, hidden, doubt: None, canvas: own };
            }
            (Role::PathFollow, Some(parent)) => {
                if let Some(curve) =
                    parent.curve().filter(|it| !it.edges.is_empty() && is_outdated(node, parent))
                {
                    let start = at_start(curve, &settings);
                    unknown =
                        start.is_none().then_some("its progress along a curve that has changed");
                    own = start.unwrap_or(own);
                }
            }
            _ if role.is_control() => {
                let is_laid_out =
                    !is_top_level && parent.is_some_and(|it| it.role() == Role::Container);
                unknown = if is_laid_out {
                    Some("its container")
                } else {
                    unknown_layout(role, &settings)
                };
            }
            _ => {}
        }
        let doubt = unknown.zip(node.entries.last()).map(|(what, entry)| {
            let cause = format!(
                "{} is placed by {what}, and that is not worked out; use a Node2D",
                quoted(node.name)
            );
            Arc::new(entry.place.says(cause))
        });
        let hidden = hidden || self.hidden;
        let outer = if is_top_level { on_canvas } else { self };
        Self { transform: outer.transform * own, hidden, doubt: outer.doubt.or(doubt), ..outer }
    }
}

fn stored_transform(role: Role, settings: &Settings) -> Affine {
    if let Some(transform) = settings.transform() {
        return transform;
    }
    let vector = |key| settings.vector(key).unwrap_or_default();
    let (position, pivot) = match role {
        Role::CanvasLayer => (vector(Key::Offset), Vec2::ZERO),
        Role::Node2D | Role::PathFollow => (vector(Key::Position), Vec2::ZERO),
        Role::Parallax => (scrolled_position(settings), Vec2::ZERO),
        _ => (
            settings.vector(Key::Position).unwrap_or(settings.pair(Key::Left, Key::Top)),
            vector(Key::Pivot),
        ),
    };
    Affine::translate(position + pivot)
        * rotation(settings.number(Key::Radians).unwrap_or(0.0))
        * stretch(settings)
        * Affine::translate(-pivot)
}

/// The scale and the skew, which turns the y axis alone.
fn stretch(settings: &Settings) -> Affine {
    let scale = settings.vector(Key::Scale).unwrap_or(ONE);
    let (sin, cos) = libm::sincos(settings.number(Key::Skew).unwrap_or(0.0));
    Affine::new([scale.x, 0.0, -sin * scale.y, cos * scale.y, 0.0, 0.0])
}

/// A `Parallax2D` stores no position. One that repeats stays within a period before the screen.
fn scrolled_position(settings: &Settings) -> Vec2 {
    let along = |axis: fn(Vec2) -> f64| {
        let part = |key, default| axis(settings.vector(key).unwrap_or(default));
        let screen = part(Key::ScreenOffset, Vec2::ZERO);
        let behind = screen * part(Key::ScrollScale, ONE) - part(Key::ScrollOffset, Vec2::ZERO);
        let period = part(Key::RepeatSize, Vec2::ZERO) * part(Key::Scale, ONE);
        screen - if period == 0.0 { behind } else { behind - period * (behind / period).floor() }
    };
    Vec2::new(along(|it| it.x), along(|it| it.y))
}

/// What places a control besides its stored corner. Each depends on sizes that only the game knows.
fn unknown_layout(role: Role, settings: &Settings) -> Option<&'static str> {
    const GROWS_AT_END: f64 = 1.0;
    const RIGHT_TO_LEFT: f64 = 3.0;
    let is_set = |key| settings.vector(key).is_some_and(|it| it != Vec2::ZERO);
    let grows_back = |key| settings.number(key).is_some_and(|it| it != GROWS_AT_END);
    let may_grow = role != Role::BareControl || is_set(Key::MinimumSize);
    let causes = [
        (settings.pair(Key::AnchorLeft, Key::AnchorTop) != Vec2::ZERO, "its anchors"),
        (may_grow && (grows_back(Key::GrowsX) || grows_back(Key::GrowsY)), "its grow direction"),
        (is_set(Key::PivotRatio), "its `pivot_offset_ratio`"),
        (settings.number(Key::LayoutDirection) == Some(RIGHT_TO_LEFT), "a right-to-left layout"),
        (settings.flag(Key::HasOffsetTransform) == Some(true), "its offset transform"),
    ];
    causes.into_iter().find_map(|(holds, cause)| holds.then_some(cause))
}

/// The editor stores where a follower is, but not once an outer scene has given its parent another curve.
fn is_outdated(follower: &Node<'_>, parent: &Node<'_>) -> bool {
    let placed =
        follower.entries.iter().rposition(|it| it.settings.vector(Key::Position).is_some());
    let curved = parent.entries.iter().rposition(|it| it.curve.is_some());
    placed.zip(curved).is_none_or(|(placed, curved)| {
        placed < curved && follower.entries[placed].place.file != parent.entries[curved].place.file
    })
}

/// A follower's transform, unless it has made progress.
fn at_start(curve: &Outline, settings: &Settings) -> Option<Affine> {
    let ahead = match *curve.edges.first()? {
        Edge::Cubic(first, second, end) => [first, second, end],
        ref edge => [edge.end(); 3],
    };
    let way = ahead.into_iter().map(|point| point - curve.start).find(|way| *way != Vec2::ZERO);
    let radians = way
        .filter(|_| settings.flag(Key::Rotates) != Some(false))
        .map(|way| libm::atan2(way.y, way.x));
    let shift = rotation(radians.unwrap_or(0.0))
        * settings.pair(Key::ShiftAlong, Key::ShiftAcross).to_point();
    let turn = rotation(radians.or(settings.number(Key::Radians)).unwrap_or(0.0));
    (settings.pair(Key::Progress, Key::Offset) == Vec2::ZERO).then(|| {
        Affine::translate(curve.start.to_vec2() + shift.to_vec2()) * turn * stretch(settings)
    })
}

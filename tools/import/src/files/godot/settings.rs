//! The stored properties that place a node, under the names of both versions.

use kurbo::{Affine, Vec2};

use super::syntax::Fields;
use crate::diagnostic::Result;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Key {
    Transform,
    Position,
    Radians,
    Degrees,
    Scale,
    Skew,
    TopLevel,
    Visible,
    /// A `CanvasLayer`'s position, and in Godot 3 a `PathFollow2D`'s progress.
    Offset,
    Left,
    Top,
    Pivot,
    PivotRatio,
    AnchorLeft,
    AnchorTop,
    GrowsX,
    GrowsY,
    MinimumSize,
    LayoutDirection,
    HasOffsetTransform,
    ScrollOffset,
    ScrollScale,
    ScreenOffset,
    RepeatSize,
    Progress,
    ShiftAlong,
    ShiftAcross,
    Rotates,
    /// A `Line2D`'s.
    Closed,
}

impl Key {
    fn of(name: &str) -> Option<Self> {
        Some(match name {
            "transform" => Self::Transform,
            "position" | "rect_position" => Self::Position,
            "rotation" => Self::Radians,
            "rotation_degrees" | "rect_rotation" => Self::Degrees,
            "scale" | "rect_scale" => Self::Scale,
            "skew" => Self::Skew,
            "top_level" => Self::TopLevel,
            "visible" => Self::Visible,
            "offset" => Self::Offset,
            "offset_left" | "margin_left" => Self::Left,
            "offset_top" | "margin_top" => Self::Top,
            "pivot_offset" | "rect_pivot_offset" => Self::Pivot,
            "pivot_offset_ratio" => Self::PivotRatio,
            "anchor_left" => Self::AnchorLeft,
            "anchor_top" => Self::AnchorTop,
            "grow_horizontal" => Self::GrowsX,
            "grow_vertical" => Self::GrowsY,
            "custom_minimum_size" | "rect_min_size" => Self::MinimumSize,
            "layout_direction" => Self::LayoutDirection,
            "offset_transform_enabled" => Self::HasOffsetTransform,
            "scroll_offset" => Self::ScrollOffset,
            "scroll_scale" => Self::ScrollScale,
            "screen_offset" => Self::ScreenOffset,
            "repeat_size" => Self::RepeatSize,
            "progress" | "progress_ratio" | "unit_offset" => Self::Progress,
            "h_offset" => Self::ShiftAlong,
            "v_offset" => Self::ShiftAcross,
            "rotate" | "rotates" => Self::Rotates,
            "closed" => Self::Closed,
            _ => return None,
        })
    }
}

#[derive(Clone, Copy)]
enum Setting {
    Flag(bool),
    Number(f64),
    Vector(Vec2),
    Transform(Affine),
}

/// Each key at most once. A value of another type than the one asked for belongs to a 3D node or a
/// script, and moves nothing in the plane.
#[derive(Clone, Default)]
pub(super) struct Settings(Vec<(Key, Setting)>);

impl Settings {
    pub fn read(properties: &Fields<'_>) -> Result<Self> {
        let mut settings = Self::default();
        for (name, value) in properties.iter() {
            let Some(key) = Key::of(name) else { continue };
            let setting = match value.raw.split('(').next().unwrap_or_default().trim() {
                "Vector2" => Setting::Vector(value.array("Vector2").map(|[x, y]| Vec2::new(x, y))?),
                "Transform2D" => Setting::Transform(Affine::new(value.array("Transform2D")?)),
                flag @ ("true" | "false") => Setting::Flag(flag == "true"),
                _ => {
                    let Some(number) = value.any_number() else { continue };
                    Setting::Number(number)
                }
            };
            match (key, setting) {
                (Key::Degrees, Setting::Number(it)) => {
                    settings.set(Key::Radians, Setting::Number(it.to_radians()))
                }
                _ => settings.set(key, setting),
            }
        }
        Ok(settings)
    }

    fn set(&mut self, key: Key, setting: Setting) {
        self.0.retain(|it| it.0 != key);
        self.0.push((key, setting));
    }

    fn get(&self, key: Key) -> Option<Setting> {
        self.0.iter().find(|it| it.0 == key).map(|it| it.1)
    }

    /// These, changed by a scene that instances or inherits them.
    pub fn overridden_by(mut self, outer: &Self) -> Self {
        // A layer stores its transform both whole and in parts, so a changed part outdates the whole.
        if [Key::Offset, Key::Scale, Key::Radians].iter().any(|&key| outer.get(key).is_some()) {
            self.0.retain(|it| it.0 != Key::Transform);
        }
        outer.0.iter().for_each(|&(key, setting)| self.set(key, setting));
        self
    }

    pub fn flag(&self, key: Key) -> Option<bool> {
        if let Setting::Flag(flag) = self.get(key)? { Some(flag) } else { None }
    }

    pub fn number(&self, key: Key) -> Option<f64> {
        if let Setting::Number(number) = self.get(key)? { Some(number) } else { None }
    }

    /// Two numbers, each of which is 0 unless it is stored.
    pub fn pair(&self, x: Key, y: Key) -> Vec2 {
        Vec2::new(self.number(x).unwrap_or(0.0), self.number(y).unwrap_or(0.0))
    }

    pub fn vector(&self, key: Key) -> Option<Vec2> {
        if let Setting::Vector(vector) = self.get(key)? { Some(vector) } else { None }
    }

    pub fn transform(&self) -> Option<Affine> {
        if let Setting::Transform(whole) = self.get(Key::Transform)? { Some(whole) } else { None }
    }
}

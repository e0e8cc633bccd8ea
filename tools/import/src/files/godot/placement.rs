//! Where a node is drawn, and whether it is shown.

use kurbo::{Affine, Vec2};

use super::syntax::Fields;
use crate::diagnostic::Result;
use crate::outline::rotation;

/// What a node's type means for its own place and for its children's.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) enum Role {
    /// A `Control`, or a node whose type is not known: any property that looks like a transform is one.
    #[default]
    CanvasItem,
    Node2D,
    /// It starts the chain of transforms afresh, for all below it.
    CanvasLayer,
    /// A viewport or a window, which has a canvas of its own.
    Viewport,
    /// It passes on no place and no visibility.
    Plain,
}

/// Godot's own nodes that are no `CanvasItem`, besides those whose names end in `3D`. The last lines are Godot 3's.
const PLAIN_TYPES: &str = "Node AnimationPlayer AnimationTree AudioStreamPlayer HTTPRequest InstancePlaceholder \
    MissingNode MultiplayerSpawner MultiplayerSynchronizer NavigationAgent2D ResourcePreloader ShaderGlobalsOverride \
    StatusIndicator Timer WorldEnvironment Decal FogVolume GridMap LightmapGI LightmapProbe ReflectionProbe \
    RootMotionView VoxelGI \
    AnimationTreePlayer NavigationAgent NavigationObstacle SkeletonIK Tween Spatial Area BoneAttachment Camera \
    CollisionShape DirectionalLight KinematicBody MeshInstance Navigation OmniLight Path PathFollow RayCast RigidBody \
    Skeleton SpotLight StaticBody VehicleBody";
const VIEWPORT_TYPES: &str = "Viewport SubViewport Window";
/// These are windows in Godot 4, and were controls in Godot 3.
const POPUP_TYPES: &str = "AcceptDialog ConfirmationDialog FileDialog Popup PopupMenu PopupPanel";

impl Role {
    pub fn of(kind: &str, is_godot_3: bool) -> Self {
        let is_among = |types: &str| types.split(' ').any(|it| it == kind);
        if is_among(VIEWPORT_TYPES) || (!is_godot_3 && is_among(POPUP_TYPES)) {
            Self::Viewport
        } else if matches!(kind, "CanvasLayer" | "ParallaxBackground") {
            Self::CanvasLayer
        } else if is_among(PLAIN_TYPES)
            || kind.ends_with("3D")
            || kind.starts_with("OpenXR")
            || (is_godot_3 && kind == "NavigationObstacle2D")
        {
            Self::Plain
        } else if kind.ends_with("2D") {
            Self::Node2D
        } else {
            Self::CanvasItem
        }
    }
}

/// The properties that place a `Node2D`, a `CanvasLayer` or a `Control`, under the names of both
/// versions. `None` is one that this scene leaves as it was.
#[derive(Clone, Copy, Default)]
pub(super) struct Settings {
    transform: Option<Affine>,
    position: Option<Vec2>,
    radians: Option<f64>,
    scale: Option<Vec2>,
    skew: Option<f64>,
    layer_offset: Option<Vec2>,
    left: Option<f64>,
    top: Option<f64>,
    pivot: Option<Vec2>,
    top_level: Option<bool>,
    visible: Option<bool>,
}

impl Settings {
    /// A value of another type belongs to a 3D node or a script, and moves nothing in the plane.
    pub fn read(properties: &Fields<'_>) -> Result<Self> {
        let first = |keys: &[&str]| keys.iter().find_map(|key| properties.get(key));
        let of_type = |keys: &[&str], wanted| {
            first(keys).filter(|it| it.raw.split('(').next().map(str::trim) == Some(wanted))
        };
        let vector = |keys: &[&str]| {
            of_type(keys, "Vector2")
                .map(|it| it.array("Vector2").map(|[x, y]| Vec2::new(x, y)))
                .transpose()
        };
        let number = |keys: &[&str]| first(keys).and_then(|it| it.any_number());
        let flag = |key| properties.get(key).and_then(|it| it.raw.parse().ok());
        let transform = of_type(&["transform"], "Transform2D").map(|it| it.array("Transform2D"));
        Ok(Self {
            transform: transform.transpose()?.map(Affine::new),
            position: vector(&["position", "rect_position"])?,
            radians: number(&["rotation"])
                .or(number(&["rotation_degrees", "rect_rotation"]).map(f64::to_radians)),
            scale: vector(&["scale", "rect_scale"])?,
            skew: number(&["skew"]),
            layer_offset: vector(&["offset"])?,
            left: number(&["offset_left", "margin_left"]),
            top: number(&["offset_top", "margin_top"]),
            pivot: vector(&["pivot_offset", "rect_pivot_offset"])?,
            top_level: flag("top_level"),
            visible: flag("visible"),
        })
    }

    /// These, changed by a scene that instances or inherits them.
    pub fn overridden_by(self, outer: &Self) -> Self {
        // A layer stores its transform both whole and in parts, so a changed part outdates the whole.
        let changes_a_part =
            outer.layer_offset.or(outer.scale).is_some() || outer.radians.is_some();
        Self {
            transform: outer.transform.or(self.transform.filter(|_| !changes_a_part)),
            position: outer.position.or(self.position),
            radians: outer.radians.or(self.radians),
            scale: outer.scale.or(self.scale),
            skew: outer.skew.or(self.skew),
            layer_offset: outer.layer_offset.or(self.layer_offset),
            left: outer.left.or(self.left),
            top: outer.top.or(self.top),
            pivot: outer.pivot.or(self.pivot),
            top_level: outer.top_level.or(self.top_level),
            visible: outer.visible.or(self.visible),
        }
    }

    fn own_transform(&self, role: Role) -> Affine {
        if let Some(transform) = self.transform {
            return transform;
        }
        let corner = Vec2::new(self.left.unwrap_or(0.0), self.top.unwrap_or(0.0));
        let (position, pivot) = match role {
            Role::CanvasLayer => (self.layer_offset.unwrap_or_default(), Vec2::ZERO),
            Role::Node2D => (self.position.unwrap_or_default(), Vec2::ZERO),
            _ => (self.position.unwrap_or(corner), self.pivot.unwrap_or_default()),
        };
        let scale = self.scale.unwrap_or(Vec2::new(1.0, 1.0));
        // Skew turns the y axis alone.
        let (sin, cos) = libm::sincos(self.skew.unwrap_or(0.0));
        Affine::translate(position + pivot)
            * rotation(self.radians.unwrap_or(0.0))
            * Affine::new([scale.x, 0.0, -sin * scale.y, cos * scale.y, 0.0, 0.0])
            * Affine::translate(-pivot)
    }
}

#[derive(Clone, Copy, Default)]
pub(super) struct Placement {
    pub transform: Affine,
    pub hidden: bool,
    /// The transform of the nearest `CanvasLayer`, which applies even where the chain is broken.
    canvas: Affine,
}

impl Placement {
    pub fn of_child(&self, role: Role, settings: &Settings) -> Self {
        let (own, hidden) = (settings.own_transform(role), settings.visible == Some(false));
        match role {
            Role::Viewport => Self::default(),
            Role::Plain => Self { transform: self.canvas, hidden: false, ..*self },
            Role::CanvasLayer => Self { transform: own, hidden, canvas: own },
            Role::CanvasItem | Role::Node2D => {
                let outer =
                    if settings.top_level == Some(true) { self.canvas } else { self.transform };
                Self { transform: outer * own, hidden: hidden || self.hidden, ..*self }
            }
        }
    }
}

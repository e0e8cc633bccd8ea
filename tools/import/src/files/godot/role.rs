//! Godot's types of node, by how they place their children.

/// What a node's type means for its own place and for its children's.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) enum Role {
    /// A node of a scene that could not be read: any property that looks like a transform is one.
    #[default]
    Unknown,
    Node2D,
    /// It is put on its parent's curve.
    PathFollow,
    /// It is placed by its scrolling.
    Parallax,
    /// A control whose size is what the scene stores.
    BareControl,
    /// A control that grows to hold its text or its picture.
    Control,
    /// The same, and it lays out the controls that are its children.
    Container,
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
/// Those besides the ones whose names end in `2D`.
const NODE_2D_TYPES: &str = "AnimatedSprite BackBufferCopy CanvasGroup CanvasModulate ParallaxLayer Sprite TileMap \
    TileMapLayer TouchScreenButton YSort";
const BARE_CONTROL_TYPES: &str = "Control ColorRect Panel ReferenceRect";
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
        } else if kind == "PathFollow2D" {
            Self::PathFollow
        } else if kind == "Parallax2D" {
            Self::Parallax
        } else if kind.ends_with("2D") || is_among(NODE_2D_TYPES) {
            Self::Node2D
        } else if is_among(BARE_CONTROL_TYPES) {
            Self::BareControl
        } else if kind.ends_with("Container") || kind.starts_with("Graph") {
            Self::Container
        } else {
            Self::Control
        }
    }

    pub fn is_control(self) -> bool {
        matches!(self, Self::BareControl | Self::Control | Self::Container)
    }
}

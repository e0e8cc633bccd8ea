//! Bridges, ground, and all that is asked of it.

use curveride::terrain::{
    Bridge, BridgeKind, Ground, GroundBuf, GroundError, GroundRider, Vertex, through,
};
use curveride::{Checksum, CubicBezier, Segment, Vec2};

use super::building::segment;
use super::dice::{Dice, Wild, keep};
use super::loading::{assert_reloads, damaged};

/// Points that most often go from left to right, starting at or near `from`.
fn rightward<S: Wild>(dice: &mut Dice, from: Vec2<S>) -> [Vec2<S>; 4] {
    let mut last = from;
    [0, 1, 2, 3].map(|index| {
        let (across, down) = (dice.number::<S>(), dice.number::<S>());
        let across = if across < S::ZERO { S::ZERO.saturating_sub(across) } else { across };
        let moves = [
            (across, down),
            (across, down),
            (across, S::ZERO),
            (S::ZERO, down),
            (S::ZERO, S::ZERO),
        ];
        if index > 0 || dice.flip() {
            last += dice.pick(&moves).into();
        }
        last
    })
}

fn piece<S: Wild>(dice: &mut Dice, from: Vec2<S>) -> Segment<S> {
    let [a, b, c, d] = rightward(dice, from);
    match dice.below(6) {
        4 => Segment::line(a, d),
        5 => segment(dice, a),
        _ => CubicBezier::new(a, b, c, d).into(),
    }
}

fn kind<S: Wild>(dice: &mut Dice) -> BridgeKind<S> {
    let kinds = [BridgeKind::Slope, BridgeKind::Curvature, BridgeKind::CatmullRom(dice.ratio())];
    dice.pick(&kinds)
}

fn change<S: Wild, const N: usize>(
    dice: &mut Dice,
    hills: &mut GroundBuf<S, N>,
) -> Result<(), GroundError> {
    let end = hills.ground().end().unwrap_or_else(|| dice.point());
    let (next, x) = (piece(dice, end), x_on(dice, hills.ground()));
    match dice.below(12) {
        0..3 => return hills.push(next),
        3..6 => return hills.push_bridged(kind(dice), next),
        6 => return hills.append(through(&rightward(dice, end)[..dice.below(5)])),
        7 => {
            let after = piece(dice, next.end());
            let (before, bridge, after) =
                Bridge::at_corner(kind(dice), next, after, dice.number())?;
            return hills.append([before].into_iter().chain(bridge.segments()).chain([after]));
        }
        8 => {
            keep(Bridge::across(kind(dice), next, piece(dice, next.end())));
            return hills
                .append(Bridge::catmull_rom(rightward(dice, end), dice.ratio())?.segments());
        }
        9 => return hills.shift_origin(dice.point::<S>()),
        10 => hills.drop_before(x),
        _ if dice.below(4) == 3 => hills.clear(),
        _ => {}
    }
    Ok(())
}

fn hills<S: Wild, const N: usize>(dice: &mut Dice) -> GroundBuf<S, N> {
    let mut hills = GroundBuf::new();
    for _ in 0..dice.below(8) {
        let before = hills.clone();
        if let Err(error) = change(dice, &mut hills) {
            assert_eq!((&hills, hills.checksum()), (&before, before.checksum()), "{error}");
        }
    }
    hills
}

fn x_on<S: Wild>(dice: &mut Dice, ground: Ground<'_, S>) -> S {
    match ground.pieces().nth(dice.below(ground.piece_count() + 1)) {
        Some(piece) if dice.below(4) == 3 => piece.end().x,
        Some(piece) => (piece.start() + (piece.end() - piece.start()) * dice.ratio::<S>()).x,
        None => dice.number(),
    }
}

fn explore<S: Wild>(dice: &mut Dice, ground: Ground<'_, S>, mut rider: Option<GroundRider>) {
    if dice.flip() {
        dice.go_wild();
    }
    for _ in 0..3 {
        let x = x_on(dice, ground);
        assert_eq!(ground.at(x).map(|surface| surface.position.y), ground.height(x), "{x:?}");
        keep(ground.columns(x, dice.number()).take(20).last());
        let from = Vec2::new(x, ground.height(x).unwrap_or(x).saturating_sub(dice.number()));
        if let Some(landing) = ground.land(from, Vec2::new(x_on(dice, ground), dice.point().y)) {
            assert!(S::ZERO <= landing.fraction && landing.fraction <= S::ONE, "{landing:?}");
        }
        if let Some(rider) = &mut rider {
            keep((rider.advance(ground, dice.number()), rider.surface(ground)));
        }
        rider = GroundRider::new(ground, x);
        assert_eq!(
            rider.and_then(|rider| rider.surface(ground)).is_some(),
            ground.height(x).is_some()
        );
    }

    let mut mesh =
        if dice.flip() { ground.fill(dice.number()) } else { ground.strip(dice.number()) };
    for _ in 0..dice.below(4) {
        mesh = match dice.below(4) {
            0 => mesh.tolerance(dice.number()),
            1 => mesh.divisions(dice.pick(&[0, 1, 2, 7, 300])),
            2 => mesh.between(x_on(dice, ground), x_on(dice, ground)),
            _ => mesh.texture_length(dice.number()),
        };
    }
    keep(mesh.triangles().take(30).last());
    let (room, mut vertices, mut indices) =
        (dice.pick(&[200, 0, 1]), [Vertex::default(); 200], [0; 600]);
    if let Ok((vertices, indices)) = mesh.write(&mut vertices[..room], &mut indices[..3 * room]) {
        assert!(indices.iter().all(|&index| usize::from(index) < vertices.len()));
        assert_eq!(indices.len(), 3 * mesh.triangles().count());
    }
}

pub fn ground<S: Wild>(dice: &mut Dice) {
    match dice.below(8) {
        6 => ground_of::<S, 0>(dice),
        7 => ground_of::<S, 1>(dice),
        _ => ground_of::<S, 7>(dice),
    }
}

fn ground_of<S: Wild, const N: usize>(dice: &mut Dice) {
    let (hills, other) = (hills::<S, N>(dice), hills::<S, 2>(dice));
    assert_reloads(&hills);
    let stranger = GroundRider::new(other.ground(), x_on(dice, other.ground()));
    explore(dice, hills.ground(), stranger);
}

pub fn loaded_ground<S: Wild>(dice: &mut Dice) {
    let hills = hills::<S, 4>(dice);
    let rider = GroundRider::new(hills.ground(), x_on(dice, hills.ground()));
    let rider = rider.and_then(|rider| damaged(dice, &rider));
    let loaded = damaged(dice, &hills).unwrap_or(hills);
    assert_reloads(&loaded);
    explore(dice, loaded.ground(), rider);
}

//! A boarder on endless hills, who speeds up downhill and leaves the ground at crests. Writes `hills.gif`.
//!
//! All but `main` is fixed point, allocates nothing and draws through embedded-graphics, so it suits a microcontroller.

mod common;

use curveride::terrain::{Body, BridgeKind, GroundBuf, GroundError};
use curveride::{CubicBezier, I16F16, Vec2};
use curveride_draw::{Canvas, palette};
use embedded_graphics::pixelcolor::Rgb888;
use embedded_graphics::prelude::*;
use embedded_graphics::primitives::{Circle, Line, PrimitiveStyle, Rectangle, Triangle};

const SCREEN: Size = Size::new(320, 180);
/// Where on the screen the camera keeps the boarder.
const FOCUS: (i32, i32) = (90, 80);
/// Half a tree's width.
const TREE_REACH: i32 = 7;
/// The origin moves to the camera once that is this far from it.
const SHIFT_AT: i32 = 1_024;

/// In pixels a frame, each frame.
const GRAVITY: I16F16 = I16F16::lit("0.11");
/// The share of its speed that the board loses in a frame.
const FRICTION: I16F16 = I16F16::lit("0.0058");
const SLOWEST: I16F16 = I16F16::lit("2.5");

struct World {
    hills: GroundBuf<I16F16, 16>,
    random: fastrand::Rng,
    boarder: Body<I16F16>,
    /// The screen's top left corner.
    camera: Vec2<I16F16>,
}

impl World {
    fn new() -> Result<Self, GroundError> {
        let mut hills = GroundBuf::new();
        hills.push(CubicBezier::new((-100, -30), (-20, -30), (60, 30), (140, 70)))?;
        let position = Vec2::from((0, -20));
        let mut boarder = Body::new(hills.ground(), position);
        boarder.set_speed(SLOWEST);
        Ok(Self {
            hills,
            random: fastrand::Rng::with_seed(3),
            boarder,
            camera: position - FOCUS.into(),
        })
    }

    fn step(&mut self) -> Result<(), GroundError> {
        self.boarder.step(self.hills.ground(), GRAVITY, I16F16::ZERO);
        if self.boarder.is_riding() {
            let speed = self.boarder.speed();
            self.boarder.set_speed((speed - FRICTION * speed).max(SLOWEST));
        }
        let wanted = self.boarder.pose().position - FOCUS.into();
        self.camera = Vec2::new(wanted.x, self.camera.y + (wanted.y - self.camera.y) / 12);

        self.hills.drop_before(self.camera.x);
        while let Some((x, y)) = self.hills.ground().end().map(Vec2::pixel)
            && x < self.camera.pixel().0 + SCREEN.width as i32 + TREE_REACH
        {
            // A hill rises a little and then falls a lot. The bridge makes the dip before it.
            let (x, y) = (x + self.random.i32(70..110), y + self.random.i32(10..25));
            let (third, rise, fall) =
                (self.random.i32(55..85), self.random.i32(30..48), self.random.i32(55..90));
            let hill = CubicBezier::new(
                (x, y),
                (x + third, y - rise),
                (x + 2 * third, y + fall / 3),
                (x + 3 * third, y + fall),
            );
            self.hills.push_bridged(BridgeKind::Curvature, hill)?;
        }

        if self.camera.x > SHIFT_AT {
            let origin = Vec2::from(self.camera.pixel());
            self.hills.shift_origin(origin)?;
            self.boarder.shift_origin(origin);
            self.camera -= origin;
        }
        Ok(())
    }

    fn draw<D: DrawTarget<Color: From<Rgb888>>>(&self, display: &mut D) -> Result<(), D::Error> {
        let filled = |color: Rgb888| PrimitiveStyle::with_fill(color.into());
        let stroked = |color: Rgb888, width| PrimitiveStyle::with_stroke(color.into(), width);
        let (left, top) = self.camera.pixel();
        let on_screen = |place: Vec2<I16F16>| Point::from(place) - Point::new(left, top);
        let ground = self.hills.ground();

        display.clear(palette::BACKGROUND.into())?;
        Circle::new(Point::new(255, 18), 26).into_styled(filled(palette::YELLOW)).draw(display)?;

        // A tree on each piece that is wide enough, so that the speed shows.
        for piece in ground.pieces().filter(|piece| piece.end().x - piece.start().x > 30) {
            let foot = on_screen(piece.start());
            let [a, b, c] = [(0, -26), (-TREE_REACH, 6), (TREE_REACH, 6)]
                .map(|corner| foot + Point::from(corner));
            Triangle::new(a, b, c).into_styled(filled(palette::GREEN)).draw(display)?;
        }

        let heights = ground.columns(I16F16::from_num(left), I16F16::ONE);
        for (x, height) in (0..SCREEN.width as i32).zip(heights) {
            let Some(height) = height else { continue };
            let surface = Point::new(x, height.round().to_num::<i32>() - top);
            let below = Rectangle::new(surface, Size::new(1, 2 * SCREEN.height));
            display.fill_solid(&below, palette::FAINT.into())?;
            display.fill_solid(&Rectangle::new(surface, Size::new(1, 5)), palette::INK.into())?;
        }

        let (position, ahead) =
            (self.boarder.pose().position, self.boarder.velocity().normalized());
        let part = |along: i32, up: i32| {
            let above = Vec2::new(ahead.y, -ahead.x) * I16F16::from_num(up);
            on_screen(position + ahead * I16F16::from_num(along) + above)
        };
        for (from, to) in
            [((-4, 3), (0, 9)), ((4, 3), (0, 9)), ((0, 9), (2, 14)), ((-5, 12), (8, 12))]
        {
            let limb = Line::new(part(from.0, from.1), part(to.0, to.1));
            limb.into_styled(stroked(palette::ORANGE, 2)).draw(display)?;
        }
        Circle::with_center(part(3, 17), 6).into_styled(filled(palette::ORANGE)).draw(display)?;
        Line::new(part(-9, 2), part(9, 2)).into_styled(stroked(palette::CYAN, 2)).draw(display)
    }
}

fn main() -> common::Outcome {
    let (mut world, mut outcome) = (World::new()?, Ok(()));
    let backdrop = Canvas::new(SCREEN.width as u16, SCREEN.height as u16);
    common::record("hills.gif", &backdrop, 420, |_, canvas| {
        outcome = outcome.and_then(|()| world.step());
        let Ok(()) = world.draw(canvas);
    })?;
    Ok(outcome?)
}

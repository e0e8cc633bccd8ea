//! Draws the hills. The game itself is `rules::hills`.

#![no_std]
#![no_main]

mod snow;

use agb::display::object::{AffineMode, Object, ObjectAffine, Sprite};
use agb::display::{GraphicsFrame, Priority};
use agb::dma::HBlankDma;
use curveride::{I16F16, Pose};
use curveride_gba::sprites::{corner, facing};
use curveride_gba::text::Text;
use curveride_gba::{background, buttons, sky};
use rules::hills::{Game, Look};

agb::include_aseprite!(
    mod sprites,
    32x32 "gfx/boarder.png",
    8x8 "gfx/coin.png",
    "gfx/pine.png"
);
agb::include_background_gfx!(
    mod backgrounds,
    PEAKS => deduplicate "gfx/peaks.png",
    FOREST => deduplicate "gfx/forest.png",
    FONT => deduplicate "gfx/font.png",
);

const PIXELS_A_METRE: i32 = 8;
/// The advice is shown for this far.
const ADVICE_METRES: i32 = 60;

#[agb::entry]
fn main(mut gba: agb::Gba) -> ! {
    let mut graphics = gba.graphics.get();
    graphics.set_background_palettes(backgrounds::PALETTES);
    graphics.set_background_palette(snow::PALETTE_NUMBER, &snow::PALETTE);
    let mut peaks = background(Priority::P3, &backgrounds::PEAKS, 1);
    let mut forest = background(Priority::P2, &backgrounds::FOREST, 1);
    let mut text = Text::new(&backgrounds::FONT);
    let sky = sky();

    let mut game = Game::default();
    let mut snow = snow::Snow::new(&game);
    let mut clock = 0_usize;
    loop {
        game.update(buttons());
        clock = clock.wrapping_add(1);

        let (x, _) = game.scroll();
        let metres = x / PIXELS_A_METRE;
        text.write(1, 0, format_args!("$ {}", game.coins));
        text.write(19, 0, format_args!("{metres:>8} M"));
        text.write(10, 3, if metres < ADVICE_METRES { "A TO JUMP" } else { "         " });

        let mut frame = graphics.frame();
        text.show(&mut frame);
        snow.show(&game, &mut frame);
        game.sprites().for_each(|sprite| show(sprite.look, sprite.pose, clock >> 3, &mut frame));
        forest.set_scroll_pos((x >> 2, 0)).show(&mut frame);
        peaks.set_scroll_pos((x >> 4, 0)).show(&mut frame);
        HBlankDma::new(frame.background_palette_colour_dma(0, 0), &sky).show(&mut frame);
        frame.commit();
    }
}

fn show(look: Look, pose: Pose<I16F16>, tick: usize, frame: &mut GraphicsFrame) {
    let picture: &Sprite = match look {
        Look::Riding => sprites::BOARDER.sprite(tick % 2),
        Look::Flying => sprites::BOARDER.sprite(2),
        Look::Coin => sprites::COIN.animation_sprite(tick),
        Look::Pine => sprites::PINE.sprite(0),
    };
    let Some(corner) = corner(pose.position, picture.size().to_width_height().0 as i32) else {
        return;
    };
    match look {
        // The one sprite that turns can have a matrix of its own, for its exact heading.
        Look::Riding | Look::Flying => {
            let mut boarder = ObjectAffine::new(picture, facing(pose.heading), AffineMode::Affine);
            boarder.set_pos(corner).show(frame);
        }
        Look::Coin => Object::new(picture).set_pos(corner).set_priority(Priority::P1).show(frame),
        Look::Pine => Object::new(picture).set_pos(corner).set_priority(Priority::P2).show(frame),
    }
}

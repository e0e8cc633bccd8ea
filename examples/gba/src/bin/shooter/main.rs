//! Draws the shooter. The game itself is `rules::shooter`.

#![no_std]
#![no_main]

mod hud;
mod player;

use agb::display::Priority;
use curveride_gba::sprites::Turntable;
use curveride_gba::{background, buttons};
use rules::shooter::{EFFECT_FRAMES, Game, Look};

agb::include_aseprite!(mod sprites, 16x16 "gfx/swarm.png");
agb::include_background_gfx!(
    mod backgrounds,
    NEBULA => deduplicate "gfx/nebula.png",
    STARS => deduplicate "gfx/stars.png",
    PLAYER => deduplicate "gfx/player.png",
    FONT => deduplicate "gfx/font.png",
);

/// A flash or a blast has four pictures.
const FRAMES_A_PICTURE: u8 = EFFECT_FRAMES / 4;

#[agb::entry]
fn main(mut gba: agb::Gba) -> ! {
    let mut graphics = gba.graphics.get();
    graphics.set_background_palettes(backgrounds::PALETTES);
    let mut nebula = background(Priority::P3, &backgrounds::NEBULA, 2);
    let mut stars = background(Priority::P2, &backgrounds::STARS, 1);
    let mut swarm = Turntable::new(sprites::SWARM.sprites(), Priority::P1);
    let player = player::Layer::new();
    let mut hud = hud::Hud::new();

    let mut game = Game::NEW;
    let mut clock = 0_i32;
    loop {
        game.update(buttons());
        clock = clock.wrapping_sub(1);

        let mut frame = graphics.frame();
        hud.show(&game, &mut frame);
        player.show(&game.player, clock, &mut frame);
        game.sprites().for_each(|sprite| swarm.show(picture(sprite.look), sprite.pose, &mut frame));
        stars.set_scroll_pos((0, clock)).show(&mut frame);
        nebula.set_scroll_pos((0, clock >> 2)).show(&mut frame);
        frame.commit();
    }
}

/// Its place in `swarm.png`.
fn picture(look: Look) -> usize {
    usize::from(match look {
        Look::Ship(model) => model,
        Look::Flash(age) => 4 + age / FRAMES_A_PICTURE,
        Look::Blast(age) => 8 + age / FRAMES_A_PICTURE,
        Look::Bomb => 12,
    })
}

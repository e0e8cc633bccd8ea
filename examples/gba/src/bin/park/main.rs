//! Draws the park. The game itself is `rules::park`.

#![no_std]
#![no_main]

use agb::display::Priority;
use agb::display::object::{AffineMode, ObjectAffine};
use agb::display::tiled::{InfiniteScrolledMap, PartialUpdateStatus, TileSetting};
use agb::dma::HBlankDma;
use agb::fixnum::Vector2D;
use curveride_gba::sprites::{corner, facing};
use curveride_gba::{background, blank, buttons, sky};
use rules::park::Game;

agb::include_aseprite!(mod sprites, 32x32 "gfx/boarder.png");
agb::include_background_gfx!(
    mod backgrounds,
    PEAKS => deduplicate "gfx/peaks.png",
    FOREST => deduplicate "gfx/forest.png",
    // `curveride ground` draws this from `routes/park.svg`.
    PARK => deduplicate "gfx/park.png",
);

#[agb::entry]
fn main(mut gba: agb::Gba) -> ! {
    let mut graphics = gba.graphics.get();
    graphics.set_background_palettes(backgrounds::PALETTES);
    let mut peaks = background(Priority::P3, &backgrounds::PEAKS, 1);
    let mut forest = background(Priority::P2, &backgrounds::FOREST, 1);
    let sky = sky();

    let mut game = Game::default();
    let mut park = InfiniteScrolledMap::new(blank(Priority::P1));
    let tile = |place| (&backgrounds::PARK.tiles, tile_at(place));
    while park.set_scroll_pos(game.scroll, tile) == PartialUpdateStatus::Continue {}
    loop {
        game.update(buttons());

        let mut frame = graphics.frame();
        let pose = game.boarder();
        if let Some(corner) = corner(pose.position, 32) {
            let picture = sprites::BOARDER.sprite(if game.body.is_riding() { 0 } else { 2 });
            let mut boarder = ObjectAffine::new(picture, facing(pose.heading), AffineMode::Affine);
            boarder.set_pos(corner).show(&mut frame);
        }
        park.set_scroll_pos(game.scroll, tile);
        park.show(&mut frame);
        forest.set_scroll_pos((game.scroll.0 >> 2, 0)).show(&mut frame);
        peaks.set_scroll_pos((game.scroll.0 >> 4, 0)).show(&mut frame);
        HBlankDma::new(frame.background_palette_colour_dma(0, 0), &sky).show(&mut frame);
        frame.commit();
    }
}

fn tile_at(Vector2D { x, y }: Vector2D<i32>) -> TileSetting {
    let picture = &backgrounds::PARK;
    let is_inside = (x as usize) < picture.width && (y as usize) < picture.height;
    if is_inside {
        picture.tile_settings[y as usize * picture.width + x as usize]
    } else {
        TileSetting::BLANK
    }
}

/* The part that is the same on every console. It plays the stage of level.svg, whose ships shoot at
 * a walker on the ground wherever they pass a "fire" marker. */
#include "game.h"
#include "level.h"

/* The walker has the last sprite. */
enum { POOL = MAX_SPRITES - 1, SPREAD = 0x600, REPEAT_AFTER_FRAMES = 300 };
#define LEVEL_WIDTH CR_FIXED(240)

static CR_PLAYER(POOL) player;
static cr_pose walker;
static int frames_since_wave;

static void draw_track(const cr_track *track) {
    for (int32_t distance = 0; distance < cr_length(track); distance += CR_FIXED(5)) {
        cr_pose pose = cr_pose_at(track, distance);
        draw_dot(cr_pixel(pose.x), cr_pixel(pose.y));
    }
}

void game_start(void) {
    draw_track(&level_patrol);
    draw_track(&level_swoop);
    for (int32_t x = 0; x < LEVEL_WIDTH; x += CR_FIXED(4)) {
        int top = cr_pixel(cr_ground_height(&level_ground, x));
        for (int y = top; y < 160; y++) draw_dot(cr_pixel(x), y);
    }
    cr_player_start(&player, &level_stage);
}

static void draw(int number, cr_pose pose, int is_shot, enum ship_colour colour) {
    unsigned picture = is_shot ? SHOT_PICTURE : cr_sector(pose.heading, HEADINGS);
    draw_ship(number, cr_pixel(pose.x), cr_pixel(pose.y), picture, colour);
}

static void walk(void) {
    cr_pose centre;
    walker.x = walker.x + CR_FIXED(0.5) < LEVEL_WIDTH ? walker.x + CR_FIXED(0.5) : 0;
    walker.y = cr_ground_height(&level_ground, walker.x);
    walker.heading = cr_aim(CR_FIXED(1), cr_ground_slope(&level_ground, walker.x));
    /* Its centre is 5 pixels out of the ground. */
    centre = walker;
    centre.x += 5 * cr_sine(walker.heading);
    centre.y -= 5 * cr_cosine(walker.heading);
    draw(POOL, centre, 0, ORANGE);
}

/* A fan of shots. Those that find the pool full are not fired. */
static void fire(cr_pose from, int16_t shots) {
    cr_launch launch = cr_launch_new(LEVEL_FLIGHT_SHOT);
    cr_launch_at(&launch, from.x, from.y);
    cr_launch_aim(&launch, cr_aim(walker.x - from.x, walker.y - from.y));
    cr_launch_turn(&launch, (uint16_t)(-SPREAD / 2 * (shots - 1)));
    for (; shots > 0; shots--) {
        cr_player_launch(&player, &launch);
        cr_launch_turn(&launch, SPREAD);
    }
}

void game_frame(void) {
    walk();
    if (++frames_since_wave == REPEAT_AFTER_FRAMES) {
        cr_launch again = cr_launch_new(LEVEL_FLIGHT_SWOOP);
        cr_player_launch_wave(&player, &again);
        frames_since_wave = 0;
    }
    cr_player_step(&player);
    for (int number = 0; number < POOL; number++) {
        if (!player.ships[number].is_alive) hide_ship(number);
    }
    CR_FOR_EACH_SHIP(ship, &player) {
        int is_shot = ship->flight == LEVEL_FLIGHT_SHOT;
        draw(ship->number, ship->pose, is_shot, is_shot ? ORANGE : BLUE);
        for (unsigned i = 0; i < ship->marker_count; i++) {
            cr_marker marker = cr_ship_marker(ship, i);
            if (marker.kind != LEVEL_MARKER_FIRE) continue;
            fire(ship->pose, (int16_t)cr_property_of(marker.properties, LEVEL_KEY_SHOTS).whole);
        }
    }
}

/* An arrowhead or a ball, so that the examples need no art. */
int ship_covers(unsigned picture, int x, int y) {
    static const int16_t sines[HEADINGS] = {0, 24,  45,  59,  64,  59,  45,  24,
                                            0, -24, -45, -59, -64, -59, -45, -24};
    int16_t sine = sines[picture % HEADINGS], cosine = sines[(picture + HEADINGS / 4) % HEADINGS];
    /* From the centre: first in half pixels, then along and across the ship in 128ths. */
    int16_t dx = (int16_t)(2 * x + 1 - SHIP_SIZE), dy = (int16_t)(2 * y + 1 - SHIP_SIZE);
    int ahead = dx * cosine + dy * sine, aside = dy * cosine - dx * sine;
    if (picture == SHOT_PICTURE) return dx * dx + dy * dy < 16;
    if (aside < 0) aside = -aside;
    return ahead + 2 * aside < 8 * 128 && 2 * ahead + aside > -6 * 128;
}

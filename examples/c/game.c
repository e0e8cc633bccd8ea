/* The part that is the same on every console: two mirrored waves swoop past a patrol, and each ship
 * of a wave turns orange at the "fire" marker. */
#include "game.h"
#include "level.h"

enum { WAVE = 6, PATROL = 4 };
#define GAP CR_FIXED(24)

static cr_follower wave[WAVE], patrol[PATROL];
static enum ship_colour colours[WAVE];
static cr_placement mirror;

static void draw_dots(const cr_track *track, const cr_placement *placement) {
    for (int32_t distance = 0; distance < cr_length(track); distance += CR_FIXED(5)) {
        cr_pose pose = cr_place(placement, cr_pose_at(track, distance));
        draw_dot(cr_pixel(pose.x), cr_pixel(pose.y));
    }
}

static void draw(int number, cr_pose pose, enum ship_colour colour) {
    unsigned picture = cr_sector(pose.heading, SHIP_PICTURES);
    draw_ship(number, cr_pixel(pose.x), cr_pixel(pose.y), picture, colour);
}

void game_start(void) {
    cr_placement unmoved = cr_placement_new();
    mirror = cr_placement_new();
    cr_mirror_x(&mirror, CR_FIXED(120));
    draw_dots(&level_patrol, &unmoved);
    draw_dots(&level_swoop, &unmoved);
    draw_dots(&level_swoop, &mirror);

    for (int i = 0; i < WAVE; i++) {
        wave[i] = cr_follower_new(LEVEL_SWOOP_SPEED_FIXED, CR_LOOP);
        cr_set_delay(&wave[i], GAP * i);
    }
    for (int i = 0; i < PATROL; i++) {
        patrol[i] = cr_follower_new(LEVEL_PATROL_SPEED_FIXED, CR_LOOP);
        cr_seek(&patrol[i], &level_patrol, GAP * i);
    }
}

void game_frame(void) {
    for (int i = 0; i < WAVE; i++) {
        cr_move move = cr_step_detailed(&wave[i], &level_swoop);
        cr_passed markers =
            cr_markers_passed(&move, &level_swoop, level_swoop_markers, LEVEL_SWOOP_MARKER_COUNT);
        cr_passed waypoints = cr_waypoints_passed(&move, &level_swoop);
        while (cr_next_passed(&markers)) {
            if (markers.index == LEVEL_SWOOP_MARKER_FIRE) colours[i] = ORANGE;
        }
        while (cr_next_passed(&waypoints)) {
            if (waypoints.index == 0) colours[i] = BLUE;
        }
        draw(i, move.pose, colours[i]);
        draw(WAVE + i, cr_place(&mirror, move.pose), colours[i]);
    }
    for (int i = 0; i < PATROL; i++) draw(2 * WAVE + i, cr_step(&patrol[i], &level_patrol), BLUE);
}

/* An arrowhead, so that the examples need no art. */
int ship_covers(unsigned picture, int x, int y) {
    static const int16_t sines[SHIP_PICTURES] = {0, 24,  45,  59,  64,  59,  45,  24,
                                                 0, -24, -45, -59, -64, -59, -45, -24};
    int16_t sine = sines[picture], cosine = sines[(picture + SHIP_PICTURES / 4) % SHIP_PICTURES];
    /* From the centre: first in half pixels, then along and across the ship in 128ths. */
    int16_t dx = (int16_t)(2 * x + 1 - SHIP_SIZE), dy = (int16_t)(2 * y + 1 - SHIP_SIZE);
    int ahead = dx * cosine + dy * sine, aside = dy * cosine - dx * sine;
    if (aside < 0) aside = -aside;
    return ahead + 2 * aside < 8 * 128 && 2 * ahead + aside > -6 * 128;
}

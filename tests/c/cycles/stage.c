/* The C rows of `cargo xtask cycles` for the Rust benchmark's stage, and for ground. */
#include "stage.h"
#include "../board/board.h"
#include "hills.h"

#if defined(__AVR__)
#define MACHINE "-avr"
enum { BUDGET = 2000 };
#elif defined(__m68k__)
#define MACHINE "-megadrive"
enum { BUDGET = 2400 };
#else
#define MACHINE ""
enum { BUDGET = 300, GROUND_BUDGET = 150 };
#endif

#define OWN_FUNCTION __attribute__((noinline))
enum { FRAMES = 350, WALKERS = 128 };

static CR_PLAYER(STAGE_PEAK_SHIPS) player;
/* These are not static, so that the compiler must work them out. */
cr_pose poses[STAGE_PEAK_SHIPS];
int32_t bullets, xs[WALKERS], heights[WALKERS];

/* What a game does: it steps, stores each ship's pose, and acts on its markers. */
static OWN_FUNCTION uint32_t stage_frame(void) {
    cr_pose *pose = poses;
    cr_player_step(&player);
    CR_FOR_EACH_SHIP(ship, &player) {
        *pose++ = ship->pose;
        for (unsigned i = 0; i < ship->marker_count; i++) {
            const cr_marker marker = cr_ship_marker(ship, i);
            if (marker.kind != STAGE_MARKER_FIRE) continue;
            bullets += cr_property_of(marker.properties, STAGE_KEY_BULLETS).whole;
        }
    }
    return (uint32_t)(pose - poses);
}

static void report(uint32_t cycles, uint32_t count, int32_t budget) {
    print_line("cycles", (int32_t)((cycles + count - 1) / count));
    print_line("budget", budget);
}

#ifdef __arm__
static OWN_FUNCTION void ground_frame(void) {
    for (int i = 0; i < WALKERS; i++) heights[i] = cr_ground_height(&hills_ground, xs[i]);
}
#endif

int main(void) {
    uint32_t ships = 0;
    board_start();
    print("row c-stage" MACHINE "\n");
    cr_player_start(&player, &stage_stage);
    stopwatch_start();
    for (int frame = 0; frame < FRAMES; frame++) ships += stage_frame();
    report(stopwatch_cycles(), ships, BUDGET);
#ifdef __arm__
    print("row c-ground-height\n");
    for (int i = 0; i < WALKERS; i++) xs[i] = i * CR_FIXED(37.3);
    stopwatch_start();
    ground_frame();
    report(stopwatch_cycles(), WALKERS, GROUND_BUDGET);
#endif
    return finish();
}

/* The C rows of `cargo xtask cycles`, printed as tests/firmware/cycles prints its own: sprites,
 * spread evenly over the same figure of eight, loop round it at 1.5 pixels a frame. */
#include "../board/board.h"
#include "eight.h"
#include "table.h"

#if defined(__AVR__)
#define MACHINE "-avr"
enum { SPRITES = 8, FRAMES = 480, BUDGET = 1600 };
#elif defined(__m68k__)
#define MACHINE "-megadrive"
enum { SPRITES = 128, FRAMES = 240, BUDGET = 1700 };
#else
#define MACHINE ""
enum { SPRITES = 128, FRAMES = 60, BUDGET = 280, FAST_BUDGET = 125 };
#endif

#define SPEED CR_FIXED(1.5)
#define OWN_FUNCTION __attribute__((noinline))
/* In this many frames one of 128 sprites covers the gap to the next. */
enum { SAMPLED_FRAMES = 4, TO_16_16 = 1 << (16 - PIXEL_BITS) };

static const uint8_t points[3 * CUBICS + 1][2] = {
    {20, 80},   {20, 30},   {60, 12},  {90, 40},  {120, 68}, {125, 98}, {155, 124},
    {185, 150}, {222, 125}, {222, 80}, {222, 40}, {188, 10}, {158, 36}, {128, 62},
    {112, 104}, {84, 126},  {56, 148}, {20, 125}, {20, 80},
};

/* The poses are not static, so that the compiler must work out the headings too. */
static cr_follower followers[SPRITES];
cr_pose poses[SPRITES];
static length_table table;
static table_place places[SPRITES];
table_pose table_poses[SPRITES];

static OWN_FUNCTION void step_frame(void) {
    for (int i = 0; i < SPRITES; i++) poses[i] = cr_step(&followers[i], &eight_eight);
}

static OWN_FUNCTION void table_frame(void) {
    for (int i = 0; i < SPRITES; i++) {
        table_advance(&table, &places[i], SPEED / TO_16_16);
        table_poses[i] = table_pose_at(&table, places[i]);
    }
}

static void time_frames(void (*frame)(void)) {
    const uint32_t steps = (uint32_t)FRAMES * SPRITES;
    stopwatch_start();
    for (int i = 0; i < FRAMES; i++) frame();
    print_line("cycles", (int32_t)((stopwatch_cycles() + steps - 1) / steps));
}

/* Gives the host a sprite's place, to compare with the true curve. */
static void print_sample(int32_t distance, int32_t x, int32_t y) {
    print("sample");
    print_number(distance);
    print_number(x);
    print_line("", y);
}

static void print_bytes(uint32_t route, uint32_t sprite) {
    print("bytes");
    print_number((int32_t)route);
    print_line("", (int32_t)sprite);
}

static void measure_followers(void (*frame)(void), int32_t budget) {
    const cr_track *track = &eight_eight;
    uint32_t pieces = (uint32_t)(cri_last(track) - cri_first(track)) + 1;
    for (int i = 0; i < SPRITES; i++) {
        followers[i] = cr_follower_new(SPEED, CR_LOOP);
        cr_seek(&followers[i], track, cr_length(track) / SPRITES * i);
    }
    time_frames(frame);
    print_line("budget", budget);
    print_bytes(sizeof(cri_track) + pieces * sizeof(cri_piece), sizeof(cr_follower));
    for (int sampled = 0; sampled < SAMPLED_FRAMES; sampled++) {
        frame();
        for (int i = 0; i < SPRITES; i++) {
            print_sample(cr_distance(&followers[i]), poses[i].x, poses[i].y);
        }
    }
}

static void measure_table(void (*frame)(void)) {
    const uint16_t gap = (uint16_t)(cr_length(&eight_eight) / SPRITES / TO_16_16);
    table_place place = {0, 0};
    for (int i = 0; i < SPRITES; i++) {
        places[i] = place;
        table_advance(&table, &place, gap);
    }
    time_frames(frame);
    print_bytes(sizeof table, sizeof(table_place));
    for (int i = 0; i < SPRITES; i++) {
        int32_t distance = places[i].into;
        for (unsigned chord = 0; chord < places[i].chord; chord++) distance += table.lengths[chord];
        print_sample(distance * TO_16_16, table_poses[i].x * TO_16_16, table_poses[i].y * TO_16_16);
    }
}

#ifdef __arm__
static FAST_CODE void fast_frame(void) { cr_step_all(followers, &eight_eight, poses, SPRITES); }
#endif

int main(void) {
    board_start();
    for (int cubic = 0; cubic < CUBICS; cubic++) {
        print("cubic");
        for (int i = 0; i < 8; i++) print_number(points[3 * cubic + i / 2][i % 2]);
        print("\n");
    }
    print("row c-step" MACHINE "\n");
    measure_followers(step_frame, BUDGET);
#ifdef __arm__
    print("row c-step-fast\n");
    measure_followers(fast_frame, FAST_BUDGET);
#endif
    print("row c-table" MACHINE "\n");
    table_fill(&table, points);
    measure_table(table_frame);
    return finish();
}

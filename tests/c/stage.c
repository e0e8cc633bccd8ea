/* Replays a stage and its ground. tools/c-script/src/stage/model.rs says what each call is. */
#include "level.h"

enum {
    CALL_RESTART,
    CALL_FLIGHT,
    CALL_MIRROR,
    CALL_AT,
    CALL_OFFSET,
    CALL_AIM,
    CALL_TURN,
    CALL_LAUNCH,
    CALL_WAVE,
    CALL_FLY,
    CALL_DIVE,
    CALL_STEER,
    CALL_REMOVE,
    CALL_RELOAD,
    CALL_KEEP,
    CALL_RETURN,
    CALL_DAMAGE,
    CALL_HEIGHT,
    CALL_SLOPE,
    CALL_STEP
};
#include "script.h"

enum { SHIPS = 16, TWO_DEGREES = 364 };

typedef CR_PLAYER(SHIPS) small_player;
static small_player player, kept, damaged;
static cr_launch launch;
static uint8_t bytes[CR_PLAYER_BYTES(SHIPS)];

static int step(small_player *which) { return cr_player_step(which); }

static void mix_ships(void) {
    CR_FOR_EACH_SHIP(ship, &player) {
        steps++;
        mix_pose(ship->pose);
        mix(ship->is_twin << 4 | ship->appeared << 3 | ship->finished << 2 | ship->is_diving << 1 |
            ship->has_landed);
        mix(ship->number);
        mix(ship->flight);
        mix(ship->rank);
        if (ship->appeared) mix(cr_property_of(cr_ship_properties(ship), LEVEL_KEY_TAG).whole);
        for (unsigned i = 0; i < ship->marker_count; i++) {
            const cr_marker marker = cr_ship_marker(ship, i);
            mix(marker.kind == LEVEL_MARKER_FIRE);
            mix(cr_property_of(marker.properties, LEVEL_KEY_TAG).whole);
        }
    }
}

static void launch_ship(void) {
    const cr_ship *ship = cr_player_launch(&player, &launch);
    mix(ship ? (int32_t)ship->number : -1);
}

static void reload(void) {
    cr_player_to_bytes(&player, bytes);
    mix_bytes(bytes, sizeof bytes);
    mix(cr_player_from_bytes(&player, bytes));
    mix_ships();
}

static void play_damaged(int32_t index, uint8_t bits) {
    cr_player_to_bytes(&player, bytes);
    bytes[index] ^= bits;
    cr_player_start(&damaged, &level_stage);
    if (!cr_player_from_bytes(&damaged, bytes)) return;
    for (int frame = 0; frame < 3; frame++) step(&damaged);
}

static int is_near_height(int32_t x, int32_t expected) {
    const uint32_t tolerance = expected == CR_NO_GROUND ? 0 : CR_FIXED(0.125);
    return cri_apart(cr_ground_height(&level_ground, x), expected) <= tolerance;
}

static int is_near_heading(int32_t x, uint16_t expected) {
    const uint16_t heading = cr_aim(CR_FIXED(1), cr_ground_slope(&level_ground, x));
    return cri_steps_between(heading, expected) <= TWO_DEGREES;
}

static void perform(uint8_t kind, int32_t a, int32_t b) {
    cr_ship *ship = &player.ships[a & (SHIPS - 1)];
    switch (kind) {
    case CALL_RESTART: cr_player_start(&player, &level_stage); break;
    case CALL_FLIGHT: launch = cr_launch_new((unsigned)a); break;
    case CALL_MIRROR: (b == 0 ? cr_launch_mirror_x : cr_launch_mirror_y)(&launch, a); break;
    case CALL_AT: cr_launch_at(&launch, a, b); break;
    case CALL_OFFSET: cr_launch_offset(&launch, a, b); break;
    case CALL_AIM: cr_launch_aim(&launch, (uint16_t)a); break;
    case CALL_TURN: cr_launch_turn(&launch, (uint16_t)a); break;
    case CALL_LAUNCH: launch_ship(); break;
    case CALL_WAVE: mix(cr_player_launch_wave(&player, &launch)); break;
    case CALL_FLY: mix(cr_player_fly(&player, ship, &launch)); break;
    case CALL_DIVE: mix(cr_ship_dive(ship, b, b >> 1, CR_FIXED(5), CR_FIXED(20))); break;
    case CALL_STEER: mix(cr_ship_steer(ship, b, b >> 1)); break;
    case CALL_REMOVE: cr_ship_remove(ship); break;
    case CALL_RELOAD: reload(); break;
    case CALL_KEEP: kept = player; break;
    case CALL_RETURN: player = kept; break;
    case CALL_DAMAGE: play_damaged(a, (uint8_t)b); break;
    case CALL_HEIGHT: mix(is_near_height(a, b)); break;
    case CALL_SLOPE: mix(is_near_heading(a, (uint16_t)b)); break;
    default:
        for (; a > 0; a--) {
            mix(step(&player));
            mix_ships();
        }
    }
    mix((int32_t)cr_player_frame(&player));
    mix(cr_player_is_over(&player));
}

int main(void) {
    cr_player_start(&player, &level_stage);
    kept = player;
    launch = cr_launch_new(0);
    mix((int32_t)cr_stage_fingerprint(&level_stage));
    mix(LEVEL_PEAK_SHIPS);
    return replay(perform);
}

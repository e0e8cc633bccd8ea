/* Replays followers and dives. tools/c-script/src/followers/model.rs says what each call is. */
#include "level.h"

enum {
    CALL_NEW,
    CALL_TRACK,
    CALL_SPEED,
    CALL_DELAY,
    CALL_TURN,
    CALL_SEEK,
    CALL_ADVANCE,
    CALL_POSE,
    CALL_AIM,
    CALL_MARKER,
    CALL_UNPLACE,
    CALL_OFFSET,
    CALL_MIRROR,
    CALL_LOAD,
    CALL_DIVE,
    CALL_TARGET,
    CALL_RELOAD,
    CALL_CHASE,
    CALL_STEP,
    CALL_DETAILED,
    CALL_PLACED,
    CALL_BATCH
};
#include "script.h"

enum { MARKERS = 4, MAX_PASSED = 12 };

static const cr_track *track;
static cr_follower ships[2];
static cr_follower *const ship = &ships[0];
static cr_placement placement;
static int32_t markers[MARKERS];
static cr_dive dive;
static int32_t target_x, target_y;

static void mix_passed(cr_passed passed) {
    for (int i = 0; i < MAX_PASSED && cr_next_passed(&passed); i++) mix((int32_t)passed.index);
    mix(-1);
}

static void mix_move(cr_move move) {
    mix_pose(move.pose);
    mix(move.finished);
    mix(move.leftover);
    mix_passed(cr_waypoints_passed(&move, track));
    mix_passed(cr_markers_passed(&move, track, markers, MARKERS));
}

static void mix_follower(void) {
    uint8_t bytes[CR_FOLLOWER_BYTES];
    cr_follower_to_bytes(ship, bytes);
    mix_bytes(bytes, sizeof bytes);
    mix(cr_is_waiting(ship));
    mix(cr_is_finished(ship));
    mix(cr_is_returning(ship));
    mix_pose(cr_follower_pose(ship, track));
    mix_pose(cr_follower_pose_placed(ship, track, &placement));
}

static void change_track(int32_t index) {
    track = CR_READ(level_tracks[index]);
    mix(cr_length(track));
    mix((int32_t)cr_fingerprint(track));
    for (uint32_t i = 0; i <= cr_waypoint_count(track); i++) mix(cr_waypoint(track, i));
}

static void look_at(int32_t distance, uint16_t sectors) {
    cr_pose pose = cr_pose_at(track, distance), placed = cr_place(&placement, pose);
    mix_pose(pose);
    mix_pose(placed);
    mix(cr_pixel(placed.x));
    mix(cr_pixel(placed.y));
    mix(cr_sector(placed.heading, sectors));
    mix(cr_sector(placed.heading, sectors % 32));
}

static void aim(int32_t x, int32_t y) {
    const uint16_t heading = cr_aim(x, y);
    mix(heading);
    mix(cr_cosine(heading));
    mix(cr_sine(heading));
}

static void damage_and_load(int32_t index, uint8_t bits) {
    uint8_t bytes[CR_FOLLOWER_BYTES];
    cr_follower_to_bytes(ship, bytes);
    bytes[index] ^= bits;
    mix(cr_follower_from_bytes(ship, bytes));
}

static void damage_and_load_dive(int32_t index, uint8_t bits) {
    uint8_t bytes[CR_DIVE_BYTES];
    cr_dive_to_bytes(&dive, bytes);
    mix_bytes(bytes, sizeof bytes);
    bytes[index] ^= bits;
    mix(cr_dive_from_bytes(&dive, bytes));
}

static void chase(int32_t frames, int32_t drift) {
    for (; frames > 0; frames--, steps++) {
        target_x = cri_saturating_add(target_x, drift);
        mix_pose(cr_dive_step(&dive, target_x, target_y));
        mix(cr_dive_is_finished(&dive));
    }
}

static FAST_CODE void step_both(cr_pose *poses) { cr_step_all(ships, track, poses, 2); }

static void step(uint8_t kind) {
    cr_pose poses[2];
    steps++;
    switch (kind) {
    case CALL_STEP: mix_pose(cr_step(ship, track)); break;
    case CALL_DETAILED: mix_move(cr_step_detailed(ship, track)); break;
    case CALL_PLACED:
        mix_pose(steps & 1 ? cr_step_placed(ship, track, &placement)
                           : cr_step_detailed_placed(ship, track, &placement).pose);
        break;
    default:
        step_both(poses);
        mix_pose(poses[0]);
        mix_pose(poses[1]);
    }
}

static void perform(uint8_t kind, int32_t a, int32_t b) {
    switch (kind) {
    case CALL_NEW:
        ships[1] = *ship;
        *ship = cr_follower_new(a, (cr_mode)b);
        break;
    case CALL_TRACK: change_track(a); break;
    case CALL_SPEED: cr_set_speed(ship, a); break;
    case CALL_DELAY: cr_set_delay(ship, a); break;
    case CALL_TURN: cr_turn_round(ship); break;
    case CALL_SEEK: mix_pose(cr_seek(ship, track, a)); break;
    case CALL_ADVANCE: mix_move(cr_advance(ship, track, a)); break;
    case CALL_POSE: look_at(a, (uint16_t)b); break;
    case CALL_AIM: aim(a, b); break;
    case CALL_MARKER: markers[hash % MARKERS] = a; break;
    case CALL_UNPLACE: placement = cr_placement_new(); break;
    case CALL_OFFSET: cr_offset(&placement, a, b); break;
    case CALL_MIRROR: (b == 0 ? cr_mirror_x : cr_mirror_y)(&placement, a); break;
    case CALL_LOAD: damage_and_load(a, (uint8_t)b); break;
    case CALL_DIVE: dive = cr_dive_new(cr_follower_pose(ship, track), a, b); break;
    case CALL_TARGET:
        target_x = cri_saturating_add(dive.pose.x, a);
        target_y = cri_saturating_add(dive.pose.y, b);
        break;
    case CALL_RELOAD: damage_and_load_dive(a, (uint8_t)b); break;
    case CALL_CHASE: chase(a, b); break;
    default:
        while (a-- > 0) step(kind);
    }
    mix_follower();
}

int main(void) {
    track = CR_READ(level_tracks[0]);
    ships[0] = ships[1] = cr_follower_new(CR_FIXED(1), CR_LOOP);
    placement = cr_placement_new();
    dive = cr_dive_new(cr_pose_at(track, 0), CR_FIXED(1), CR_FIXED(1));
    return replay(perform);
}

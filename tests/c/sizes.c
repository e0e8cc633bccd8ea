/* What the header adds to a program: one follower's step; with STAGE, a player's; or EVERYTHING. */
#include "curveride.h"

#if !defined(STAGE) || defined(EVERYTHING)
void start(cr_follower *ship, int32_t speed, cr_mode mode) { *ship = cr_follower_new(speed, mode); }

cr_pose step(cr_follower *ship, const cr_track *track) { return cr_step(ship, track); }
#endif

#if defined(STAGE) || defined(EVERYTHING)
typedef CR_PLAYER(8) player_type;

void start_stage(player_type *player, const cr_stage *stage) { cr_player_start(player, stage); }

int step_stage(player_type *player) { return cr_player_step(player); }
#endif

#ifdef EVERYTHING
typedef void (*any_function)(void);

const any_function functions[] = {
    (any_function)cr_advance,
    (any_function)cr_aim,
    (any_function)cr_find_property,
    (any_function)cr_fingerprint,
    (any_function)cr_follower_from_bytes,
    (any_function)cr_follower_to_bytes,
    (any_function)cr_ground_height,
    (any_function)cr_ground_slope,
    (any_function)cr_markers_passed,
    (any_function)cr_mirror_x,
    (any_function)cr_mirror_y,
    (any_function)cr_next_passed,
    (any_function)cr_offset,
    (any_function)cr_pose_at,
    (any_function)cr_property_of,
    (any_function)cr_seek,
    (any_function)cr_set_delay,
    (any_function)cr_ship_dive,
    (any_function)cr_sine,
    (any_function)cr_step_detailed,
    (any_function)cr_step_placed,
    (any_function)cr_waypoints_passed,
    (any_function)cri_is_over,
    (any_function)cri_launch_ship,
    (any_function)cri_launch_wave,
    (any_function)cri_load_stage,
    (any_function)cri_save_stage,
    (any_function)cri_take_up,
};
#endif

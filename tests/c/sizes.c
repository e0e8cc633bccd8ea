/* What the header adds to a program: one step alone, or with EVERYTHING, the rest of it too. */
#include "curveride.h"

void start(cr_follower *ship, int32_t speed, cr_mode mode) { *ship = cr_follower_new(speed, mode); }

cr_pose step(cr_follower *ship, const cr_track *track) { return cr_step(ship, track); }

#ifdef EVERYTHING
typedef void (*any_function)(void);

const any_function functions[] = {
    (any_function)cr_advance,           (any_function)cr_find_property,
    (any_function)cr_fingerprint,       (any_function)cr_follower_from_bytes,
    (any_function)cr_follower_to_bytes, (any_function)cr_markers_passed,
    (any_function)cr_mirror_x,          (any_function)cr_mirror_y,
    (any_function)cr_next_passed,       (any_function)cr_offset,
    (any_function)cr_pose_at,           (any_function)cr_seek,
    (any_function)cr_set_delay,         (any_function)cr_step_detailed,
    (any_function)cr_step_placed,       (any_function)cr_waypoints_passed,
};
#endif

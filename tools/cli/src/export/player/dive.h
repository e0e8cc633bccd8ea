/* ---- Dives ----------------------------------------------------------------------------------- */

/* A dive's phases, which have these values in its saved bytes too. */
enum { CRI_MAKING_ROOM, CRI_CLOSING, CRI_ARRIVED };

/* Flies at a target with no track, as Rust's `Dive`: it turns on a circle until it faces the
 * target, and then flies straight. It lands exactly, and stays on a target that moves by no more
 * than a step. Only `pose` is public. */
typedef struct cr_dive {
    cr_pose pose;
    uint32_t speed, radius;
    uint16_t bearing;   /* The way to the target, one step ago. */
    uint16_t turn_rate; /* How far a step turns on the circle, rounded up. */
    uint16_t phase;
} cr_dive;

static inline uint32_t cri_size(int32_t value) {
    return (uint32_t)(value == CRI_MIN ? CRI_MAX : value < 0 ? -value : value);
}

/* Changes the speed from the next step on. The circle that it turns on stays the same. */
CRI_SHARED void cr_dive_set_speed(cr_dive *dive, int32_t speed) {
    const unsigned steps_in_radian = 10431;
    uint32_t fraction = cri_size(speed), steps = 0, rest = 0, whole;
    dive->speed = fraction;
    whole = cri_divide(&fraction, dive->radius);
    /* `speed * steps_in_radian / radius`, a bit at a time, so that it needs no 64 bits. */
    for (unsigned bit = 0x2000; bit != 0; bit >>= 1) {
        rest <<= 1;
        steps = (steps << 1) + cri_divide(&rest, dive->radius);
        if ((steps_in_radian & bit) == 0) continue;
        rest += fraction;
        steps += whole + cri_divide(&rest, dive->radius);
    }
    steps += rest != 0;
    dive->turn_rate = (uint16_t)(whole > 3 || steps > CRI_HALF_TURN ? CRI_HALF_TURN : steps);
}

/* A dive from a pose, at a speed in pixels a step. Signs are ignored. */
static inline cr_dive cr_dive_new(cr_pose from, int32_t speed, int32_t turn_radius) {
    cr_dive dive;
    dive.pose = from;
    dive.radius = turn_radius == 0 ? 1 : cri_size(turn_radius);
    dive.bearing = from.heading;
    dive.phase = CRI_MAKING_ROOM;
    cr_dive_set_speed(&dive, speed);
    return dive;
}

/* Whether its last step left it on the target. */
CRI_HOT int cr_dive_is_finished(const cr_dive *dive) { return dive->phase == CRI_ARRIVED; }

/* `length` times a ratio of 0 to 1 in 1.15, rounded to nearest. */
CRI_SHARED uint32_t cri_part_of(uint32_t length, uint16_t ratio) {
    return (cri_mul_unsigned((uint16_t)(length >> 16), ratio) << 1) +
           ((cri_mul_unsigned((uint16_t)length, ratio) + 0x4000) >> 15);
}

/* Gives whether a gap's length is at most `limit`, and if so sets `*length`. */
CRI_SHARED int cri_is_within(const cri_gap *gap, uint32_t limit, uint32_t *length) {
    cri_direction direction;
    uint32_t along_x;
    if (gap->x > limit || gap->y > limit) return 0;
    direction = cri_direction_of(gap->bearing);
    along_x = cri_part_of(gap->x, direction.x);
    *length = along_x + cri_part_of(gap->y, direction.y);
    return *length >= along_x && *length <= limit;
}

/* The size of the shorter turn between two headings. */
CRI_HOT uint16_t cri_steps_between(uint16_t one, uint16_t other) {
    return (uint16_t)((int16_t)(one - other) < 0 ? other - one : one - other);
}

/* The heading, turned toward `bearing` by no more than `limit`. */
CRI_SHARED uint16_t cri_turned(uint16_t heading, uint16_t bearing, uint32_t limit) {
    if (cri_steps_between(bearing, heading) <= limit) return bearing;
    return (uint16_t)((int16_t)(bearing - heading) < 0 ? heading - limit : heading + limit);
}

/* A step's turn on a wide circle: `turn_rate`, or one step less, so that the mean rate is right.
 * Picture a mark round the compass for each frame of the circle: it ends nearer to a mark. */
static inline uint16_t cri_slow_turn(const cr_dive *dive, uint16_t bearing) {
    const uint16_t half_pi_less_one = 18704, heading = dive->pose.heading, rate = dive->turn_rate;
    uint32_t quarter_circle = dive->radius + cri_part_of(dive->radius, half_pi_less_one);
    uint16_t marks, off_mark[2];
    if (rate < 2 || bearing == heading) return rate;
    marks = (uint16_t)(cri_divide(&quarter_circle, dive->speed) << 2);
    for (unsigned less = 0; less < 2; less++) {
        const unsigned turn = (int16_t)(bearing - heading) < 0 ? less - rate : rate - less;
        off_mark[less] =
            cri_steps_between((uint16_t)cri_mul_unsigned((uint16_t)(heading + turn), marks), 0);
    }
    return (uint16_t)(rate - (off_mark[1] < off_mark[0]));
}

/* It flies straight on while the target is inside its turning circle. */
static inline int cri_needs_room(const cr_dive *dive, const cri_gap *gap, uint16_t rate) {
    /* A step turns and then moves, so the circle's tangent is half a turn of a step ahead. */
    const uint16_t off_course = cri_steps_between(gap->bearing, dive->pose.heading);
    const uint16_t from_tangent = (uint16_t)(off_course > rate / 2 ? off_course - rate / 2 : 0);
    const uint32_t chord = cri_part_of(dive->radius << 1, cri_direction_of(from_tangent).y);
    uint32_t length;
    /* At the edge of the range there is no more room to be had. */
    return cri_is_within(gap, chord, &length) && cri_size(dive->pose.x) <= CRI_LIMIT &&
           cri_size(dive->pose.y) <= CRI_LIMIT;
}

/* How far it may turn on this step: more than usual, to catch a target within two radii. */
static inline uint32_t cri_turn_limit(cr_dive *dive, const cri_gap *gap) {
    const int is_slow = dive->turn_rate < 64;
    const uint16_t rate = is_slow ? cri_slow_turn(dive, gap->bearing) : dive->turn_rate;
    /* A bearing is only good to 2 steps, which must not pass for a moving target. */
    const uint16_t noise = is_slow ? 2 : 0, drift = cri_steps_between(gap->bearing, dive->bearing);
    /* On the circle through a point, the heading turns twice as fast as the bearing to it. */
    const uint32_t needed = drift > noise ? (uint32_t)(drift - noise) << 1 : 0;
    uint32_t most = rate, width = dive->radius << 1, length;
    if (dive->phase != CRI_CLOSING) {
        dive->phase = cri_needs_room(dive, gap, rate) ? CRI_MAKING_ROOM : CRI_CLOSING;
        return dive->phase == CRI_CLOSING ? rate : 0;
    }
    if (needed <= rate || !cri_is_within(gap, width, &length)) return rate;
    for (; most < needed && length < width; width >>= 1) most <<= 1;
    return needed < most ? needed : most;
}

CRI_SHARED void cri_dive_at(cr_dive *dive, int32_t x, int32_t y) {
    cr_pose *pose = &dive->pose;
    const cri_gap gap = cri_gap_between(pose->x, pose->y, x, y);
    cri_direction direction;
    uint32_t length;
    /* The last step may be a little longer, so that rounding leaves no sliver for another. */
    if (cri_is_within(&gap, dive->speed + (dive->speed >> 6), &length)) {
        pose->x = x;
        pose->y = y;
        if (dive->phase == CRI_ARRIVED) return;
        dive->bearing = length == 0 ? pose->heading : gap.bearing;
        pose->heading = cri_turned(pose->heading, dive->bearing, dive->turn_rate);
        dive->phase = CRI_ARRIVED;
        return;
    }
    pose->heading = cri_turned(pose->heading, gap.bearing, cri_turn_limit(dive, &gap));
    dive->bearing = gap.bearing;
    /* The signs come last, so that mirrored dives stay mirrored. */
    direction = cri_direction_of(pose->heading);
    x = (int32_t)cri_part_of(dive->speed, direction.x);
    y = (int32_t)cri_part_of(dive->speed, direction.y);
    pose->x = cri_saturating_add(pose->x, cri_points_left(pose->heading) ? -x : x);
    pose->y = cri_saturating_add(pose->y, cri_points_up(pose->heading) ? -y : y);
}

/* Moves on by one frame toward where the target now is, and gives the pose there. */
static inline cr_pose cr_dive_step(cr_dive *dive, int32_t x, int32_t y) {
    const uint32_t across = cri_apart(x, dive->pose.x), down = cri_apart(y, dive->pose.y);
    if (dive->phase == CRI_ARRIVED && across <= dive->speed && down <= dive->speed - across) {
        dive->pose.x = x;
        dive->pose.y = y;
    } else {
        cri_dive_at(dive, x, y);
    }
    return dive->pose;
}

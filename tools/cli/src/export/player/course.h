/* ---- From a flight to the world -------------------------------------------------------------- */

/* Where and when one ship flies a flight. It is mirrored, and then turned, about its start. */
typedef struct cri_course {
    uint32_t began;  /* The stage's frame that is the flight's frame 0. */
    int32_t x, y;    /* The anchor: where the present lap starts in the world. */
    uint16_t flight; /* Its index. */
    uint16_t before; /* One more than the index of the flight that led here by `then`, or 0. */
    uint16_t turn;
    uint16_t flags;
} cri_course;

static inline int32_t cri_saturating_subtract(int32_t a, int32_t b) {
    if (b < 0) return a > CRI_MAX + b ? CRI_MAX : a - b;
    return a < CRI_MIN + b ? CRI_MIN : a - b;
}

/* Adds to `*sum` and gives 1, or gives 0 if that would be out of range. */
CRI_HOT int cri_add_in_range(int32_t *sum, int32_t by) {
    if (by < 0 ? *sum < CRI_MIN - by : *sum > CRI_MAX - by) return 0;
    *sum += by;
    return 1;
}

/* `value` times a ratio in 1.15 that is given as a size and a sign, rounded down. */
CRI_SHARED int32_t cri_times_part(int32_t value, uint16_t size, int is_negative) {
    const uint32_t whole = cri_mul_mixed(cri_high((uint32_t)value), size) << 1;
    const uint32_t rest = cri_mul_unsigned((uint16_t)value, size);
    return (int32_t)(is_negative ? 0 - whole - ((rest + 0x7fff) >> 15) : whole + (rest >> 15));
}

/* Moves `*to` by a vector on the flight, mirrored and turned. Gives 0 if it leaves the range. */
CRI_SHARED int cri_move_along(const cri_course *course, cr_pose *to, int32_t x, int32_t y) {
    if (course->flags & CRI_FLIPS_X) x = x == CRI_MIN ? CRI_MAX : -x;
    if (course->flags & CRI_FLIPS_Y) y = y == CRI_MIN ? CRI_MAX : -y;
    if (course->turn != 0) {
        const cri_direction by = cri_direction_of(course->turn);
        const int left = cri_points_left(course->turn), up = cri_points_up(course->turn);
        const int32_t turned_x =
            cri_saturating_subtract(cri_times_part(x, by.x, left), cri_times_part(y, by.y, up));
        y = cri_saturating_add(cri_times_part(x, by.y, up), cri_times_part(y, by.x, left));
        x = turned_x;
    }
    return cri_add_in_range(&to->x, x) && cri_add_in_range(&to->y, y);
}

/* The same for its own anchor. */
CRI_SHARED int cri_move_anchor(cri_course *course, uint32_t x, uint32_t y) {
    cr_pose anchor;
    anchor.x = course->x;
    anchor.y = course->y;
    if (!cri_move_along(course, &anchor, (int32_t)x, (int32_t)y)) return 0;
    course->x = anchor.x;
    course->y = anchor.y;
    return 1;
}

CRI_HOT uint16_t cri_mirrored_heading(unsigned flags, uint16_t heading) {
    if (flags & CRI_FLIPS_X) heading = (uint16_t)(CRI_HALF_TURN - heading);
    return flags & CRI_FLIPS_Y ? (uint16_t)(0u - heading) : heading;
}

/* Turns a course into its twin's, or gives 0 if that is out of range. */
CRI_SHARED int cri_make_twin(cri_course *course, const cri_flight *flight) {
    /* In two halves, since the whole way may not fit 32 bits. */
    for (int half = 0; half < 2; half++) {
        if (!cri_move_anchor(course, CRI_READ(flight->to_mirror_x), CRI_READ(flight->to_mirror_y)))
            return 0;
    }
    course->flags ^= CRI_READ_SHORT(flight->twin);
    return 1;
}

/* A flight as the game launches it. In whatever order the calls below are made, it is mirrored,
 * then moved, and then turned about its start. */
typedef struct cr_launch {
    int32_t line_x, line_y, start_x, start_y, offset_x, offset_y;
    unsigned flight;
    uint16_t flags, aim, turn, has_start, is_aimed;
} cr_launch;

/* A flight such as LEVEL_FLIGHT_SWOOP, as it was drawn. */
static inline cr_launch cr_launch_new(unsigned flight) {
    cr_launch launch;
    launch.line_x = launch.line_y = launch.start_x = launch.start_y = 0;
    launch.offset_x = launch.offset_y = 0;
    launch.flight = flight;
    launch.flags = launch.aim = launch.turn = launch.has_start = launch.is_aimed = 0;
    return launch;
}

/* Swaps left and right about the upright line at `x`. */
static inline void cr_launch_mirror_x(cr_launch *launch, int32_t x) {
    launch->line_x = x;
    launch->flags |= CRI_FLIPS_X;
}

/* Swaps up and down about the level line at `y`. */
static inline void cr_launch_mirror_y(cr_launch *launch, int32_t y) {
    launch->line_y = y;
    launch->flags |= CRI_FLIPS_Y;
}

/* Moves it to start at a point. */
static inline void cr_launch_at(cr_launch *launch, int32_t x, int32_t y) {
    launch->start_x = x;
    launch->start_y = y;
    launch->has_start = 1;
}

/* Moves it by a vector, such as the camera's place. */
static inline void cr_launch_offset(cr_launch *launch, int32_t x, int32_t y) {
    launch->offset_x = cri_saturating_add(launch->offset_x, x);
    launch->offset_y = cri_saturating_add(launch->offset_y, y);
}

/* Turns it so that it sets off with this heading. */
static inline void cr_launch_aim(cr_launch *launch, uint16_t heading) {
    launch->aim = heading;
    launch->is_aimed = 1;
}

/* Turns it by an angle. With cr_launch_aim, that is a spread from the aim. */
static inline void cr_launch_turn(cr_launch *launch, uint16_t angle) {
    launch->turn = (uint16_t)(launch->turn + angle);
}

/* Sets all of a course but its anchor. */
CRI_SHARED void cri_orient(cri_course *course, const cr_launch *launch, const cri_flight *flight,
                           uint32_t began) {
    const uint16_t drawn = cri_mirrored_heading(launch->flags, CRI_READ_SHORT(flight->heading));
    course->began = began;
    course->flight = (uint16_t)launch->flight;
    course->before = 0;
    course->turn = launch->is_aimed ? (uint16_t)(launch->turn + launch->aim - drawn) : launch->turn;
    course->flags = launch->flags;
}

/* Sets its anchor, or gives 0 if that is out of range. */
CRI_SHARED int cri_anchor(cri_course *course, const cr_launch *launch, const cri_flight *flight) {
    long long x = launch->start_x, y = launch->start_y;
    if (!launch->has_start) {
        x = (int32_t)CRI_READ(flight->start_x);
        y = (int32_t)CRI_READ(flight->start_y);
        if (launch->flags & CRI_FLIPS_X) x = launch->line_x - x + launch->line_x;
        if (launch->flags & CRI_FLIPS_Y) y = launch->line_y - y + launch->line_y;
    }
    x += launch->offset_x;
    y += launch->offset_y;
    course->x = (int32_t)x;
    course->y = (int32_t)y;
    return course->x == x && course->y == y;
}

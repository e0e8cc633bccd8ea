/* ---- Playing a stage ------------------------------------------------------------------------- */

/* The type of a player with room for `count` ships, as Rust's `Player`. LEVEL_PEAK_SHIPS is enough
 * for the stage's own waves: add room for those that the game launches or keeps in play.
 *
 * Its array `ships` is public, to read. Assigning a player copies its whole state, as for a
 * rollback. Each `cr_player_` call is a macro that takes its address, and uses that twice. */
#define CR_PLAYER(count)                                                                           \
    struct {                                                                                       \
        cri_pool pool;                                                                             \
        cr_ship ships[(count) > 0 ? (count) : 1];                                                  \
    }
#define CRI_PARTS(player) &(player)->pool, (player)->ships

/* Starts a stage, with no ship in play. The first step shows its frame 0. */
#define cr_player_start(player, stage)                                                             \
    cri_start_stage(CRI_PARTS(player), sizeof(player)->ships / sizeof(cr_ship), stage)

/* Moves every ship on by a frame, and launches the waves' ships that are due. It gives 1, or 0 if
 * one of those found the pool full; all the others have then still moved. */
#define cr_player_step(player) cri_step_stage(CRI_PARTS(player))

/* Runs a statement with `ship` pointing to each living ship in turn, by number. The statement may
 * launch, change and remove ships. */
#define CR_FOR_EACH_SHIP(ship, player)                                                             \
    for (cr_ship *ship = (player)->ships, *const ship##_cri_end = ship + (player)->pool.used;      \
         ship != ship##_cri_end; ship++)                                                           \
        if (!CRI_USUALLY(ship->is_alive)) {                                                        \
        } else

/* The frame that it shows. That is 0 before the first step too. */
#define cr_player_frame(player) cri_frame_of(&(player)->pool)

/* Whether no ship is left, and no wave is to come. */
#define cr_player_is_over(player) cri_is_over(CRI_PARTS(player))

/* Launches one ship, given the address of a cr_launch. It appears on the next step. This gives the
 * ship, or null if the pool is full or the flight cannot be flown from there. */
#define cr_player_launch(player, launch) cri_launch_ship(CRI_PARTS(player), launch)

/* Launches a flight's whole wave, with its spacing and twins, and gives 1. Each ship takes its slot
 * now. Where cr_player_launch would fail for one, it launches none and gives 0. */
#define cr_player_launch_wave(player, launch) cri_launch_wave(CRI_PARTS(player), launch)

/* Makes a living ship take up a flight, mirrored and turned as the launch says and moved to start
 * where the ship is, and gives 1; or else 0. The next step is the flight's frame 1, and tells the
 * markers of frame 0 too. */
#define cr_player_fly(player, ship, launch) cri_take_up(&(player)->pool, ship, launch)

CRI_SHARED void cri_start_stage(cri_pool *pool, cr_ship *ships, unsigned capacity,
                                const cr_stage *stage) {
    pool->stage = stage;
    pool->next = CRI_READ_POINTER(cri_entrance, stage->entrances);
    pool->now = 0xffffffffu;
    pool->used = 0;
    pool->capacity = capacity;
    for (unsigned number = 0; number < capacity; number++, ships++) {
        ships->number = (uint16_t)number;
        cr_ship_remove(ships);
    }
}

static inline uint32_t cri_frame_of(const cri_pool *pool) {
    return pool->now == 0xffffffffu ? 0 : pool->now;
}

CRI_HOT int cri_has_entrance(const cri_pool *pool) {
    return pool->next != CRI_READ_POINTER(cri_entrance, pool->stage->entrances_end);
}

static inline int cri_is_over(const cri_pool *pool, const cr_ship *ships) {
    for (unsigned left = pool->used; left != 0; left--, ships++) {
        if (ships->doing != CRI_FREE) return 0;
    }
    return !cri_has_entrance(pool);
}

/* Gives a ship its identity. */
static inline void cri_name_ship(cr_ship *ship, const cr_stage *stage, uint16_t flight,
                                 uint16_t rank, unsigned flags) {
    ship->flight = flight;
    ship->rank = rank;
    ship->is_twin = (flags & CRI_TWIN) != 0;
    ship->properties =
        CRI_READ_POINTER(cr_stored_property, cri_flight_of(stage, flight)->properties);
    ship->marker_count = 0;
    ship->appeared = ship->finished = 0;
}

/* Puts a ship on a course that has yet to be shown. */
CRI_SHARED void cri_set_course(cr_ship *ship, const cr_stage *stage, const cri_course *course,
                               uint8_t doing) {
    cri_flying *flying = &ship->as.flying;
    flying->course = *course;
    flying->course.flags &= (uint16_t)~CRI_TWIN;
    flying->flight = cri_flight_of(stage, course->flight);
    flying->span = CRI_READ_POINTER(cri_span, flying->flight->first);
    cri_set_doing(ship, doing);
}

/* Puts a waiting ship in the lowest free slot and gives it, or gives null. */
CRI_SHARED cr_ship *cri_add_ship(cri_pool *pool, cr_ship *ship, const cri_course *course,
                                 uint16_t rank) {
    unsigned left = pool->capacity;
    for (; left != 0 && ship->doing != CRI_FREE; left--) ship++;
    if (left == 0) return 0;
    if (ship->number >= pool->used) pool->used = ship->number + 1u;
    cri_name_ship(ship, pool->stage, course->flight, rank, course->flags);
    cri_set_course(ship, pool->stage, course, CRI_WAITING);
    return ship;
}

static inline int cri_enter(cri_pool *pool, cr_ship *ships, const cri_course *course,
                            uint16_t rank) {
    cr_ship *ship = cri_add_ship(pool, ships, course, rank);
    return ship && cri_board(ship, pool->stage, pool->now);
}

/* Launches the next entrance's ship and twin, and gives 0 if either could not be. */
CRI_SHARED int cri_launch_next(cri_pool *pool, cr_ship *ships) {
    const uint16_t index = CRI_READ_SHORT(pool->next->flight),
                   rank = CRI_READ_SHORT(pool->next->rank);
    const cri_flight *flight = cri_flight_of(pool->stage, index);
    cri_course course;
    course.began = pool->now;
    course.x = (int32_t)CRI_READ(flight->start_x);
    course.y = (int32_t)CRI_READ(flight->start_y);
    course.flight = index;
    course.before = course.turn = course.flags = 0;
    pool->next++;
    if (!cri_enter(pool, ships, &course, rank)) return 0;
    if (CRI_READ_SHORT(flight->twin) == 0) return 1;
    return cri_make_twin(&course, flight) && cri_enter(pool, ships, &course, rank);
}

static inline int cri_step_stage(cri_pool *pool, cr_ship *ships) {
    const uint32_t now = ++pool->now;
    cr_ship *end = ships + pool->used;
    int has_room = 1;
    cri_step_ships(ships, end, pool);
    for (; end != ships && end[-1].doing == CRI_FREE; end--) pool->used--;
    while (cri_has_entrance(pool) && CRI_READ(pool->next->frame) == now)
        has_room &= cri_launch_next(pool, ships);
    return has_room;
}

/* Sets the course of a launch's first ship, and gives its flight; or gives null. */
CRI_SHARED const cri_flight *cri_plan(cri_course *course, const cri_pool *pool,
                                      const cr_launch *launch) {
    const cri_flight *flight = cri_flight_of(pool->stage, launch->flight);
    if (!flight) return 0;
    cri_orient(course, launch, flight, pool->now + 1);
    return cri_anchor(course, launch, flight) ? flight : 0;
}

static inline cr_ship *cri_launch_ship(cri_pool *pool, cr_ship *ships, const cr_launch *launch) {
    cri_course course;
    return cri_plan(&course, pool, launch) ? cri_add_ship(pool, ships, &course, 0) : 0;
}

static inline int cri_launch_wave(cri_pool *pool, cr_ship *ships, const cr_launch *launch) {
    cri_course course, twin;
    const cri_flight *flight = cri_plan(&course, pool, launch);
    unsigned room = 0, left = pool->capacity;
    if (!flight) return 0;
    twin = course;
    if (!cri_make_twin(&twin, flight)) return 0;
    for (const cr_ship *ship = ships; left != 0; left--, ship++) room += ship->doing == CRI_FREE;
    if (room >> (twin.flags & CRI_TWIN) < CRI_READ_SHORT(flight->ships)) return 0;
    for (uint16_t rank = 0; rank < CRI_READ_SHORT(flight->ships); rank++) {
        cri_add_ship(pool, ships, &course, rank);
        if (twin.flags & CRI_TWIN) cri_add_ship(pool, ships, &twin, rank);
        twin.began = course.began += CRI_READ(flight->spacing);
    }
    return 1;
}

static inline int cri_take_up(const cri_pool *pool, cr_ship *ship, const cr_launch *launch) {
    const cri_flight *flight = cri_flight_of(pool->stage, launch->flight);
    cri_course course;
    if (!flight || !ship->is_alive) return 0;
    cri_orient(&course, launch, flight, pool->now);
    course.x = ship->pose.x;
    course.y = ship->pose.y;
    course.flags |= CRI_TAKEN_UP;
    cri_set_course(ship, pool->stage, &course, CRI_TAKING_UP);
    return 1;
}

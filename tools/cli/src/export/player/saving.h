/* ---- Saving ---------------------------------------------------------------------------------- */

#define CR_FOLLOWER_BYTES 16

/* In any mode but CR_PING_PONG, CRI_RETURNING is saved as this bit of the mode's byte. */
#define CRI_TURNED_MODE 0x80

/* Saved bytes are volatile, so that each is reached alone, as a GBA's save memory and a 68000's odd
 * addresses need. */
static inline void cri_write_word(volatile uint8_t *bytes, uint32_t word) {
    bytes[0] = (uint8_t)word;
    bytes[1] = (uint8_t)(word >> 8);
    bytes[2] = (uint8_t)(word >> 16);
    bytes[3] = (uint8_t)(word >> 24);
}

static inline uint32_t cri_read_word(const volatile uint8_t *bytes) {
    return bytes[0] | (uint32_t)bytes[1] << 8 | (uint32_t)bytes[2] << 16 | (uint32_t)bytes[3] << 24;
}

/* Writes its state as Rust's `Follower::to_bytes` does: the same on every machine and release. */
static inline void cr_follower_to_bytes(const cr_follower *follower,
                                        uint8_t bytes[CR_FOLLOWER_BYTES]) {
    uint32_t mode = follower->mode, flags = follower->flags;
    if (cr_is_returning(follower) && mode != CR_PING_PONG) {
        mode |= CRI_TURNED_MODE;
        flags &= CRI_FINISHED;
    }
    cri_write_word(bytes, (uint32_t)cr_speed(follower));
    cri_write_word(bytes + 4, (uint32_t)cr_distance(follower));
    cri_write_word(bytes + 8, (uint32_t)follower->delay);
    cri_write_word(bytes + 12, (uint16_t)follower->laps | mode << 16 | flags << 24);
}

/* Loads saved bytes and gives 1. If no follower could have saved them, it gives 0 and changes
 * nothing. */
static inline int cr_follower_from_bytes(cr_follower *follower,
                                         const uint8_t bytes[CR_FOLLOWER_BYTES]) {
    int32_t speed = (int32_t)cri_read_word(bytes), distance = (int32_t)cri_read_word(bytes + 4);
    int32_t delay = (int32_t)cri_read_word(bytes + 8);
    uint32_t last = cri_read_word(bytes + 12);
    int16_t laps = cri_low(last);
    uint8_t mode = (last >> 16) & (CRI_TURNED_MODE - 1), flags = (uint8_t)(last >> 24);
    int is_turned = ((last >> 16) & CRI_TURNED_MODE) != 0;
    int mode_fits = mode <= CR_REPEAT && !(is_turned && mode == CR_PING_PONG);
    int flags_fit = flags == 0 || (flags == CRI_RETURNING && mode == CR_PING_PONG) ||
                    (flags == CRI_FINISHED && (mode == CR_ONCE || mode == CR_EXTEND));
    int distance_fits = mode == CR_EXTEND || (distance >= 0 && distance <= CRI_LIMIT);
    int laps_fit = laps == 0 || (mode == CR_REPEAT && laps >= -0x7fff);
    if (speed == CRI_MIN || delay < 0) return 0;
    if (!mode_fits || !flags_fit || !distance_fits || !laps_fit) return 0;

    cri_restart(follower, speed, mode);
    follower->into = (uint32_t)distance;
    follower->delay = delay;
    follower->laps = laps;
    follower->flags = is_turned ? flags | CRI_RETURNING : flags;
    cr_set_speed(follower, speed);
    return 1;
}

#define CR_DIVE_BYTES 24

/* Writes its state as Rust's `Dive::to_bytes` does. */
static inline void cr_dive_to_bytes(const cr_dive *dive, uint8_t bytes[CR_DIVE_BYTES]) {
    cri_write_word(bytes, (uint32_t)dive->pose.x);
    cri_write_word(bytes + 4, (uint32_t)dive->pose.y);
    cri_write_word(bytes + 8, dive->speed);
    cri_write_word(bytes + 12, dive->radius);
    cri_write_word(bytes + 16, dive->pose.heading | (uint32_t)dive->bearing << 16);
    cri_write_word(bytes + 20, dive->phase);
}

/* As cr_follower_from_bytes. */
static inline int cr_dive_from_bytes(cr_dive *dive, const uint8_t bytes[CR_DIVE_BYTES]) {
    const int32_t speed = (int32_t)cri_read_word(bytes + 8),
                  radius = (int32_t)cri_read_word(bytes + 12);
    const uint32_t angles = cri_read_word(bytes + 16), phase = cri_read_word(bytes + 20);
    if (speed < 0 || radius < 1 || phase > CRI_ARRIVED) return 0;
    dive->pose.x = (int32_t)cri_read_word(bytes);
    dive->pose.y = (int32_t)cri_read_word(bytes + 4);
    dive->pose.heading = (uint16_t)angles;
    dive->bearing = (uint16_t)(angles >> 16);
    dive->radius = (uint32_t)radius;
    dive->phase = (uint16_t)phase;
    cr_dive_set_speed(dive, speed);
    return 1;
}

/* curveride.h: moves sprites along the tracks that `curveride export` writes.
 *
 *     cr_follower ship = cr_follower_new(CR_FIXED(1.5), CR_LOOP);
 *     cr_pose pose = cr_step(&ship, &level_swoop);    (once a frame)
 *     draw(cr_pixel(pose.x), cr_pixel(pose.y), cr_sector(pose.heading, 16));
 *
 * C99 or C++11, with no heap, float or C library. Every result has the same bits as in the Rust
 * crate. Coordinates, distances and speeds are 16.16 fixed point. Names that begin with `cri_` or
 * `CRI_` are internal, and so are the fields of a struct unless they are marked public.
 *
 * Sections: 1 the machine, 2 numbers, 3 tracks, 4 mirror and offset, 5 followers,
 * 6 waypoints and markers passed, 7 saving, 8 a level's tables.
 *
 * SPDX-License-Identifier: MIT OR Apache-2.0 */
#ifndef CURVERIDE_H
#define CURVERIDE_H

/* `curveride export` fills these in. Exported data compiles only with its own CR_RELEASE, and peers
 * with the same CR_MOTION_VERSION compute the same motion. */
#define CR_RELEASE 0
#define CR_MOTION_VERSION 0

/* ---- 1. The machine -------------------------------------------------------------------------- */

#ifdef SGDK_GCC
#include <types.h> /* SGDK defines int32_t and the rest as macros, which break <stdint.h>. */
#else
#include <stdint.h>
#endif

/* An AVR needs its own instruction to read flash, and would otherwise copy every track to RAM. */
#ifdef __AVR__
#include <avr/pgmspace.h>
#define CRI_FLASH PROGMEM
#define CRI_READ(word) pgm_read_dword(&(word))
#define CRI_READ_POINTER(pointer) ((const cri_piece *)pgm_read_word(&(pointer)))
#else
#define CRI_FLASH
#define CRI_READ(word) (word)
#define CRI_READ_POINTER(pointer) (pointer)
#endif

/* CRI_HOT code is inlined, so that a step runs as ARM code in IWRAM if its caller does.
 * CRI_SHARED code is not, so that the callers stay small. */
#ifdef __GNUC__
#define CRI_HOT static inline __attribute__((always_inline))
#define CRI_SHARED static __attribute__((noinline, unused))
#define CRI_USUALLY(condition) __builtin_expect(condition, 1)
/* GCC would read what an opaque pointer points at a byte at a time. */
#define CRI_ALIGNED(pointer) __builtin_assume_aligned(pointer, __alignof__(void *))
/* Keeps GCC from carrying a new piece's terms in registers, which costs every ARM step 3 cycles. */
#define CRI_READ_AFRESH() __asm__("" ::: "memory")
#else
#define CRI_HOT static inline
#define CRI_SHARED static inline
#define CRI_USUALLY(condition) (condition)
#define CRI_ALIGNED(pointer) (const void *)(pointer)
#define CRI_READ_AFRESH() (void)0
#endif

/* CRI_BULKY code is inlined too, except on an AVR, where calling it saves 2 KB of flash. */
#ifdef __AVR__
#define CRI_BULKY CRI_SHARED
#else
#define CRI_BULKY CRI_HOT
#endif

/* Multiplies of 16 bits by 16. Products are unsigned where sums of them may wrap. Left to
 * itself, GCC calls a 32-bit routine for these on the 68000 and the AVR, at twice the cost. */
#if defined(__m68k__) && defined(__GNUC__) && !defined(__mcoldfire__)
#define CRI_HAS_LONG_MULTIPLY 0

CRI_HOT uint32_t cri_mul_unsigned(uint16_t a, uint16_t b) {
    uint32_t product;
    __asm__("mulu.w %2,%0" : "=d"(product) : "0"(a), "d"(b) : "cc");
    return product;
}

CRI_HOT int32_t cri_mul_signed(int16_t a, int16_t b) {
    int32_t product;
    __asm__("muls.w %2,%0" : "=d"(product) : "0"(a), "d"(b) : "cc");
    return product;
}

/* Read as unsigned, a negative `a` is 65,536 too large, so `b` comes off the high half. */
CRI_HOT uint32_t cri_mul_mixed(int16_t a, uint16_t b) {
    uint32_t product;
    __asm__("mulu.w %2,%0\n\ttst.w %1\n\tjpl 1f\n\tswap %0\n\tsub.w %2,%0\n\tswap %0\n1:"
            : "=&d"(product)
            : "d"(a), "d"(b), "0"(a)
            : "cc");
    return product;
}
#else
#ifdef __AVR__
#define CRI_HAS_LONG_MULTIPLY 0
/* Hides from GCC that the operands were cut from longer numbers. */
#define CRI_KEEP_SHORT(a, b) __asm__("" : "+r"(a), "+r"(b))
#else
#define CRI_HAS_LONG_MULTIPLY 1
#define CRI_KEEP_SHORT(a, b) (void)0
#endif

CRI_HOT uint32_t cri_mul_unsigned(uint16_t a, uint16_t b) {
    CRI_KEEP_SHORT(a, b);
    return (uint32_t)a * b;
}

CRI_HOT int32_t cri_mul_signed(int16_t a, int16_t b) {
    CRI_KEEP_SHORT(a, b);
    return (int32_t)a * b;
}

CRI_HOT uint32_t cri_mul_mixed(int16_t a, uint16_t b) {
    CRI_KEEP_SHORT(a, b);
    return (uint32_t)((int32_t)a * b);
}
#endif

/* C leaves these two to the compiler: a right shift keeps the sign, and a cast to signed wraps. */
typedef char cri_needs_twos_complement[(-2 >> 1) == -1 && (int16_t)0xffffu == -1 ? 1 : -1];

/* ---- 2. Numbers ------------------------------------------------------------------------------ */

#define CRI_MAX ((int32_t)0x7fffffff)
#define CRI_MIN (-CRI_MAX - 1)
#define CRI_QUARTER_TURN 0x4000u
#define CRI_HALF_TURN 0x8000u

/* A constant in 16.16, rounded as Rust's `I16F16::from_num` rounds: to nearest, ties to even.
 * It saturates. The compiler works it out, so give it no variable. */
#define CR_FIXED(constant) CRI_SATURATE_AND_ROUND(65536.0 * (constant))
#define CRI_SATURATE_AND_ROUND(v)                                                                  \
    ((v) >= 2147483647.0 ? CRI_MAX : (v) <= -2147483648.0 ? CRI_MIN : CRI_ROUND(v, (int32_t)(v)))
#define CRI_ROUND(v, whole) ((whole) + CRI_CARRY((v) - (double)(whole), (whole) % 2 != 0))
/* What rounding adds to a number that was cut toward zero, leaving `rest`: -1, 0 or 1. */
#define CRI_CARRY(rest, is_odd)                                                                    \
    (is_odd ? ((rest) >= 0.5) - ((rest) <= -0.5) : ((rest) > 0.5) - ((rest) < -0.5))

/* The nearest 16.16 to a ratio of whole constants, with `below` positive. An AVR's `double` has
 * only 24 bits, so there CR_RATIO(3001, 10) is exact where CR_FIXED(300.1) is not. */
#define CR_RATIO(above, below)                                                                     \
    ((int32_t)((131072LL * (above) + ((above) < 0 ? -1LL : 1LL) * (below)) / (2LL * (below))))

/* Where a sprite is and which way it faces. All fields are public. */
typedef struct cr_pose {
    int32_t x, y;
    uint16_t heading; /* In 65,536ths of a turn from +x toward +y: clockwise, with y down. */
} cr_pose;

/* The nearest whole pixel. Halves go up. */
CRI_HOT int32_t cr_pixel(int32_t coordinate) { return ((coordinate >> 15) + 1) >> 1; }

/* The nearest of `count` evenly spread directions, of which number 0 is +x: a sprite's picture. */
CRI_HOT uint16_t cr_sector(uint16_t heading, uint16_t count) {
    uint16_t nearest = (uint16_t)((cri_mul_unsigned(heading, count) + 0x8000u) >> 16);
    return nearest == count ? (uint16_t)0 : nearest;
}

CRI_HOT int16_t cri_high(uint32_t pair) { return (int16_t)((int32_t)pair >> 16); }
CRI_HOT int16_t cri_low(uint32_t pair) { return (int16_t)pair; }

static inline int32_t cri_clamp(int32_t value, int32_t low, int32_t high) {
    return value < low ? low : value > high ? high : value;
}

static inline int32_t cri_saturate(long long value) {
    return (int32_t)value == value ? (int32_t)value : value < 0 ? CRI_MIN : CRI_MAX;
}

static inline int32_t cri_saturating_add(int32_t a, int32_t b) {
    if (b < 0) return a < CRI_MIN - b ? CRI_MIN : a + b;
    return a > CRI_MAX - b ? CRI_MAX : a + b;
}

/* `start + step * count`, saturating. It works in halves, so that nothing overflows. */
CRI_SHARED int32_t cri_add_repeatedly(int32_t start, int32_t step, int16_t count) {
    int32_t low = (int32_t)(cri_mul_mixed(count, (uint16_t)step) + (uint16_t)start);
    int32_t high = cri_mul_signed(cri_high((uint32_t)step), count) + (start >> 16) + (low >> 16);
    if ((int16_t)high != high) return high < 0 ? CRI_MIN : CRI_MAX;
    return (int32_t)((uint32_t)high << 16 | (uint16_t)low);
}

/* Long division, in a time that grows with the quotient's bits. Leaves the remainder in `*rest`.
 * Dividing by 0 gives 0. */
static inline uint32_t cri_divide(uint32_t *rest, uint32_t divisor) {
    uint32_t multiple = divisor, quotient = 0;
    if (divisor == 0) return 0;
    while (multiple <= *rest >> 1) multiple <<= 1;
    for (; multiple >= divisor; multiple >>= 1) {
        quotient <<= 1;
        if (*rest >= multiple) {
            *rest -= multiple;
            quotient |= 1;
        }
    }
    return quotient;
}

/* `value` times a 2.30 ratio that is stored as two signed halves. */
CRI_BULKY uint32_t cri_times_ratio(uint32_t value, uint32_t ratio) {
    uint32_t coarse = (uint32_t)cri_mul_signed(cri_high(value), cri_high(ratio));
    uint32_t fine = cri_mul_mixed(cri_high(ratio), (uint16_t)value) +
                    (uint32_t)cri_mul_signed(cri_high(value), cri_low(ratio));
    return (coarse << 2) + (uint32_t)((int32_t)(fine + 0x2000u) >> 14);
}

/* `value * fraction / 65,536`, rounded down, for a `fraction` of 0 to 65,536. */
CRI_SHARED uint32_t cri_times_fraction(uint32_t value, uint32_t fraction) {
    if (fraction >> 16 != 0) return value;
    return cri_mul_mixed(cri_high(value), (uint16_t)fraction) +
           (cri_mul_unsigned((uint16_t)value, (uint16_t)fraction) >> 16);
}

/* One step of Horner's rule for an alternating series in x squared. */
static inline uint32_t cri_series_step(uint32_t sum, uint32_t x, uint32_t term) {
    return term - cri_times_fraction(cri_times_fraction(sum, x), x);
}

/* The sine as a ratio for cri_times_ratio, by the Taylor series of sin(x pi / 2). */
CRI_SHARED uint32_t cri_sine(uint16_t angle) {
    const uint32_t one = 0x40000000;
    uint32_t in_half = angle & (CRI_HALF_TURN - 1);
    uint32_t x = (in_half < CRI_QUARTER_TURN ? in_half : CRI_HALF_TURN - in_half) << 2;
    uint32_t sum = cri_series_step(61, x, 3864);
    sum = cri_series_step(sum, x, 172272);
    sum = cri_series_step(sum, x, 5026995);
    sum = cri_series_step(sum, x, 85569306);
    sum = cri_series_step(sum, x, 693598668);
    sum = cri_times_fraction(cri_series_step(sum, x, 1686629713), x);
    if (sum > one) sum = one;
    if (angle >= CRI_HALF_TURN) sum = 0 - sum;
    /* The low half is signed, so the high one takes a carry. */
    return sum + ((sum & 0x8000u) << 1);
}

/* ---- 3. Tracks ------------------------------------------------------------------------------- */

/* A baked path in ROM. It is opaque: pass its address. Any number of sprites can share one. */
typedef struct cr_track cr_track;

/* A stretch of a track, in the Rust crate's eight words. It ends where the next one starts. */
typedef struct cri_piece {
    uint32_t start; /* Its distance along the track. */
    uint32_t tag;   /* From the lowest bit: the scale in 5 bits, then the last waypoint in 16. */
    uint32_t x, y;  /* Its first point. */
    /* A curve: `linear`, `bend_x` and `bend_y` of cri_terms; then, from the lowest bit, the first
     * heading in 12 bits and its terms in u and u^2 in 10 each.
     * A line: its direction's x and y; its length; its heading. */
    uint32_t words[4];
} cri_piece;

#define CRI_SCALE_MASK 0x1fu
#define CRI_WAYPOINT_SHIFT 5

/* A track's last piece is a line of no length, which holds its end. `ending` is the last waypoint's
 * number above the last heading. */
/* clang-format off */
#define CRI_END(length, x, y, ending) \
    {length, (ending) / 0x10000UL << CRI_WAYPOINT_SHIFT, x, y, {0, 0, 0, (ending) % 0x10000UL}}
/* clang-format on */

/* The only member of a cr_track. */
typedef struct cri_track {
    const cri_piece *first, *last;
    uint32_t fingerprint;
} cri_track;

/* A piece, ready to evaluate. A curve is a cubic in u, which runs from 0 to under 1. Each pair of
 * terms is two signed halves of a word, named here high half first. */
typedef struct cri_terms {
    unsigned scale;          /* The distance into it times 2^scale is u in 2.30. 0 for a line. */
    uint32_t x, y, heading;  /* Its first pose, with the heading in the high half. */
    uint32_t linear;         /* The terms in u for x and y, in 2.14. */
    uint32_t bend_x, bend_y; /* Each axis's terms in u^3 and u^2; or a line's direction. */
    uint32_t turn;           /* The heading's terms in u^2 and u. */
} cri_terms;

CRI_HOT const cri_track *cri_contents(const cr_track *track) {
    return (const cri_track *)CRI_ALIGNED(track);
}

CRI_HOT const cri_piece *cri_first(const cr_track *track) {
    return CRI_READ_POINTER(cri_contents(track)->first);
}

CRI_HOT const cri_piece *cri_last(const cr_track *track) {
    return CRI_READ_POINTER(cri_contents(track)->last);
}

CRI_HOT int32_t cri_start(const cri_piece *piece) { return (int32_t)CRI_READ(piece->start); }

static inline uint16_t cri_waypoint_of(const cri_piece *piece) {
    return (uint16_t)(CRI_READ(piece->tag) >> CRI_WAYPOINT_SHIFT);
}

CRI_BULKY void cri_unpack(cri_terms *terms, const cri_piece *piece) {
    uint32_t heading = CRI_READ(piece->words[3]);
    terms->scale = (unsigned)(CRI_READ(piece->tag) & CRI_SCALE_MASK);
    terms->x = CRI_READ(piece->x);
    terms->y = CRI_READ(piece->y);
    if (terms->scale == 0) {
        terms->heading = heading << 16;
        terms->linear = terms->turn = 0;
        terms->bend_x = CRI_READ(piece->words[0]);
        terms->bend_y = CRI_READ(piece->words[1]);
    } else {
        /* Each of the three fields goes to the top of a half, where its unit is the heading's. */
        terms->heading = heading << 20;
        terms->turn = heading >> 22 << 22 | (uint32_t)(uint16_t)(heading >> 12 << 6);
        terms->linear = CRI_READ(piece->words[0]);
        terms->bend_x = CRI_READ(piece->words[1]);
        terms->bend_y = CRI_READ(piece->words[2]);
    }
}

/* `(value >> 14) * u_squared`. The first factor has 18 bits, but on most pieces it fits 16. */
CRI_HOT uint32_t cri_times_u_squared(uint32_t value, uint16_t u_squared) {
#if CRI_HAS_LONG_MULTIPLY
    return (uint32_t)((int32_t)value >> 14) * u_squared;
#else
    int16_t high = cri_high(value), low = cri_high(value << 2);
    if (CRI_USUALLY(high >= -0x2000 && high < 0x2000)) {
        return (uint32_t)cri_mul_signed(low, (int16_t)u_squared);
    }
    return (cri_mul_unsigned((uint16_t)(high >> 14), u_squared) << 16) +
           cri_mul_unsigned((uint16_t)low, u_squared);
#endif
}

/* One axis's `linear * u + square * u^2 + cube * u^3` in 2.30, with u in 0.16 and u^2 in 0.14. */
CRI_HOT int32_t cri_cubic(int16_t linear, uint32_t bend, uint16_t u, uint16_t u_squared) {
    uint32_t square_and_cube = cri_mul_mixed(cri_high(bend), u) + (bend << 16);
    return (int32_t)(cri_times_u_squared(square_and_cube, u_squared) + cri_mul_mixed(linear, u));
}

/* The pose at a distance into a piece. */
CRI_BULKY cr_pose cri_evaluate(const cri_terms *terms, uint32_t into) {
    const unsigned scale = terms->scale;
    uint32_t dx, dy, turned = 0;
    cr_pose pose;
    if (CRI_USUALLY(scale != 0)) {
        uint16_t u = (uint16_t)(into << scale << 2 >> 16);
        uint16_t u_squared = (uint16_t)((uint16_t)(cri_mul_unsigned(u, u) >> 16) >> 2);
        dx = (uint32_t)(cri_cubic(cri_high(terms->linear), terms->bend_x, u, u_squared) >> scale);
        dy = (uint32_t)(cri_cubic(cri_low(terms->linear), terms->bend_y, u, u_squared) >> scale);
        turned = cri_mul_mixed(cri_low(terms->turn), u) +
                 ((uint32_t)cri_mul_signed(cri_high(terms->turn), (int16_t)u_squared) << 2);
    } else {
        dx = cri_times_ratio(into, terms->bend_x);
        dy = cri_times_ratio(into, terms->bend_y);
    }
    pose.x = (int32_t)(terms->x + dx);
    pose.y = (int32_t)(terms->y + dy);
    pose.heading = (uint16_t)((terms->heading + turned) >> 16);
    return pose;
}

CRI_SHARED cr_pose cri_pose_on(const cri_piece *piece, int32_t distance) {
    cri_terms terms;
    cri_unpack(&terms, piece);
    return cri_evaluate(&terms, (uint32_t)(distance - cri_start(piece)));
}

/* The piece that covers a distance: the first or the last, for one beyond the ends. */
CRI_SHARED const cri_piece *cri_find(const cr_track *track, int32_t distance) {
    const cri_piece *low = cri_first(track), *high = cri_last(track);
    while (low < high) {
        const cri_piece *middle = high - ((high - low) >> 1);
        if (cri_start(middle) <= distance) {
            low = middle;
        } else {
            high = middle - 1;
        }
    }
    return low;
}

/* The distance from start to end. */
static inline int32_t cr_length(const cr_track *track) { return cri_start(cri_last(track)); }

/* The pose at a distance, which is held to the ends. On a corner it faces the outgoing way. */
static inline cr_pose cr_pose_at(const cr_track *track, int32_t distance) {
    int32_t held = cri_clamp(distance, 0, cr_length(track));
    return cri_pose_on(cri_find(track, held), held);
}

/* How many waypoints it has: the start, and the end of each segment. */
static inline uint32_t cr_waypoint_count(const cr_track *track) {
    return (uint32_t)cri_waypoint_of(cri_last(track)) + 1;
}

/* The distance of a waypoint from the start; the length, for one that the track does not have. */
CRI_SHARED int32_t cr_waypoint(const cr_track *track, uint32_t number) {
    const cri_piece *low = cri_first(track), *high = cri_last(track);
    while (low < high) {
        const cri_piece *middle = low + ((high - low) >> 1);
        if (cri_waypoint_of(middle) < number) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return cri_start(low);
}

/* Rust's `Route::fingerprint`. Peers compare it to be sure that they ride the same track. */
static inline uint32_t cr_fingerprint(const cr_track *track) {
    return CRI_READ(cri_contents(track)->fingerprint);
}

/* ---- 4. Mirror and offset -------------------------------------------------------------------- */

/* Where a track is put, as with Rust's `Placed`. Distances along the track stay the same. */
typedef struct cr_placement {
    long long x, y; /* Added after any flip. Twice an axis may not fit 32 bits. */
    uint8_t flips_x, flips_y;
} cr_placement;

/* A placement that changes nothing. Each call below changes what the calls before it gave. */
static inline cr_placement cr_placement_new(void) {
    cr_placement placement;
    placement.x = placement.y = 0;
    placement.flips_x = placement.flips_y = 0;
    return placement;
}

/* A sum of offsets, held far beyond any coordinate so that it never overflows. */
static inline long long cri_shifted(long long offset, long long by) {
    const long long limit = 1LL << 40, sum = offset + by;
    return sum < -limit ? -limit : sum > limit ? limit : sum;
}

/* Moves it by a vector. */
static inline void cr_offset(cr_placement *placement, int32_t x, int32_t y) {
    placement->x = cri_shifted(placement->x, x);
    placement->y = cri_shifted(placement->y, y);
}

/* Swaps left and right about the upright line at `x`. */
static inline void cr_mirror_x(cr_placement *placement, int32_t x) {
    placement->x = cri_shifted(-cri_shifted(placement->x, -(long long)x), x);
    placement->flips_x = !placement->flips_x;
}

/* Swaps up and down about the level line at `y`. */
static inline void cr_mirror_y(cr_placement *placement, int32_t y) {
    placement->y = cri_shifted(-cri_shifted(placement->y, -(long long)y), y);
    placement->flips_y = !placement->flips_y;
}

/* A pose from cr_pose_at, mirrored and moved. It saturates. */
static inline cr_pose cr_place(const cr_placement *placement, cr_pose pose) {
    pose.x = cri_saturate(placement->flips_x ? placement->x - pose.x : placement->x + pose.x);
    pose.y = cri_saturate(placement->flips_y ? placement->y - pose.y : placement->y + pose.y);
    if (placement->flips_x) pose.heading = (uint16_t)(CRI_HALF_TURN - pose.heading);
    if (placement->flips_y) pose.heading = (uint16_t)(0u - pose.heading);
    return pose;
}

/* ---- 5. Followers ---------------------------------------------------------------------------- */

/* What a follower does at either end of its track. */
typedef enum cr_mode {
    CR_ONCE,      /* It stops there, finished. */
    CR_LOOP,      /* It goes on from the other end. On an open track that is a jump. */
    CR_PING_PONG, /* It turns round, and its heading with it. */
    CR_EXTEND,    /* It is finished, but carries straight on, as an enemy leaves the screen. */
    CR_REPEAT     /* It rides the shape again from where it ended, as a bullet weaves. */
} cr_mode;

/* A follower's flags, which have these values in its saved bytes too. */
enum { CRI_FINISHED = 1, CRI_RETURNING = 2 };

/* Moves along a track at a speed. Copy it freely, and give it any track at any call.
 *
 * It carries a copy of the piece that it is on, so most steps read nothing from ROM. */
typedef struct cr_follower {
    cri_terms terms;        /* On `track`, these give its pose at `into`. */
    uint32_t into;          /* Its distance is `start + into`. */
    int32_t velocity;       /* The speed, negated while it is returning. */
    uint32_t span;          /* The piece's length; or 0 if its next step must go by every rule. */
    const cr_track *track;  /* The last that it was given, or null. */
    const cri_piece *piece; /* The one that it is on there. */
    uint32_t start;
    int32_t delay; /* How much movement is still to be spent waiting. */
    int16_t laps;  /* Shapes completed in CR_REPEAT. */
    uint8_t mode, flags;
} cr_follower;

/* What happened in one step. `pose`, `finished` and `leftover` are public. */
typedef struct cr_move {
    cr_pose pose;
    int32_t leftover;  /* On the step that finishes, how much of it was beyond the end; else 0. */
    uint16_t finished; /* As cr_is_finished. */
    /* Not bytes, since GCC for Linux would copy two at once from an odd address, and stop a 68000.
     */
    uint16_t mode, is_backward, is_inside_piece;
    int32_t from, to;
    uint32_t ends_passed;
} cr_move;

/* How far it is from the track's start. */
CRI_HOT int32_t cr_distance(const cr_follower *follower) {
    return (int32_t)(follower->start + follower->into);
}

/* Whether it has reached the end that it moves toward, in CR_ONCE or CR_EXTEND. */
CRI_HOT int cr_is_finished(const cr_follower *follower) { return follower->flags & CRI_FINISHED; }

/* Whether it faces the track's start: on the way back in CR_PING_PONG, or after cr_turn_round. */
CRI_HOT int cr_is_returning(const cr_follower *follower) {
    return (follower->flags & CRI_RETURNING) != 0;
}

/* Whether some of its delay is left. */
CRI_HOT int cr_is_waiting(const cr_follower *follower) { return follower->delay > 0; }

/* A speed as a velocity, or a velocity as a speed. CRI_MIN has no negation, so it is left out. */
static inline int32_t cri_oriented(const cr_follower *follower, int32_t rate) {
    if (rate == CRI_MIN) rate = -CRI_MAX;
    return cr_is_returning(follower) ? -rate : rate;
}

/* Its speed. Turning round does not change it. */
static inline int32_t cr_speed(const cr_follower *follower) {
    return cri_oriented(follower, follower->velocity);
}

/* Changes the speed from the next step on. */
static inline void cr_set_speed(cr_follower *follower, int32_t speed) {
    follower->velocity = cri_oriented(follower, speed);
}

/* Makes it wait where it is until it would have moved by `distance`. Delays of 0, 16, 32 and so on
 * send a wave off 16 pixels apart, whatever its speed. */
static inline void cr_set_delay(cr_follower *follower, int32_t distance) {
    follower->delay = distance < 0 ? 0 : distance;
    follower->span = 0;
}

static inline void cri_set_finished(cr_follower *follower, int is_finished) {
    follower->flags = (uint8_t)((follower->flags & CRI_RETURNING) | is_finished);
}

/* Turns it round on the spot, to face and go the other way. It is then not finished. */
static inline void cr_turn_round(cr_follower *follower) {
    follower->velocity = -follower->velocity;
    follower->flags ^= CRI_RETURNING;
    cri_set_finished(follower, 0);
    follower->span = 0;
    follower->track = 0;
}

/* Sets terms that give one pose at any distance. */
static inline void cri_hold(cri_terms *terms, int32_t x, int32_t y, uint16_t heading) {
    terms->x = (uint32_t)x;
    terms->y = (uint32_t)y;
    terms->heading = (uint32_t)heading << 16;
    terms->scale = 0;
    terms->linear = terms->bend_x = terms->bend_y = terms->turn = 0;
}

static inline void cri_restart(cr_follower *follower, int32_t speed, uint8_t mode) {
    cri_hold(&follower->terms, 0, 0, 0);
    follower->into = follower->start = follower->span = 0;
    follower->track = 0;
    follower->piece = 0;
    follower->delay = follower->laps = 0;
    follower->mode = mode;
    follower->flags = 0;
    cr_set_speed(follower, speed);
}

/* A follower at the start, with a speed in pixels a step. A negative one backs up. */
static inline cr_follower cr_follower_new(int32_t speed, cr_mode mode) {
    cr_follower follower;
    cri_restart(&follower, speed, (uint8_t)mode);
    return follower;
}

/* A pose moved by the laps of CR_REPEAT. `placement` may be null. */
CRI_SHARED cr_pose cri_after_laps(cr_pose pose, int16_t laps, const cr_track *track,
                                  const cr_placement *placement) {
    const cri_piece *first = cri_first(track), *last = cri_last(track);
    cr_pose from = pose, to = pose;
    from.x = (int32_t)CRI_READ(first->x);
    from.y = (int32_t)CRI_READ(first->y);
    to.x = (int32_t)CRI_READ(last->x);
    to.y = (int32_t)CRI_READ(last->y);
    if (placement) {
        from = cr_place(placement, from);
        to = cr_place(placement, to);
    }
    pose.x = cri_add_repeatedly(pose.x, (int32_t)((uint32_t)to.x - (uint32_t)from.x), laps);
    pose.y = cri_add_repeatedly(pose.y, (int32_t)((uint32_t)to.y - (uint32_t)from.y), laps);
    return pose;
}

/* The heading with which the track arrives at a piece's start. A follower that is returning leaves
 * a corner that way, and a seam is a corner too: between two laps, or of a closed loop. */
static inline uint16_t cri_heading_into(const cri_piece *piece, const cr_track *track,
                                        uint8_t mode) {
    const cri_piece *last = cri_last(track);
    int32_t distance = cri_start(piece);
    if (piece != cri_first(track)) {
        if (piece != last) piece--;
    } else if (mode == CR_REPEAT || (mode == CR_LOOP && CRI_READ(piece->x) == CRI_READ(last->x) &&
                                     CRI_READ(piece->y) == CRI_READ(last->y))) {
        piece = last;
        distance = cri_start(last);
    }
    return cri_pose_on(piece, distance).heading;
}

/* A follower's pose by every rule, given the piece that it is on. `placement` may be null. */
CRI_SHARED cr_pose cri_pose_in_full(const cr_follower *follower, const cr_track *track,
                                    const cri_piece *piece, const cr_placement *placement) {
    int32_t distance = cr_distance(follower), held = cri_clamp(distance, 0, cr_length(track));
    cr_pose pose = cri_pose_on(piece, held);
    if (cr_is_returning(follower) && held == cri_start(piece)) {
        pose.heading = cri_heading_into(piece, track, follower->mode);
    }
    if (placement) pose = cr_place(placement, pose);
    if (follower->mode == CR_EXTEND && distance != held) {
        uint32_t beyond = (uint32_t)(distance == CRI_MIN ? -CRI_MAX : distance - held);
        uint32_t cosine = cri_sine((uint16_t)(pose.heading + CRI_QUARTER_TURN));
        uint32_t sine = cri_sine(pose.heading);
        pose.x = cri_saturating_add(pose.x, (int32_t)cri_times_ratio(beyond, cosine));
        pose.y = cri_saturating_add(pose.y, (int32_t)cri_times_ratio(beyond, sine));
    }
    if (cr_is_returning(follower)) pose.heading ^= CRI_HALF_TURN;
    return follower->laps == 0 ? pose : cri_after_laps(pose, follower->laps, track, placement);
}

/* Takes up a copy of a piece, facing the way that the follower does. */
CRI_HOT void cri_carry(cr_follower *follower, const cri_piece *piece) {
    cri_unpack(&follower->terms, piece);
    if (cr_is_returning(follower)) follower->terms.heading ^= (uint32_t)CRI_HALF_TURN << 16;
}

/* Moves the carried piece by the laps of CR_REPEAT, unless a point of it might saturate. */
static inline int cri_carry_laps(cr_follower *follower, const cr_track *track) {
    const int32_t safe = CRI_MAX / 4;
    cr_pose origin;
    origin.x = (int32_t)follower->terms.x;
    origin.y = (int32_t)follower->terms.y;
    origin.heading = 0;
    origin = cri_after_laps(origin, follower->laps, track, 0);
    follower->terms.x = (uint32_t)origin.x;
    follower->terms.y = (uint32_t)origin.y;
    return follower->span < (uint32_t)safe && cri_clamp(origin.x, -safe, safe) == origin.x &&
           cri_clamp(origin.y, -safe, safe) == origin.y;
}

/* Puts a follower at a distance, and sets its terms. It carries the piece there if that alone gives
 * its next poses. Otherwise it holds this one pose, and takes its next step by every rule. */
static inline void cri_settle(cr_follower *follower, const cr_track *track, int32_t distance) {
    const cri_piece *piece = follower->piece, *last = cri_last(track);
    cr_pose pose;
    if (follower->track != track || distance < cri_start(piece) ||
        (piece != last && distance >= cri_start(piece + 1))) {
        piece = cri_find(track, distance);
    }
    follower->track = track;
    follower->piece = piece;
    follower->start = CRI_READ(piece->start);
    follower->into = (uint32_t)distance - follower->start;
    if (piece != last && (int32_t)follower->into > 0 && follower->delay == 0 &&
        !cr_is_finished(follower)) {
        follower->span = CRI_READ(piece[1].start) - follower->start;
        cri_carry(follower, piece);
        if (follower->laps == 0 || cri_carry_laps(follower, track)) return;
    }
    follower->span = 0;
    pose = cri_pose_in_full(follower, track, piece, 0);
    cri_hold(&follower->terms, pose.x, pose.y, pose.heading);
}

/* The rule at the ends for CR_ONCE and CR_EXTEND. `amount` is the move before any delay. */
static inline void cri_run_out(cr_follower *follower, cr_move *move, int32_t amount,
                               int32_t length) {
    int32_t target = move->to, held = cri_clamp(target, 0, length);
    int was_here = cr_is_finished(follower) && cri_clamp(move->from, 0, length) == held;
    int is_finished = held == (amount < 0 ? 0 : length) || (amount == 0 && was_here);
    cri_set_finished(follower, is_finished);
    if (is_finished && !was_here) {
        move->leftover = target == CRI_MIN ? CRI_MAX : target < 0 ? -target : target - held;
    }
    if (follower->mode == CR_ONCE) move->to = held;
}

/* The rule for the modes that go on for ever, when a move of this `size` reaches an end. */
static inline void cri_go_round(cr_follower *follower, cr_move *move, uint32_t size,
                                int32_t length) {
    int is_backward = move->is_backward != 0, is_ping_pong = follower->mode == CR_PING_PONG;
    uint32_t travelled, grace, laps;
    if (move->from > length) move->from = length;
    /* Measured from the end that is behind it. */
    travelled = (uint32_t)(is_backward ? length - move->from : move->from) + size;
    /* Landing on the far end starts a loop's next lap. Any other end has to be passed. */
    grace = (is_ping_pong || is_backward) && travelled != 0;
    travelled -= grace;
    move->ends_passed = laps = cri_divide(&travelled, (uint32_t)length);
    travelled = length == 0 ? 0 : travelled + grace;

    if (is_ping_pong && (laps & 1) != 0) {
        cr_turn_round(follower);
        is_backward = !is_backward;
    } else if (follower->mode == CR_REPEAT) {
        int32_t count = laps > 0xffffu ? (int32_t)0xffffu : (int32_t)laps;
        int32_t total = follower->laps + (is_backward ? -count : count);
        follower->laps = (int16_t)cri_clamp(total, -0x7fff, 0x7fff);
    }
    move->to = is_backward ? length - (int32_t)travelled : (int32_t)travelled;
}

/* Starts the record of a move that has gone nowhere yet. */
CRI_HOT void cri_begin_move(cr_move *move, const cr_follower *follower, int32_t amount) {
    move->from = move->to = cr_distance(follower);
    move->leftover = 0;
    move->ends_passed = 0;
    move->is_backward = amount < 0;
    move->is_inside_piece = 0;
}

/* Any move along the track's own direction, by every rule. The delay is spent first. */
CRI_SHARED void cri_travel(cr_follower *follower, const cr_track *track, int32_t amount,
                           cr_move *move) {
    const int32_t length = cr_length(track);
    const int32_t size = (amount < 0 ? -amount : amount) - follower->delay;
    cri_begin_move(move, follower, amount);
    follower->delay = size < 0 ? -size : 0;
    if (size >= 0) {
        move->is_backward = amount < 0 && size != 0;
        move->to = cri_saturating_add(move->from, move->is_backward ? -size : size);
        if (follower->mode == CR_ONCE || follower->mode == CR_EXTEND) {
            cri_run_out(follower, move, amount, length);
        } else if (move->to < 0 || move->to >= length) {
            cri_go_round(follower, move, (uint32_t)size, length);
        }
    }
    cri_settle(follower, track, move->to);
    /* Standing still passes nothing, even where the rules at an end shift it. */
    if (size == 0) {
        move->from = move->to;
        move->ends_passed = 0;
    }
}

/* Takes the step if it ends strictly inside the carried piece, where no rule applies. */
CRI_HOT int cri_step_inside(cr_follower *follower, const cr_track *track) {
    uint32_t into = follower->into + (uint32_t)follower->velocity;
    if (!CRI_USUALLY(into < follower->span && into != 0 && follower->track == track)) return 0;
    follower->into = into;
    return 1;
}

/* Takes the step if it ends strictly inside the piece beside the carried one. That is the usual way
 * to leave a piece, and costs far less than cri_travel. */
CRI_HOT int cri_step_beside(cr_follower *follower, const cr_track *track) {
    const cri_piece *piece = follower->piece;
    uint32_t start, into, span;
    if (follower->span == 0 || follower->track != track || follower->laps != 0) return 0;
    if (follower->velocity >= 0) {
        if (++piece == cri_last(track)) return 0;
    } else {
        if (piece == cri_first(track)) return 0;
        piece--;
    }
    start = CRI_READ(piece->start);
    span = CRI_READ(piece[1].start) - start;
    into = follower->start + follower->into + (uint32_t)follower->velocity - start;
    if (into >= span || into == 0) return 0;
    follower->piece = piece;
    follower->start = start;
    follower->into = into;
    follower->span = span;
    cri_carry(follower, piece);
    return 1;
}

/* Takes a step that leaves the carried piece. */
CRI_SHARED void cri_step_outside(cr_follower *follower, const cr_track *track) {
    cr_move unused;
    if (!cri_step_beside(follower, track)) cri_travel(follower, track, follower->velocity, &unused);
}

/* Moves on by one frame, and gives the pose there. */
CRI_HOT cr_pose cr_step(cr_follower *follower, const cr_track *track) {
    if (!cri_step_inside(follower, track)) cri_step_outside(follower, track);
    return cri_evaluate(&follower->terms, follower->into);
}

/* Steps `count` followers and stores their poses. It inlines the change of piece too, so on a GBA
 * call it from ARM code in IWRAM. */
CRI_HOT void cr_step_all(cr_follower *followers, const cr_track *track, cr_pose *poses,
                         unsigned count) {
    for (; count != 0; count--, followers++, poses++) {
        uint32_t into;
        if (!cri_step_inside(followers, track) && !cri_step_beside(followers, track)) {
            cri_step_outside(followers, track);
        }
        into = followers->into;
        CRI_READ_AFRESH();
        *poses = cri_evaluate(&followers->terms, into);
    }
}

/* The pose where it is. */
CRI_SHARED cr_pose cr_follower_pose(const cr_follower *follower, const cr_track *track) {
    if (follower->track == track) return cri_evaluate(&follower->terms, follower->into);
    return cri_pose_in_full(follower, track, cri_find(track, cr_distance(follower)), 0);
}

static inline void cri_report(cr_move *move, const cr_follower *follower, const cr_track *track) {
    move->pose = cr_follower_pose(follower, track);
    move->finished = (uint16_t)cr_is_finished(follower);
    move->mode = follower->mode;
}

/* As cr_step, and also tells what happened on the way. */
static inline cr_move cr_step_detailed(cr_follower *follower, const cr_track *track) {
    cr_move move;
    cri_begin_move(&move, follower, follower->velocity);
    if (cri_step_inside(follower, track)) {
        move.to = cr_distance(follower);
        move.is_inside_piece = 1;
    } else {
        cri_travel(follower, track, follower->velocity, &move);
    }
    cri_report(&move, follower, track);
    return move;
}

/* Moves on as one step at a speed of `distance` would. To hand over to another track with no hitch,
 * advance a new follower by the old one's `leftover`. */
static inline cr_move cr_advance(cr_follower *follower, const cr_track *track, int32_t distance) {
    cr_move move;
    cri_travel(follower, track, cri_oriented(follower, distance), &move);
    cri_report(&move, follower, track);
    return move;
}

/* Goes to where a new follower would be after moving by `distance`. Any delay is dropped. */
static inline cr_pose cr_seek(cr_follower *follower, const cr_track *track, int32_t distance) {
    cr_move unused;
    cri_restart(follower, cr_speed(follower), follower->mode);
    cri_travel(follower, track, cri_oriented(follower, distance), &unused);
    /* It has arrived nowhere yet, so its next step may still finish with a leftover. */
    cri_set_finished(follower, 0);
    return cr_follower_pose(follower, track);
}

/* The pose where it is, on a mirrored or moved track. Beyond the ends and after a lap of CR_REPEAT,
 * Rust places the track first and then goes on from it, so cr_place alone would give other bits. */
static inline cr_pose cr_follower_pose_placed(const cr_follower *follower, const cr_track *track,
                                              const cr_placement *placement) {
    if (follower->span != 0 && follower->track == track && follower->laps == 0) {
        return cr_place(placement, cr_follower_pose(follower, track));
    }
    return cri_pose_in_full(follower, track, cri_find(track, cr_distance(follower)), placement);
}

/* As cr_step, on a mirrored or moved track. */
static inline cr_pose cr_step_placed(cr_follower *follower, const cr_track *track,
                                     const cr_placement *placement) {
    if (!cri_step_inside(follower, track)) cri_step_outside(follower, track);
    return cr_follower_pose_placed(follower, track, placement);
}

/* ---- 6. Waypoints and markers passed --------------------------------------------------------- */

/* The waypoints or markers that a move passed, in order: all of them, at any speed.
 *
 *     cr_move move = cr_step_detailed(&ship, &level_swoop);
 *     cr_passed passed = cr_waypoints_passed(&move, &level_swoop);
 *     while (cr_next_passed(&passed)) fire_at(passed.index);
 *
 * One that the move lands on counts, and one that it starts on does not. Only `index` is public. */
typedef struct cr_passed {
    uint32_t index; /* The waypoint's number, or the marker's index. */
    const cr_track *track;
    const int32_t *markers; /* Null for waypoints. */
    uint32_t count;
    /* A run is a part of the move that goes one way and passes no end of the track. */
    uint32_t low, high; /* The indices that are left of the present run: `low` up to `high`. */
    uint32_t runs_left;
    int32_t from, to; /* Where the first run starts, and where the last one ends. */
    uint16_t mode, is_backward, has_begun;
} cr_passed;

/* The markers that a move passed, as indices into `count` ascending distances. One that is beyond
 * an end of the track is passed only in CR_EXTEND. */
static inline cr_passed cr_markers_passed(const cr_move *move, const cr_track *track,
                                          const int32_t *distances, uint32_t count) {
    cr_passed passed;
    passed.index = passed.low = passed.high = 0;
    passed.track = track;
    passed.markers = distances;
    passed.count = count;
    passed.runs_left = count == 0 ? 0 : move->ends_passed + 1;
    passed.from = move->from;
    passed.to = move->to;
    passed.mode = move->mode;
    passed.is_backward = move->is_backward;
    passed.has_begun = 0;
    return passed;
}

/* The waypoints that a move passed. A loop's seam is two: the last, and number 0. */
static inline cr_passed cr_waypoints_passed(const cr_move *move, const cr_track *track) {
    return cr_markers_passed(move, track, 0, move->is_inside_piece ? 0 : cr_waypoint_count(track));
}

/* How many of the waypoints or markers are before a distance, or with `or_at`, exactly on it. */
CRI_SHARED uint32_t cri_count_before(const cr_passed *passed, int32_t distance, int or_at) {
    uint32_t low = 0, high = passed->count;
    while (low < high) {
        uint32_t middle = low + ((high - low) >> 1);
        int32_t at = passed->markers ? passed->markers[middle] : cr_waypoint(passed->track, middle);
        if (at < distance || (or_at && at == distance)) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

/* Finds the indices on the next run. It covers its end, and its start only after a jump to there.
 */
CRI_SHARED void cri_begin_run(cr_passed *passed) {
    const int32_t length = cr_length(passed->track);
    int32_t from = passed->from, to = passed->to;
    int follows_jump = 0;
    if (passed->has_begun) {
        if (passed->mode == CR_PING_PONG) {
            passed->is_backward = !passed->is_backward;
        } else {
            follows_jump = 1;
        }
        from = passed->is_backward ? length : 0;
    }
    passed->has_begun = 1;
    if (--passed->runs_left != 0) to = passed->is_backward ? 0 : length;
    if (passed->is_backward) {
        passed->low = cri_count_before(passed, to, 0);
        passed->high = cri_count_before(passed, from, follows_jump);
    } else {
        passed->low = cri_count_before(passed, from, !follows_jump);
        passed->high = cri_count_before(passed, to, 1);
    }
}

/* Sets `index` to the next one passed, or gives 0 if there are no more. */
static inline int cr_next_passed(cr_passed *passed) {
    /* If a part of a lap and a whole one each way hold none, a million more laps hold none. */
    int tries = 3;
    while (passed->low >= passed->high) {
        if (passed->runs_left == 0 || tries-- == 0) return 0;
        cri_begin_run(passed);
    }
    passed->index = passed->is_backward ? --passed->high : passed->low++;
    return 1;
}

/* ---- 7. Saving ------------------------------------------------------------------------------- */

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
    const int32_t longest_track = (int32_t)0x7fff0000;
    int32_t speed = (int32_t)cri_read_word(bytes), distance = (int32_t)cri_read_word(bytes + 4);
    int32_t delay = (int32_t)cri_read_word(bytes + 8);
    uint32_t last = cri_read_word(bytes + 12);
    int16_t laps = cri_low(last);
    uint8_t mode = (last >> 16) & (CRI_TURNED_MODE - 1), flags = (uint8_t)(last >> 24);
    int is_turned = ((last >> 16) & CRI_TURNED_MODE) != 0;
    int mode_fits = mode <= CR_REPEAT && !(is_turned && mode == CR_PING_PONG);
    int flags_fit = flags == 0 || (flags == CRI_RETURNING && mode == CR_PING_PONG) ||
                    (flags == CRI_FINISHED && (mode == CR_ONCE || mode == CR_EXTEND));
    int distance_fits = mode == CR_EXTEND || (distance >= 0 && distance <= longest_track);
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

/* ---- 8. A level's tables --------------------------------------------------------------------- */

/* These are for looping over a level, and all their fields are public. Whatever has a name is also
 * a constant in the level's own header, which costs nothing and makes a misspelling an error. */

/* A value from the editor. Parts of a list or a class have names like "drops.0" and "stats.hp". */
typedef struct cr_property {
    const char *name; /* Null ends a list of properties. */
    const char *text; /* Null unless it is text. */
    int32_t whole;    /* A number rounded to a whole one, 0 or 1, or a list's length. Saturates. */
    int32_t fixed;    /* The same number in 16.16. Saturates. */
} cr_property;

typedef struct cr_point {
    const char *name; /* Empty if it has none. */
    int32_t x, y;
    const cr_property *properties;
} cr_point;

typedef struct cr_path {
    const char *name, *class_name; /* Empty if it has none. */
    const cr_track *track;
    const int32_t *markers;               /* Their distances, for cr_markers_passed. */
    const cr_point *const *marker_points; /* Their names and properties, in the same order. */
    uint32_t marker_count;
    const cr_property *properties;
    uint8_t is_hidden;
} cr_path;

/* The property that has a name, or null. */
static inline const cr_property *cr_find_property(const cr_property *properties, const char *name) {
    for (; properties->name; properties++) {
        const char *own = properties->name, *wanted = name;
        while (*own != 0 && *own == *wanted) own++, wanted++;
        if (*own == *wanted) return properties;
    }
    return 0;
}

#endif

/* What a careful C programmer writes without a library: a table of chord lengths, a divide,
 * Horner's rule and an atan2, in 24.8 fixed point. */
#ifndef TABLE_H
#define TABLE_H

#include <stdint.h>

enum { CUBICS = 6, CHORD_BITS = 5, CHORDS = CUBICS << CHORD_BITS, PIXEL_BITS = 8, T_BITS = 12 };
enum { T_PER_CHORD = 1 << (T_BITS - CHORD_BITS) };

typedef struct {
    int32_t terms[CUBICS][2][4]; /* For x and for y, highest power first. */
    uint16_t lengths[CHORDS];
} length_table;

typedef struct {
    uint16_t chord, into;
} table_place;

typedef struct {
    int32_t x, y;
    uint16_t heading;
} table_pose;

#define INLINE static inline __attribute__((always_inline))

INLINE int32_t times_t(int32_t value, int32_t t) { return value * t >> T_BITS; }

INLINE int32_t position_at(const int32_t *terms, int32_t t) {
    return times_t(times_t(times_t(terms[0], t) + terms[1], t) + terms[2], t) + terms[3];
}

INLINE int32_t slope_at(const int32_t *terms, int32_t t) {
    return times_t(times_t(3 * terms[0], t) + 2 * terms[1], t) + terms[2];
}

/* In 65,536ths of a turn, from atan r = r (pi / 4 + 0.273 (1 - r)) on the first octant. */
INLINE uint16_t rough_atan2(int32_t y, int32_t x) {
    const uint32_t eighth_turn = 0x2000, bulge = 2847;
    uint32_t run = (uint32_t)(x < 0 ? -x : x), rise = (uint32_t)(y < 0 ? -y : y);
    uint32_t ratio = ((run < rise ? run : rise) << 8) / ((run < rise ? rise : run) | 1);
    uint32_t angle = ratio * (eighth_turn + (bulge * (256 - ratio) >> 8)) >> 8;
    if (rise > run) angle = 2 * eighth_turn - angle;
    if (x < 0) angle = 4 * eighth_turn - angle;
    return (uint16_t)(y < 0 ? 0 - angle : angle);
}

INLINE void table_advance(const length_table *table, table_place *place, uint16_t distance) {
    place->into = (uint16_t)(place->into + distance);
    while (place->into >= table->lengths[place->chord]) {
        place->into = (uint16_t)(place->into - table->lengths[place->chord]);
        if (++place->chord == CHORDS) place->chord = 0;
    }
}

INLINE table_pose table_pose_at(const length_table *table, table_place place) {
    const int32_t *x = table->terms[place.chord >> CHORD_BITS][0];
    const int32_t *y = table->terms[place.chord >> CHORD_BITS][1];
    uint32_t into = (uint32_t)place.into * T_PER_CHORD / table->lengths[place.chord];
    int32_t t = (int32_t)(place.chord % (1u << CHORD_BITS) * T_PER_CHORD + into);
    table_pose pose = {position_at(x, t), position_at(y, t), 0};
    pose.heading = rough_atan2(slope_at(y, t), slope_at(x, t));
    return pose;
}

static inline uint16_t nearest_root(int32_t square) {
    int32_t root = 0;
    for (int32_t bit = 1 << 13; bit != 0; bit >>= 1) {
        if ((root + bit) * (root + bit - 1) < square) root += bit;
    }
    return (uint16_t)root;
}

/* `points` is x and y for each control point, with each cubic starting where the last one ends. */
static inline void table_fill(length_table *table, const uint8_t (*points)[2]) {
    for (int cubic = 0; cubic < CUBICS; cubic++, points += 3) {
        for (int axis = 0; axis < 2; axis++) {
            int32_t p[4], *terms = table->terms[cubic][axis];
            for (int i = 0; i < 4; i++) p[i] = (int32_t)points[i][axis] << PIXEL_BITS;
            terms[0] = p[3] - p[0] + 3 * (p[1] - p[2]);
            terms[1] = 3 * (p[0] - 2 * p[1] + p[2]);
            terms[2] = 3 * (p[1] - p[0]);
            terms[3] = p[0];
        }
    }
    for (int chord = 0; chord < CHORDS; chord++) {
        int32_t t = chord % (1 << CHORD_BITS) * T_PER_CHORD, square = 0;
        for (int axis = 0; axis < 2; axis++) {
            const int32_t *terms = table->terms[chord >> CHORD_BITS][axis];
            int32_t side = position_at(terms, t + T_PER_CHORD) - position_at(terms, t);
            square += side * side;
        }
        table->lengths[chord] = nearest_root(square);
    }
}

#endif

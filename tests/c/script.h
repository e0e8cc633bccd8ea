/* Makes the calls of a script from tools/c-script, and checks after each that every result so far
 * has hashed as the Rust library's did. Include it after the names of the calls. */
#include "board/board.h"

static const struct call {
    uint32_t kind, a, b, hash;
} script[] CRI_FLASH = {
#include "script.inc"
};

static uint32_t hash;
static int32_t steps;

static void mix(int32_t word) {
    hash += (uint32_t)word;
    hash += hash << 10;
    hash ^= hash >> 6;
}

static void mix_pose(cr_pose pose) {
    mix(pose.x);
    mix(pose.y);
    mix(pose.heading);
}

static void mix_bytes(const uint8_t *bytes, unsigned count) {
    for (unsigned i = 0; i < count; i++) mix(bytes[i]);
}

static int replay(void (*perform)(uint8_t kind, int32_t a, int32_t b)) {
    board_start();
    for (unsigned i = 0; i < sizeof script / sizeof *script; i++) {
        const struct call *call = &script[i];
        perform((uint8_t)CRI_READ(call->kind), (int32_t)CRI_READ(call->a),
                (int32_t)CRI_READ(call->b));
        if (hash != CRI_READ(call->hash)) {
            print_line("differs from Rust at script.inc line", (int32_t)i + 1);
            break;
        }
    }
    print_line("steps", steps);
    print_line("hash", (int32_t)hash);
    return finish();
}

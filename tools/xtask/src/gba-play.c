/* Plays a GBA ROM in mGBA without a window, a frame at a time, for tools/playtest.
 * usage: gba-play ROM
 * For each two bytes on stdin (the keys held, low byte first) it runs to the next vertical blank and
 * writes: a byte for how often the keys were read, a byte for how many of the frame's 228 lines the
 * CPU worked into, the 1,024 bytes of OAM, and the screen as red, green, blue and a spare byte. */
#include <mgba/flags.h>
#include <mgba/core/core.h>
#include <mgba/core/config.h>
#include <mgba/core/log.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { WIDTH = 240, HEIGHT = 160, LINES = 228, VCOUNT = 0x04000006, OAM = 0x07000000, OAM_BYTES = 1024 };
/* agb draws a panic on the screen, slowly, before it logs the message. */
enum { PANIC_FRAMES = 600 };

static color_t screen[WIDTH * HEIGHT];
static int key_reads, is_panicking;

static void on_keys_read(void *context) {
    (void)context;
    if (key_reads < 255) key_reads++;
}

/* The games log nothing but a panic, which agb begins with an error and ends with a fatal line. */
static void on_log(struct mLogger *logger, int category, enum mLogLevel level, const char *format, va_list args) {
    (void)logger;
    if (strcmp(mLogCategoryId(category), "gba.debug") != 0) return;
    vfprintf(stderr, format, args);
    fputc('\n', stderr);
    is_panicking |= level == mLOG_ERROR;
    if (level == mLOG_FATAL) exit(1);
}

/* runLoop returns at every hardware event while the CPU works, but runs on to the vertical blank
 * once it sleeps. So the last call begins on the line where the work ended. */
static int run_frame(struct mCore *core) {
    uint32_t frame = core->frameCounter(core);
    int line;
    do {
        line = core->rawRead16(core, VCOUNT, -1);
        core->runLoop(core);
    } while (core->frameCounter(core) == frame);
    return (line + LINES - HEIGHT) % LINES + 1;
}

int main(int argc, char **argv) {
    static struct mLogger logger = {.log = on_log};
    static struct mCoreCallbacks callbacks = {.keysRead = on_keys_read};
    if (argc != 2) return fputs("usage: gba-play ROM\n", stderr), 2;
    mLogSetDefaultLogger(&logger);
    struct mCore *core = mCoreFind(argv[1]);
    if (!core || !core->init(core)) return fprintf(stderr, "%s: not a GBA program\n", argv[1]), 2;
    mCoreInitConfig(core, NULL);
    core->setVideoBuffer(core, screen, WIDTH);
    if (!mCoreLoadFile(core, argv[1])) return fprintf(stderr, "%s: cannot load\n", argv[1]), 2;
    core->addCoreCallbacks(core, &callbacks);
    core->reset(core);

    unsigned char keys[2];
    while (fread(keys, sizeof keys, 1, stdin) == 1) {
        core->setKeys(core, keys[0] | keys[1] << 8);
        key_reads = 0;
        int busy_lines = run_frame(core);
        for (int i = 0; is_panicking && i < PANIC_FRAMES; i++) core->runFrame(core);
        putchar(key_reads);
        putchar(busy_lines);
        for (int i = 0; i < OAM_BYTES; i++) putchar(core->rawRead8(core, OAM + i, -1));
        fwrite(screen, sizeof screen, 1, stdout);
        fflush(stdout);
    }
    return 0;
}

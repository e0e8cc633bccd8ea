/* The Mega Drive in BlastEm, whose runner stops at the `exit` line. */
#include "board.h"

#define VDP_CONTROL (*(volatile uint16_t *)0xc00004)
/* A register that only emulators have. It collects characters, and prints a line at a zero. */
enum { DEBUG_CHARACTER = 0x9e00, MODE_5_WITH_FRAME_INTERRUPT = 0x8124 };

/* An NTSC frame is 262 lines of 3,420 master clocks, and a cycle is 7 of those. */
#define CYCLES_A_FRAME 128006

/* start.s counts them. The console has no timer, so a run must last for hundreds. */
extern volatile uint32_t frame_count;

void board_start(void) {
    VDP_CONTROL = MODE_5_WITH_FRAME_INTERRUPT;
    __asm__ volatile("move.w #0x2000,%sr"); /* Allows interrupts. */
}

void board_put(char character) {
    VDP_CONTROL = DEBUG_CHARACTER | (character == '\n' ? 0 : (uint8_t)character);
}

void board_halt(void) {}

void stopwatch_start(void) {
    for (uint32_t before = frame_count; frame_count == before;) continue;
    frame_count = 0;
}

/* The frame that is under way counts in full. */
uint32_t stopwatch_cycles(void) { return (frame_count + 1) * CYCLES_A_FRAME; }

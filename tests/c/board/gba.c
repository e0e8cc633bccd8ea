/* The Game Boy Advance in mGBA, whose runner stops at the `exit` line. */
#include "board.h"

#define LOG_ENABLE (*(volatile uint16_t *)0x04fff780)
#define LOG_LINE ((volatile char *)0x04fff600)
#define LOG_COMMAND (*(volatile uint16_t *)0x04fff700)
enum { LOG_KEY = 0xc0de, SEND_AS_INFO = 0x103 };

/* Timers 2 and 3: the count in the low half of the word, the control bits in the high half. */
#define LOW_TIMER (*(volatile uint32_t *)0x04000108)
#define HIGH_TIMER (*(volatile uint32_t *)0x0400010c)
enum { STOP = 0, COUNT_CYCLES = 0x80 << 16, COUNT_OVERFLOWS = 0x84 << 16 };

void board_start(void) { LOG_ENABLE = LOG_KEY; }

void board_put(char character) {
    static unsigned column;
    if (character == '\n') {
        LOG_COMMAND = SEND_AS_INFO;
        column = 0;
    } else {
        LOG_LINE[column++] = character;
    }
}

void board_halt(void) {}

void stopwatch_start(void) {
    HIGH_TIMER = STOP;
    HIGH_TIMER = COUNT_OVERFLOWS;
    LOW_TIMER = COUNT_CYCLES;
}

uint32_t stopwatch_cycles(void) {
    LOW_TIMER = STOP;
    return HIGH_TIMER << 16 | (LOW_TIMER & 0xffff);
}

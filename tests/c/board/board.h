/* What a test program needs from its machine. Each machine has one file beside this. */
#ifndef BOARD_H
#define BOARD_H

#include <stdint.h>

#ifdef __arm__
#define FAST_CODE __attribute__((target("arm"), section(".iwram"), noinline))
#else
#define FAST_CODE
#endif

void board_start(void);
void board_put(char character);
/* Stops the emulator, if the program can do that itself. */
void board_halt(void);

/* Consoles only. */
void stopwatch_start(void);
uint32_t stopwatch_cycles(void);

/* In print.c. */
void print(const char *text);
/* A space, then the number. */
void print_number(int32_t number);
void print_line(const char *word, int32_t number);
/* Prints the line that shows that the program ran to its end. Gives the result for `main`. */
int finish(void);

#endif

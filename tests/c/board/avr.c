/* An ATmega in simavr. */
#include "board.h"

#include <avr/interrupt.h>
#include <avr/io.h>
#include <avr/sleep.h>

enum { CYCLES_A_TICK = 1024 };

void board_start(void) { UCSR0B = 1 << TXEN0; }

void board_put(char character) {
    loop_until_bit_is_set(UCSR0A, UDRE0);
    UDR0 = (uint8_t)character;
}

/* simavr ends when the processor sleeps with interrupts off. */
void board_halt(void) {
    cli();
    sleep_cpu();
}

/* It runs for up to 67 million cycles. */
void stopwatch_start(void) {
    TCCR1B = 1 << CS12 | 1 << CS10;
    TCNT1 = 0;
    TIFR1 = 1 << TOV1;
}

uint32_t stopwatch_cycles(void) {
    if (bit_is_set(TIFR1, TOV1)) print("the stopwatch overflowed\n");
    return (uint32_t)TCNT1 * CYCLES_A_TICK;
}

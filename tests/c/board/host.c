#include "board.h"

#include <stdio.h>

void board_start(void) {}
void board_put(char character) { putchar(character); }
void board_halt(void) {}

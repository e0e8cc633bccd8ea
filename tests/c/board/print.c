#include "board.h"

void print(const char *text) {
    while (*text) board_put(*text++);
}

/* By subtraction, since the consoles have no 32-bit divide. */
void print_number(int32_t number) {
    static const uint32_t powers[] = {1000000000, 100000000, 10000000, 1000000, 100000,
                                      10000,      1000,      100,      10,      1};
    const uint32_t size = number < 0 ? 0 - (uint32_t)number : (uint32_t)number;
    uint32_t rest = size;
    print(number < 0 ? " -" : " ");
    for (unsigned i = 0; i < sizeof powers / sizeof *powers; i++) {
        char digit = '0';
        for (; rest >= powers[i]; rest -= powers[i]) digit++;
        if (size >= powers[i] || powers[i] == 1) board_put(digit);
    }
}

void print_line(const char *word, int32_t number) {
    print(word);
    print_number(number);
    print("\n");
}

int finish(void) {
    print("exit 0\n");
    board_halt();
    return 0;
}

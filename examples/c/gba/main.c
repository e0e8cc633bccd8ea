/* Shows ../game.c on a Game Boy Advance, with no framework. */
#include "game.h"

#include <stdint.h>

#define DISPLAY_CONTROL (*(volatile uint16_t *)0x04000000)
#define SCANLINE (*(volatile uint16_t *)0x04000006)
#define SPRITE_PALETTES ((volatile uint16_t *)0x05000200)
#define BITMAP ((volatile uint16_t *)0x06000000)
#define SPRITE_TILES ((volatile uint32_t *)0x06010000)
#define SPRITES ((volatile uint16_t *)0x07000000)

enum { WIDTH = 240, HEIGHT = 160, SPRITE_COUNT = 128 };
enum { BITMAP_WITH_SPRITES = 0x1443, HIDDEN = 0x0200, SIXTEEN_SQUARE = 0x4000 };
/* The bitmap takes the memory of the tiles before this one. */
enum { FIRST_TILE = 512, TILES_A_PICTURE = 4 };

#define RGB(red, green, blue) ((red) | (green) << 5 | (blue) << 10)

void draw_dot(int x, int y) {
    if (x >= 0 && x < WIDTH && y >= 0 && y < HEIGHT) BITMAP[y * WIDTH + x] = RGB(14, 14, 18);
}

void draw_ship(int number, int x, int y, unsigned picture, enum ship_colour colour) {
    volatile uint16_t *sprite = SPRITES + 4 * number;
    sprite[0] = (y - SHIP_SIZE / 2) & 0xff;
    sprite[1] = ((x - SHIP_SIZE / 2) & 0x1ff) | SIXTEEN_SQUARE;
    sprite[2] = (uint16_t)((FIRST_TILE + TILES_A_PICTURE * picture) | (unsigned)colour << 12);
}

void hide_ship(int number) { SPRITES[4 * number] = HIDDEN; }

/* A picture's four tiles go across, then down. The leftmost pixel of a row is its lowest 4 bits. */
static void load_pictures(void) {
    volatile uint32_t *out = SPRITE_TILES + 8 * FIRST_TILE;
    for (unsigned picture = 0; picture < PICTURES; picture++) {
        for (int row = 0; row < 8 * TILES_A_PICTURE; row++) {
            int left = row & 8, y = row / 16 * 8 + row % 8;
            uint32_t pixels = 0;
            for (int x = 7; x >= 0; x--) pixels = pixels << 4 | ship_covers(picture, left + x, y);
            *out++ = pixels;
        }
    }
    SPRITE_PALETTES[16 * BLUE + 1] = RGB(10, 24, 31);
    SPRITE_PALETTES[16 * ORANGE + 1] = RGB(31, 18, 4);
}

int main(void) {
    for (int i = 0; i < SPRITE_COUNT; i++) hide_ship(i);
    load_pictures();
    game_start();
    DISPLAY_CONTROL = BITMAP_WITH_SPRITES;
    for (;;) {
        while (SCANLINE >= HEIGHT) continue;
        while (SCANLINE < HEIGHT) continue;
        game_frame();
    }
}

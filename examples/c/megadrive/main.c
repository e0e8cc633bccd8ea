/* Shows ../game.c on a Mega Drive, with no framework. */
#include "game.h"

#include <stdint.h>

#define VDP_DATA (*(volatile uint16_t *)0xc00000)
#define VDP_DATA_LONG (*(volatile uint32_t *)0xc00000)
#define VDP_CONTROL (*(volatile uint16_t *)0xc00004)
#define VDP_COMMAND (*(volatile uint32_t *)0xc00004)
#define WRITE_VRAM 0x40000000u
#define WRITE_COLOURS 0xc0000000u

/* The screen is 32 x 28 tiles, with the level in its middle. */
enum { WIDTH = 256, HEIGHT = 224, LEFT = 8, TOP = 32 };
/* In video memory, each cell of the screen has a tile of its own, so that dots can go anywhere. */
enum { SCREEN_TILES = 32 * 28, TILE_BYTES = 32, TILES_A_PICTURE = 4 };
enum { PLANE = 0xc000, SPRITE_TABLE = 0xd000, SCROLL_TABLE = 0xd400 };
enum { SPRITE_ORIGIN = 128, SIXTEEN_SQUARE = 0x0500, DISPLAY_OFF = 0x04, DISPLAY_ON = 0x64 };

#define RGB(red, green, blue) ((red) << 1 | (green) << 5 | (blue) << 9)

extern volatile uint32_t frame_count; /* start.s counts them. */

/* Copied to video memory between frames. */
static uint16_t sprites[MAX_SPRITES][4];

static void set_register(unsigned number, unsigned value) {
    VDP_CONTROL = (uint16_t)(0x8000 | number << 8 | value);
}

static void write_at(uint32_t memory, unsigned address) {
    VDP_COMMAND = memory | (address & 0x3fff) << 16 | address >> 14;
}

void draw_dot(int x, int y) {
    unsigned column = (unsigned)(x + LEFT), row = (unsigned)(y + TOP);
    if (column >= WIDTH || row >= HEIGHT) return;
    write_at(WRITE_VRAM,
             (row / 8 * 32 + column / 8) * TILE_BYTES + row % 8 * 4 + column % 8 / 4 * 2);
    VDP_DATA = (uint16_t)(0x2000 >> column % 4 * 4);
}

void draw_ship(int number, int x, int y, unsigned picture, enum ship_colour colour) {
    uint16_t *sprite = sprites[number];
    sprite[0] = (uint16_t)(SPRITE_ORIGIN + TOP + y - SHIP_SIZE / 2);
    sprite[1] = (uint16_t)(SIXTEEN_SQUARE | (number + 1) % MAX_SPRITES); /* It names the next. */
    sprite[2] = (uint16_t)((SCREEN_TILES + TILES_A_PICTURE * picture) | (unsigned)colour << 13);
    sprite[3] = (uint16_t)(SPRITE_ORIGIN + LEFT + x - SHIP_SIZE / 2);
}

void hide_ship(int number) { draw_ship(number, 0, -TOP - SHIP_SIZE, 0, BLUE); }

static void set_up_video(void) {
    for (unsigned number = 0; number <= 18; number++) set_register(number, 0);
    set_register(0, 0x04); /* All colours. */
    set_register(1, DISPLAY_OFF);
    set_register(2, PLANE >> 10);
    set_register(4, PLANE >> 13);
    set_register(5, SPRITE_TABLE >> 9);
    set_register(13, SCROLL_TABLE >> 10);
    set_register(15, 2); /* Each write goes on to the next word. */
    write_at(WRITE_VRAM, 0);
    for (unsigned i = 0; i < 0x8000; i++) VDP_DATA = 0;
    write_at(WRITE_VRAM, PLANE);
    for (uint16_t tile = 0; tile < SCREEN_TILES; tile++) VDP_DATA = tile;
    write_at(WRITE_COLOURS, 32 * BLUE);
    VDP_DATA = RGB(0, 0, 0);
    VDP_DATA = RGB(2, 6, 7);
    VDP_DATA = RGB(3, 3, 4);
    write_at(WRITE_COLOURS, 32 * ORANGE + 2);
    VDP_DATA = RGB(7, 4, 1);
}

/* A picture's four tiles go down, then across. The leftmost pixel of a row is its highest 4 bits.
 */
static void load_pictures(void) {
    write_at(WRITE_VRAM, SCREEN_TILES * TILE_BYTES);
    for (unsigned picture = 0; picture < PICTURES; picture++) {
        for (int row = 0; row < 8 * TILES_A_PICTURE; row++) {
            int left = row / 16 * 8, y = row % 16;
            uint32_t pixels = 0;
            for (int x = 0; x < 8; x++) pixels = pixels << 4 | ship_covers(picture, left + x, y);
            VDP_DATA_LONG = pixels;
        }
    }
}

int main(void) {
    set_up_video();
    load_pictures();
    game_start();
    set_register(1, DISPLAY_ON);
    __asm__ volatile("move.w #0x2000,%sr"); /* Allows interrupts. */
    for (;;) {
        game_frame();
        for (uint32_t before = frame_count; frame_count == before;) continue;
        write_at(WRITE_VRAM, SPRITE_TABLE);
        for (int number = 0; number < MAX_SPRITES; number++) {
            for (int word = 0; word < 4; word++) VDP_DATA = sprites[number][word];
        }
    }
}

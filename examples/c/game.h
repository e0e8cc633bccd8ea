/* What the game asks of a console, and what a console's main.c calls. */
#ifndef GAME_H
#define GAME_H

/* A ship has a picture for each heading, and after those comes a shot's. */
enum { SHIP_SIZE = 16, HEADINGS = 16, SHOT_PICTURE = HEADINGS, PICTURES, MAX_SPRITES = 32 };
enum ship_colour { BLUE, ORANGE };

/* In main.c. Coordinates are pixels of the 240 x 160 level, and a ship's are its centre. */
void draw_dot(int x, int y);
void draw_ship(int number, int x, int y, unsigned picture, enum ship_colour colour);
void hide_ship(int number);

void game_start(void);
void game_frame(void);

/* Whether a pixel of a picture is filled. */
int ship_covers(unsigned picture, int x, int y);

#endif

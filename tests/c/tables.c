/* Reads every kind of table of examples/c/level.svg, as C and as C++, on an AVR. */
#include "level.h"

#ifdef __cplusplus
extern "C" {
#endif
#include "board/board.h"
#ifdef __cplusplus
}
#endif

int main(void) {
    const cr_path path = CR_READ(level_paths[LEVEL_PATROL_INDEX]);
    const cr_point point = CR_READ(*CR_READ(path.marker_points[0]));
    cr_follower ship = cr_follower_new(CR_FIXED(50), CR_ONCE);
    board_start();
    print_line("named", cr_text_is(path.name, "patrol") + cr_text_is(point.name, "fires"));
    print_line("x", cr_pixel(point.x));
    print_line("wait", CR_READ(*cr_find_property(point.properties, "wait")).whole);
    print_line("loops", cr_text_is(cr_property_of(path.properties, LEVEL_KEY_MODE).text, "loop"));
    for (int step = 1; !cr_is_finished(&ship); step++) {
        const cr_move move = cr_step_detailed(&ship, CR_READ(level_tracks[LEVEL_PATROL_INDEX]));
        cr_passed passed = cr_markers_passed(&move, path.track, path.markers, path.marker_count);
        while (cr_next_passed(&passed)) {
            if (CR_READ(path.marker_details[passed.index]).kind == LEVEL_MARKER_FIRE)
                print_line("fires", step);
        }
    }
#ifdef WITHOUT_CR_READ
    print_line("x", level_points[0].x);
#endif
    return finish();
}

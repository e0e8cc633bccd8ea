/* ---- Catching a number that is not 16.16 ----------------------------------------------------- */

/* `cr_follower_new(2, CR_LOOP)` would move 2/65,536 of a pixel a frame. So under GCC and Clang,
 * these calls refuse a constant that is under 1/256 in 16.16, unless it is 0. Write CR_FIXED(2), or
 * take a property's constant that ends in _FIXED. A variable may hold anything. */
#ifdef __GNUC__
#define CRI_MAY_BE_FIXED(constant) CRI_IS_ZERO_OR_LARGE((double)(constant) * (double)(constant))
#define CRI_IS_ZERO_OR_LARGE(square) ((square) <= 0 || (square) >= 65536)
#ifdef __cplusplus
#define CRI_IS_FIXED(value) (__builtin_constant_p(value) ? CRI_MAY_BE_FIXED(value) : true)
extern "C++" template <bool is_fixed> struct cri_unit_check {
    static_assert(is_fixed, "this takes 16.16: use CR_FIXED(), or a constant that ends in _FIXED");
};
#define CRI_FIXED(value) (sizeof(cri_unit_check<CRI_IS_FIXED(value)>) ? (value) : 0)
#else
#define CRI_IS_FIXED(value)                                                                        \
    __builtin_choose_expr(__builtin_constant_p(value), CRI_MAY_BE_FIXED(value), 1)
int32_t cri_not_fixed(void)
    __attribute__((error("this takes 16.16: use CR_FIXED(), or a constant that ends in _FIXED")));
#define CRI_FIXED(value) (CRI_IS_FIXED(value) ? (value) : cri_not_fixed())
#endif

#define cr_follower_new(speed, mode) cr_follower_new(CRI_FIXED(speed), mode)
#define cr_set_speed(follower, speed) cr_set_speed(follower, CRI_FIXED(speed))
#define cr_set_delay(follower, distance) cr_set_delay(follower, CRI_FIXED(distance))
#define cr_advance(follower, track, distance) cr_advance(follower, track, CRI_FIXED(distance))
#define cr_seek(follower, track, distance) cr_seek(follower, track, CRI_FIXED(distance))
#define cr_pose_at(track, distance) cr_pose_at(track, CRI_FIXED(distance))
#define cr_ahead(pose, distance) cr_ahead(pose, CRI_FIXED(distance))
#define cr_dive_new(from, speed, radius) cr_dive_new(from, CRI_FIXED(speed), CRI_FIXED(radius))
#define cr_dive_set_speed(dive, speed) cr_dive_set_speed(dive, CRI_FIXED(speed))
#define cr_dive_step(dive, x, y) cr_dive_step(dive, CRI_FIXED(x), CRI_FIXED(y))
#define cr_launch_at(launch, x, y) cr_launch_at(launch, CRI_FIXED(x), CRI_FIXED(y))
#define cr_launch_offset(launch, x, y) cr_launch_offset(launch, CRI_FIXED(x), CRI_FIXED(y))
#define cr_launch_mirror_x(launch, x) cr_launch_mirror_x(launch, CRI_FIXED(x))
#define cr_launch_mirror_y(launch, y) cr_launch_mirror_y(launch, CRI_FIXED(y))
#define cr_ship_steer(ship, x, y) cr_ship_steer(ship, CRI_FIXED(x), CRI_FIXED(y))
#define cr_ship_dive(ship, x, y, speed, radius)                                                    \
    cr_ship_dive(ship, CRI_FIXED(x), CRI_FIXED(y), CRI_FIXED(speed), CRI_FIXED(radius))
#define cr_ground_height(ground, x) cr_ground_height(ground, CRI_FIXED(x))
#define cr_ground_slope(ground, x) cr_ground_slope(ground, CRI_FIXED(x))
#define cr_offset(placement, x, y) cr_offset(placement, CRI_FIXED(x), CRI_FIXED(y))
#define cr_mirror_x(placement, x) cr_mirror_x(placement, CRI_FIXED(x))
#define cr_mirror_y(placement, y) cr_mirror_y(placement, CRI_FIXED(y))
#endif

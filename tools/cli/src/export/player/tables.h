/* ---- A level's tables ------------------------------------------------------------------------ */

/* These are for looping over a level, and all their fields are public. Whatever has a name is also
 * a constant in the level's own header, which costs nothing and makes a misspelling an error.
 * A `cr_stored_x` is a `cr_x`, but on an AVR it needs CR_READ. */

/* A value from the editor. Parts of a list or a class have names like "drops.0" and "stats.hp". */
typedef struct cr_property {
    cr_text name;  /* Null ends a list of properties. */
    cr_text text;  /* Null unless it is text. */
    int32_t whole; /* A rounded number, 0 or 1, a list's length or a reference's index, or -1. */
    int32_t fixed; /* The same number in 16.16. Saturates. */
    uint32_t key;  /* Its name as a constant, such as LEVEL_KEY_HP. */
} cr_property;
typedef CRI_STORED_TYPE(cr_property) cr_stored_property;

typedef struct cr_point {
    cr_text name; /* Empty if it has none. */
    int32_t x, y;
    const cr_stored_property *properties;
} cr_point;
typedef CRI_STORED_TYPE(cr_point) cr_stored_point;
typedef CRI_STORED_TYPE(const cr_stored_point *) cr_stored_point_address;

typedef struct cr_marker {
    uint32_t kind; /* Its name as a constant, such as LEVEL_MARKER_FIRE. */
    const cr_stored_property *properties;
} cr_marker;
typedef CRI_STORED_TYPE(cr_marker) cr_stored_marker;
typedef CRI_STORED_TYPE(int32_t) cr_stored_distance;
typedef CRI_STORED_TYPE(const cr_track *) cr_stored_track_address;

typedef struct cr_path {
    cr_text name, class_name; /* Empty if it has none. */
    const cr_track *track;
    const cr_stored_distance *markers;            /* For cr_markers_passed. */
    const cr_stored_marker *marker_details;       /* In the same order. */
    const cr_stored_point_address *marker_points; /* Likewise. */
    uint32_t marker_count;
    const cr_stored_property *properties;
    uint8_t is_hidden;
} cr_path;
typedef CRI_STORED_TYPE(cr_path) cr_stored_path;

/* The property that has a name, or null. */
static inline const cr_stored_property *cr_find_property(const cr_stored_property *properties,
                                                         const char *name) {
    for (; CR_READ(*properties).name; properties++) {
        if (cr_text_is(CR_READ(*properties).name, name)) return properties;
    }
    return 0;
}

/* The property that has a key such as LEVEL_KEY_HP. If there is none, all its fields are 0. */
CRI_SHARED cr_property cr_property_of(const cr_stored_property *properties, uint32_t key) {
    for (;; properties++) {
        const cr_property property = CR_READ(*properties);
        if (property.key == key || !property.name) return property;
    }
}

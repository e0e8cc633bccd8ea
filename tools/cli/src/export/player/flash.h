/* ---- Reading a level's data ------------------------------------------------------------------ */

/* CR_READ(level_points[i]) gives an entry of any of a level's tables, on any machine.
 *
 * Only an AVR needs it. The tables stay in flash there, which takes an instruction of its own to
 * read. Each entry is wrapped in a struct, so that reading one in any other way does not compile.
 */
#ifdef __AVR__
#include <avr/pgmspace.h>
#define CRI_FLASH PROGMEM
/* clang-format off */
#define CRI_STORED_TYPE(type) struct { type cri_stored; }
#define CRI_STORED(...) {__VA_ARGS__}
/* clang-format on */
#define CRI_TEXT(characters) ((cr_text)(characters))
#define CRI_READ(word) pgm_read_dword(&(word))
#define CRI_READ_SHORT(word) pgm_read_word(&(word))
#define CRI_READ_POINTER(type, pointer) ((const type *)pgm_read_word(&(pointer)))
#define CRI_READ_CHARACTER(text, index) ((char)pgm_read_byte((const char *)(text) + (index)))

CRI_SHARED void *cri_copy_from_flash(void *to, const void *from, unsigned size) {
    for (unsigned i = 0; i < size; i++) ((char *)to)[i] = CRI_READ_CHARACTER(from, i);
    return to;
}

#ifdef __cplusplus
extern "C++" {
template <class Stored>
static inline auto cri_read(const Stored &entry) -> decltype(entry.cri_stored) {
    decltype(entry.cri_stored) copy;
    cri_copy_from_flash(&copy, &entry, sizeof copy);
    return copy;
}
}
#define CR_READ(entry) cri_read(entry)
#else
#define CR_READ(entry)                                                                             \
    (*(__typeof__(&(entry).cri_stored))cri_copy_from_flash((char[sizeof(entry)]){0}, &(entry),     \
                                                           sizeof(entry)))
#endif

/* Text in flash, by the name that Arduino's `print` and `String` know. */
typedef const struct __FlashStringHelper *cr_text;
#else
#define CRI_FLASH
#define CRI_STORED_TYPE(type) type
#define CRI_STORED(...) __VA_ARGS__
#define CRI_TEXT(characters) (characters)
#define CRI_READ(word) (word)
#define CRI_READ_SHORT(word) (word)
#define CRI_READ_POINTER(type, pointer) (pointer)
#define CRI_READ_CHARACTER(text, index) ((text)[index])
#define CR_READ(entry) (entry)

typedef const char *cr_text;
#endif

/* Whether a level's text is `wanted`. Null is not. */
static inline int cr_text_is(cr_text text, const char *wanted) {
    if (!text) return 0;
    for (unsigned i = 0; CRI_READ_CHARACTER(text, i) == wanted[i]; i++) {
        if (wanted[i] == 0) return 1;
    }
    return 0;
}

/* curveride.h: moves sprites along the tracks that `curveride export` writes.
 *
 * C99 or C++11, with no heap, float or C library. Motion has the same bits as in the Rust crate.
 * Coordinates, distances and speeds are 16.16 fixed point. Names that begin with `cri_` or `CRI_`
 * are internal, and so are the fields of a struct unless they are marked public.
 *
 * SPDX-License-Identifier: MIT OR Apache-2.0 */

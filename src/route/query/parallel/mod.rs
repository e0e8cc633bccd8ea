//! A path at a steady distance from a route, in three steps.
//!
//! [`shifted`] moves each piece sideways, and joins the outside of each corner with an arc. Inside a corner or a tight bend that
//! runs over itself, so [`trim`] keeps only what is clear of the route. [`writer`] fits cubics to the rest.

mod shifted;
mod trim;
mod writer;

pub(in crate::route) use trim::parallel;

//! What each kind of route offers with no trait to import.

/// Makes a type a `Route` of the scalar `S`, with its two commonest methods as the type's own.
macro_rules! impl_route {
    ([$($generics:tt)*] $type:ty) => {
        impl<$($generics)*> $crate::route::Route for $type {
            type Scalar = S;
        }

        impl<$($generics)*> $type {
            /// [`Route::length`](crate::Route::length), with no trait to import.
            #[inline]
            pub fn length(&self) -> S {
                $crate::route::Route::length(self)
            }

            /// [`Route::pose`](crate::Route::pose), with no trait to import.
            #[inline]
            pub fn pose(&self, distance: S) -> $crate::geom::Pose<S> {
                $crate::route::Route::pose(self, distance)
            }
        }
    };
}
pub(super) use impl_route;

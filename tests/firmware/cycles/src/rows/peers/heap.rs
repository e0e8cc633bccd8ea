//! A heap in IWRAM for the peers that allocate: the cheapest there is, a pointer that only grows.

use core::alloc::{GlobalAlloc, Layout};

/// The rest of IWRAM is left to the stack, which holds the sprites.
const CAPACITY: usize = 8 * 1024;

#[repr(align(8))]
struct Arena([u8; CAPACITY]);

static mut ARENA: Arena = Arena([0; CAPACITY]);
static mut USED: usize = 0;
static mut LIVE: usize = 0;

/// The bytes that are allocated and not yet freed.
pub fn live_bytes() -> usize {
    // SAFETY: there is one thread and no interrupt.
    unsafe { LIVE }
}

struct Bump;

#[global_allocator]
static HEAP: Bump = Bump;

// SAFETY: there is one thread and no interrupt, and a block is not handed out again while any is live.
unsafe impl GlobalAlloc for Bump {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        unsafe {
            let start = USED.next_multiple_of(align_of::<Arena>());
            if layout.align() > align_of::<Arena>() || start + layout.size() > CAPACITY {
                return core::ptr::null_mut();
            }
            USED = start + layout.size();
            LIVE += layout.size();
            (&raw mut ARENA.0).cast::<u8>().add(start)
        }
    }

    unsafe fn dealloc(&self, _: *mut u8, layout: Layout) {
        unsafe {
            LIVE -= layout.size();
            if LIVE == 0 {
                USED = 0;
            }
        }
    }
}

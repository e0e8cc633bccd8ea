//! Notices a row whose stack outgrows IWRAM, which would overwrite the statics below it.

unsafe extern "C" {
    /// The first word past the statics, and so the last that the stack may reach.
    static mut __bss_end: u32;
}

const CANARY: u32 = 0xC0FF_EE00;

/// What `work` gives, if it left the stack's last word alone.
pub fn guarded(work: fn() -> u32) -> u32 {
    let last_word = &raw mut __bss_end;
    // SAFETY: the word is in IWRAM, aligned, and part of no static.
    unsafe { last_word.write_volatile(CANARY) };
    let result = work();
    // SAFETY: as above.
    assert!(unsafe { last_word.read_volatile() } == CANARY, "the stack has overflowed");
    result
}

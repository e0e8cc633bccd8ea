/* QEMU's micro:bit (Cortex-M0), given more flash than a real one so that the whole scenario fits.
   QEMU's mps2-an386 (Cortex-M4F) has memory at the same addresses. */
ENTRY(_start)

MEMORY {
    flash (rx) : ORIGIN = 0x00000000, LENGTH = 1M
    ram (rw)   : ORIGIN = 0x20000000, LENGTH = 16K
}

__stack_limit = ORIGIN(ram);
__stack_top = ORIGIN(ram) + LENGTH(ram);

SECTIONS {
    .text : { KEEP(*(.vectors)) *(.text .text.*) } > flash
    .rodata : { *(.rodata .rodata.*) } > flash
    .statics : { *(.data .data.* .bss .bss.*) } > ram
    /DISCARD/ : { *(.ARM.exidx .ARM.exidx.* .ARM.extab .ARM.extab.*) }
}

ASSERT(SIZEOF(.statics) == 0, "the start-up code does not set up statics in RAM")

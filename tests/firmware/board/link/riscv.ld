/* QEMU's virt machine, which loads the whole program into zeroed RAM. */
ENTRY(_start)

SECTIONS {
    . = 0x80000000;
    .text : { KEEP(*(.start)) *(.text .text.*) }
    .rodata : { *(.rodata .rodata.* .srodata .srodata.*) }
    .data : { *(.data .data.* .sdata .sdata.* .bss .bss.* .sbss .sbss.*) }
    __stack_top = 0x80400000;
    /DISCARD/ : { *(.eh_frame) }
}

ENTRY(_start)

MEMORY {
    rom (rx) : ORIGIN = 0x000000, LENGTH = 4M
    ram (rw) : ORIGIN = 0xff0000, LENGTH = 64K
}

SECTIONS {
    .text : { KEEP(*(.header)) *(.text .text.* .rodata .rodata.*) . = ALIGN(4); } > rom
    .data : { data_start = .; *(.data .data.*) . = ALIGN(4); data_end = .; } > ram AT > rom
    .bss (NOLOAD) : { *(.bss .bss.*) . = ALIGN(4); bss_end = .; } > ram
    /DISCARD/ : { *(.note.* .eh_frame) }
    data_source = LOADADDR(.data);
    rom_end = data_source + SIZEOF(.data);
}

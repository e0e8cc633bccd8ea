ENTRY(_start)

MEMORY {
    rom   (rx)  : ORIGIN = 0x08000000, LENGTH = 32M
    iwram (rwx) : ORIGIN = 0x03000000, LENGTH = 32K
}

SECTIONS {
    .text : { KEEP(*(.header)) *(.text .text.* .rodata .rodata.*) . = ALIGN(4); } > rom
    .iwram : { iwram_start = .; *(.iwram .data .data.*) . = ALIGN(4); iwram_end = .; } > iwram AT > rom
    .bss (NOLOAD) : { *(.bss .bss.*) . = ALIGN(4); bss_end = .; } > iwram
    /DISCARD/ : { *(.ARM.exidx*) }
    iwram_source = LOADADDR(.iwram);
}

ENTRY(_start)

MEMORY {
    ewram (rw)  : ORIGIN = 0x02000000, LENGTH = 256K
    iwram (rwx) : ORIGIN = 0x03000000, LENGTH = 32K
    rom   (rx)  : ORIGIN = 0x08000000, LENGTH = 32M
}

SECTIONS {
    .text : { KEEP(*(.header)) *(.text .text.*) . = ALIGN(4); } > rom
    /* The copy of .iwram comes next in ROM. LOADADDR would give 0 where another script overwrites that section. */
    .rodata : { *(.rodata .rodata.*) . = ALIGN(4); __iwram_source = .; } > rom

    .iwram : ALIGN(4) {
        __iwram_start = .;
        *(.iwram .iwram.* .data .data.*)
        . = ALIGN(4);
        __iwram_end = .;
    } > iwram AT > rom

    .bss (NOLOAD) : ALIGN(4) { *(.bss .bss.*) . = ALIGN(4); __bss_end = .; } > iwram
    .ewram (NOLOAD) : { *(.ewram .ewram.*) } > ewram

    /DISCARD/ : { *(.ARM.exidx .ARM.exidx.* .ARM.extab .ARM.extab.*) }
}

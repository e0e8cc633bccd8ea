/* Replaces gba.ld's .iwram section with one that holds the bake too, with its tables and the memcpy that it calls. */
OVERWRITE_SECTIONS {
    .iwram : ALIGN(4) {
        __iwram_start = .;
        *(.iwram .iwram.* .data .data.*)
        *(.text.*curveride*4bake* .text.*curveride*5Polar*)
        *(.text.*3mem6memcpy* .text.__aeabi_memcpy4 .rodata.*curveride*INVERSE_ROOTS* .rodata.*curveride*ARCSINES*)
        . = ALIGN(4);
        __iwram_end = .;
    } > iwram AT > rom
}

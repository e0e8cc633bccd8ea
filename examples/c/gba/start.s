@ What a framework would do before `main`.
    .section .header, "ax"
    .arm
    .global _start
_start:
    b reset
    .space 0xb2 - 4         @ Emulators need no logo here. For a real console, run gbafix on the ROM.
    .byte 0x96
    .space 0xe0 - 0xb3

reset:
    ldr sp, =0x03007f00
    ldr r0, =0x04000204     @ The cartridge's wait states, as Butano and commercial games set them.
    ldr r1, =0x4317
    strh r1, [r0]

    ldr r0, =iwram_source
    ldr r1, =iwram_start
    ldr r2, =iwram_end
copy:
    cmp r1, r2
    ldrlo r3, [r0], #4
    strlo r3, [r1], #4
    blo copy

    ldr r2, =bss_end
    mov r3, #0
clear:
    cmp r1, r2
    strlo r3, [r1], #4
    blo clear

    ldr r0, =main
    mov lr, pc
    bx r0
halt:
    b halt

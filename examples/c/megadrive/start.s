| What a framework would do before `main`.
    .section .header, "ax"
    .long 0                 | The stack, which wraps round to the top of RAM.
    .long _start
    .rept 28
    .long halt
    .endr
    .long count_frame       | The vertical blank.
    .rept 33
    .long halt
    .endr

    .ascii "SEGA MEGA DRIVE "
    .org 0x1a0, ' '
    .long 0, rom_end - 1, 0xff0000, 0xffffff
    .org 0x1f0, ' '
    .ascii "U"              | The region: 60 frames a second.
    .org 0x200, ' '

    .global _start
_start:
    move.w #0x2700, %sr
    move.b 0xa10001, %d0    | All but the first consoles must be unlocked.
    andi.b #0x0f, %d0
    beq.s unlocked
    move.l #0x53454741, 0xa14000
unlocked:
    lea data_source, %a0
    lea data_start, %a1
copy:
    cmpa.l #data_end, %a1
    beq.s clear
    move.w (%a0)+, (%a1)+
    bra.s copy
clear:
    cmpa.l #bss_end, %a1
    beq.s run
    clr.w (%a1)+
    bra.s clear
run:
    jsr main
halt:
    bra.s halt

count_frame:
    addq.l #1, frame_count
    rte

    .bss
    .even
    .global frame_count
frame_count:
    .space 4

    .section .note.GNU-stack, "", @progbits

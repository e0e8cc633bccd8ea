# Needs Debian's gcc-m68k-linux-gnu. `make` writes build/ships.bin.
# That compiler expects a 68020: its libgcc is not linked, and it must not merge bytes into words at odd addresses.
BUILD ?= build
CC = m68k-linux-gnu-gcc
CFLAGS = -std=c99 -O2 -Wall -Wextra -pedantic -m68000 -fno-store-merging -ffreestanding -I.. -I$(BUILD)

$(BUILD)/ships.bin: $(BUILD)/ships.elf
	m68k-linux-gnu-objcopy -O binary $< $@

$(BUILD)/ships.elf: start.s main.c ../game.c $(BUILD)/level.c $(BUILD)/level.h ../game.h rom.ld
	$(CC) $(CFLAGS) $(EXTRA_FLAGS) -nostdlib -static -Wl,--build-id=none -T rom.ld $(filter %.s %.c,$^) -o $@

include ../level.mk

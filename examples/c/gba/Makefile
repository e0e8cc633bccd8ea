# Needs Debian's gcc-arm-none-eabi. `make` writes build/ships.gba.
BUILD ?= build
CC = arm-none-eabi-gcc
CFLAGS = -std=c99 -O2 -Wall -Wextra -pedantic -mcpu=arm7tdmi -mthumb -ffreestanding -I.. -I$(BUILD)

$(BUILD)/ships.gba: $(BUILD)/ships.elf
	arm-none-eabi-objcopy -O binary $< $@

$(BUILD)/ships.elf: start.s main.c ../game.c $(BUILD)/level.c $(BUILD)/level.h ../game.h rom.ld
	$(CC) $(CFLAGS) $(EXTRA_FLAGS) -nostdlib -T rom.ld $(filter %.s %.c,$^) -o $@

include ../level.mk

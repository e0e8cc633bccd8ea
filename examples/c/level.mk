# Exports level.svg into $(BUILD), again whenever it changes.
# With the program installed, run `make CURVERIDE=curveride`.
CURVERIDE ?= cargo run --quiet --package curveride-cli --

$(BUILD)/level.c $(BUILD)/level.h &: ../level.svg
	$(CURVERIDE) export ../level.svg -o $(BUILD)

-include $(BUILD)/level.export.d

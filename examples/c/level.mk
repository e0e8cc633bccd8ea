# Exports level.svg into $(BUILD), again whenever it changes.
CURVERIDE ?= curveride

$(BUILD)/level.c: ../level.svg
	$(CURVERIDE) export ../level.svg --stage --ground class:ground -o $(BUILD)
$(BUILD)/level.h: $(BUILD)/level.c ;

-include $(BUILD)/level.export.d

#!/usr/bin/env bash
# Runs firmware on QEMU's micro:bit and decodes its defmt log. `cargo run` calls this.
set -euo pipefail

need() {
    command -v "$1" >/dev/null || { printf '%s is not installed. To install it:\n\n    %s\n' "$1" "$2" >&2; exit 1; }
}
need qemu-system-arm "sudo apt-get install --no-install-recommends qemu-system-arm"
need defmt-print "cargo install defmt-print"

qemu-system-arm -M microbit -display none -monitor none -serial none \
    -semihosting-config enable=on,target=native -kernel "$1" |
    defmt-print -e "$1" --log-format '{L} {s}'

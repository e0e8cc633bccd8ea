#!/bin/sh
# Lets a stable rustdoc write JSON. Were the variable set for all of cargo, the dependencies would be rebuilt.
RUSTC_BOOTSTRAP=1 exec rustdoc "$@"

# shellcheck shell=bash
# What each step of .ci/run does.

xtask() { if [ -n "${XTASK:-}" ]; then "$XTASK" "$@"; else cargo xtask "$@"; fi; }

from_debian() {
    dpkg --status "$@" >/dev/null 2>&1 && return
    local as_root=()
    [ "$(id -u)" = 0 ] || as_root=(sudo)
    "${as_root[@]}" apt-get update -qq
    # QEMU recommends qemu-utils, which cannot be installed beside a backported one.
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "$@"
}

add_targets() {
    rustup target add "$@" || echo "No prebuilt targets: xtask will build their core from source, which is slower."
}

step_install() {
    local packages=(gcc g++ libc6-dev git curl make libmgba-dev binutils-arm-none-eabi qemu-system-arm qemu-user
        simavr gcc-avr avr-libc gcc-arm-none-eabi gcc-m68k-linux-gnu blastem clang-format chromium)
    command -v node >/dev/null || packages+=(nodejs)
    command -v npm >/dev/null || packages+=(npm)
    from_debian "${packages[@]}"

    cargo clippy --version && cargo fmt --version || rustup component add clippy rustfmt
    local source
    source=$(rustc --print sysroot)/lib/rustlib/src
    if [ ! -d "$source/rust/library/core" ] && ! rustup component add rust-src; then
        from_conda rust-src --no-deps "rust-src=$(rustc --version | cut -d' ' -f2)"
        ln -sfn "$(conda_prefix rust-src)/lib/rustlib/src" "$source"
    fi
    add_targets thumbv6m-none-eabi
}

step_install_release() {
    from_debian qemu-system-misc arduino-builder arduino-core-avr cmake firefox-esr \
        gcc-mingw-w64-x86-64-win32 wine wine64 zip unzip
    add_targets thumbv7em-none-eabihf riscv32imc-unknown-none-elf wasm32-unknown-unknown
    command -v defmt-print >/dev/null || cargo install --locked --debug defmt-print
}

conda_prefix() { echo "${XDG_CACHE_HOME:-$HOME/.cache}/curveride-ci/$1"; }

# from_conda NAME PACKAGE...: installs from conda-forge what rustup could not fetch.
from_conda() {
    [ -d "$(conda_prefix "$1")/lib/rustlib" ] ||
        micromamba create --yes --quiet --prefix "$(conda_prefix "$1")" --channel conda-forge "${@:2}"
}

step_format() {
    cargo fmt --all --check
    local package
    for package in tests/firmware examples/cortex-m examples/gba fuzz; do
        (cd "$package" && cargo fmt --check)
    done
}

# A newcomer's first command must stay quick. If `cargo update` fails this, put `half` back to 2.4.1
# and `flate2` to 1.1.9, with `--precise`: their later versions bring in more crates.
step_first_run() {
    local most=45 crates
    crates=$(RUSTC_BOOTSTRAP=1 cargo build --example sprites -Zunstable-options --unit-graph |
        grep -o '"pkg_id":"[^"]*"' | sort -u | wc -l)
    echo "The sprites example builds $crates crates, of at most $most."
    [ "$crates" -le $most ]
}

step_clippy() { cargo clippy --workspace --all-targets --all-features -- -D warnings; }

# One package at a time: across a workspace, another member would turn the features back on.
step_features() {
    local features
    for features in "" compact heapless defmt serde mint agb embedded-graphics \
        heapless,defmt heapless,serde heapless,defmt,serde; do
        cargo clippy --package curveride --no-default-features --features "$features" -- -D warnings
    done
    cargo clippy --package curveride-macros --no-default-features -- -D warnings
}

step_docs() { RUSTDOCFLAGS="-D warnings" cargo doc --workspace --no-deps --all-features; }

# The next steps all say `--workspace` and build a test or an example. Cargo then turns on the same
# features in every dependency, and compiles each only once.

step_library() { cargo test --workspace --test library; }

step_tests() { cargo test --workspace; }

step_robustness() { ROBUSTNESS_ROUNDS=5 cargo test --workspace --test robustness --test same_bits; }

# The step without its fast paths, as on a microcontroller that is built for size.
# Optimising these tests a second time would take longer than running them unoptimised.
step_compact() {
    cargo test --workspace --features curveride/compact --config profile.dev.package.curveride.opt-level=0 \
        --test library --test same_bits -- followers:: shortcuts:: waves:: every_area_gives_its_pinned_hash
}

# Editors' own files and their right readings, which are kept beside the checkout.
step_corpus() {
    local shared=${CURVERIDE_SHARED:-$PWD/../shared}
    if [ -z "${CURVERIDE_SHARED:-}" ] && [ ! -d "$shared/corpus" ]; then
        echo "NOT RUN: corpus: set CURVERIDE_SHARED to the folder that has corpus, ldtk, misread, levels and stage" >>"$REPORT"
        return
    fi
    CURVERIDE_CORPUS=$shared/corpus CURVERIDE_STAGES=$shared/stage \
        CURVERIDE_LEVELS=$shared/corpus:$shared/ldtk:$shared/misread:$shared/levels \
        cargo test --workspace --test corpus --test edit --test stage --test agreement -- --ignored
}

# in_editor SCRIPT: runs one of the scripts of tests/editor/package.json.
in_editor() (
    cd tests/editor
    [ node_modules/.package-lock.json -nt package-lock.json ] || npm ci --no-audit --no-fund
    npm run "$1"
)

build_program() { cargo build --workspace --bin curveride --example sprites; }

step_editor_lint() { in_editor check; }
step_editor() { build_program; in_editor test; }
step_firefox() { build_program; in_editor firefox; }

step_examples() {
    local file
    cargo build --workspace --examples
    for file in examples/*.rs racer; do
        "target/debug/examples/$(basename "$file" .rs)"
    done
}

step_accuracy() { cargo test --release --package curveride --test accuracy -- --ignored; }

# The oldest and the newest version of `fixed` that we accept must both give the pinned hashes.
# This uses tests/firmware, since in the workspace embedded-graphics rules out the newest.
step_fixed_versions() (
    local lock=tests/firmware/Cargo.lock saved oldest
    saved=$(cat "$lock")
    trap 'echo "$saved" > "$lock"' EXIT
    oldest=$(sed -n 's/^fixed = [^"]*"\([0-9.]*\)".*/\1/p' Cargo.toml).0
    cargo update --manifest-path tests/firmware/Cargo.toml fixed --precise "$oldest"
    xtask targets host-debug
    cargo update --manifest-path tests/firmware/Cargo.toml fixed
    xtask targets host-debug
)

step_minimum_rust() (
    local version cargo
    version=$(sed -n 's/^rust-version = "\(.*\)"/\1/p' Cargo.toml)
    if rustup toolchain install --profile minimal --no-self-update "$version"; then
        cargo=(cargo "+$version")
    else
        from_conda "rust-$version" "rust=$version"
        PATH=$(conda_prefix "rust-$version")/bin:$PATH
        cargo=(cargo)
    fi
    "${cargo[@]}" --version | grep "^cargo $version\."
    "${cargo[@]}" check --workspace --all-features --target-dir target/minimum-rust
)

# These three build `core` only for the GBA and the PowerPC, once each, and the no-panic check
# looks at the very programs that gave the GBA's hashes.
step_same_bits() { xtask targets gba cortex-m0 powerpc; }
step_no_panic() { xtask no-panic gba; }
step_cycles() { xtask cycles --budgeted; }

step_all_targets() { xtask targets; }
step_all_no_panic() { xtask no-panic; }
step_all_cycles() { xtask cycles; }

step_c_replay() { xtask c host gba megadrive avr sizes flash format; }
step_c_examples() { xtask c examples docs; }

step_nested_lint() { xtask lint; }
step_cortex_m() { xtask cortex-m; }
step_sizes() { xtask sizes; }
step_gba() { xtask gba; }
step_package() { xtask package; }
step_dist() { xtask dist; }

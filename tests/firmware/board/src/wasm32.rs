//! WebAssembly under Node.js. `run-wasm.js` in xtask is the other side.

#[link(wasm_import_module = "board")]
unsafe extern "C" {
    #[link_name = "put"]
    safe fn put_word(byte: u32);
    pub safe fn halt() -> !;
}

pub fn put(byte: u8) {
    put_word(byte.into());
}

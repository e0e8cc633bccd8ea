// Runs a program of tests/firmware that was built for wasm32.
// usage: node run-wasm.js PROGRAM.wasm
const fs = require("fs");

const board = {
  put: (byte) => fs.writeSync(process.stdout.fd, Uint8Array.of(byte)),
  halt: () => process.exit(0),
};
const program = new WebAssembly.Module(fs.readFileSync(process.argv[2]));
new WebAssembly.Instance(program, { board }).exports.firmware_main();

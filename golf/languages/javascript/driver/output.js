// Loading this makes output unbuffered. Node would keep whatever a full pipe does not take until
// its event loop turns, which under a driver or an endless loop it never does.
"use strict";
const { writeSync } = require("fs");
const { Writable } = require("stream");
const { Buffer } = globalThis;

// Returns what a read or a write gives, once its pipe is ready for it.
function retrying(operation) {
  for (;;) {
    try {
      return operation();
    } catch (error) {
      if (error.code !== "EAGAIN") throw error;
    }
  }
}

function print(data) {
  let bytes = Buffer.from(data);
  while (bytes.length) {
    const written = retrying(() => writeSync(1, bytes));
    bytes = bytes.subarray(written);
  }
}

const stdout = new Writable({
  write(bytes, encoding, done) {
    if (!module.exports.isMuted) print(bytes);
    done();
  },
});
stdout.fd = 1;
Object.defineProperty(process, "stdout", { value: stdout });

// Returns a function that sends one reply to the judge.
function replying(mark) {
  return (status) => print(`${mark}:${status}${mark};`);
}

module.exports = { isMuted: false, print, replying, retrying };

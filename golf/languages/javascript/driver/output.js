// Loading this makes output unbuffered. Node would keep whatever a full pipe does not take until its
// event loop turns, which under a driver or an endless loop it never does.
"use strict";
const { writeSync } = require("fs");
const { Writable } = require("stream");
const { Buffer } = globalThis;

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
  while (bytes.length) bytes = bytes.subarray(retrying(() => writeSync(1, bytes)));
}

const stdout = new Writable({ write: (bytes, _, done) => done(module.exports.isMuted ? null : print(bytes)) });
Object.defineProperty(process, "stdout", { value: Object.assign(stdout, { fd: 1 }) });

const replying = (mark) => (status) => print(`${mark}:${status}${mark};`);

module.exports = { isMuted: false, print, replying, retrying };

// The driver's end of docs/drivers.md.
"use strict";
const { closeSync, openSync, readSync } = require("fs");
const { isNativeError, isPromise } = require("util").types;
const { print, replying, retrying } = require("./output.js");
const { Buffer, process } = globalThis;
const { reallyExit } = process;

// Node's two ways to say that a buffer could not be had. Neither has a type or code of its own.
const NO_MEMORY = ["Array buffer allocation failed", "Failed to allocate memory"];

// Requests move off descriptor 0, so that an entry that reads it cannot take them.
const requests = openSync("/dev/fd/0", "r");
closeSync(0);
openSync("/dev/null", "r");

function take(size) {
  const bytes = Buffer.allocUnsafe(size);
  for (let filled = 0; filled < size;) {
    filled += retrying(() => readSync(requests, bytes, filled, size - filled)) || reallyExit(0);
  }
  return bytes.toString("latin1");
}

function takeLine() {
  let line = "";
  while (!line.endsWith("\n")) line += take(1);
  return line.trim();
}

const mark = takeLine();
const reply = replying(mark);
const disownOutput = () => print(`${mark}:`);
const endWith = (status) => (reply(status), reallyExit(0));
const giveUp = () => endWith("u");

function errorText(error) {
  try {
    return isNativeError(error) ? `${error.name}: ${error.message}` : `threw ${error}`;
  } catch {
    return "threw an object";
  }
}

const isOutOfMemory = (error) => error instanceof RangeError && NO_MEMORY.includes(error.message);

// Each handler is given the lines of a request, and replies to them. It may be async.
function serve(handlers) {
  for (;;) {
    const [verb, size] = takeLine().split(" ");
    const lines = take(Number(size)).split("\n");
    try {
      const work = handlers[verb](lines);
      if (isPromise(work)) return void work.then(() => serve(handlers), giveUp);
    } catch {
      giveUp(); // the entry has broken something that the driver needs
    }
  }
}

module.exports = { disownOutput, endWith, errorText, giveUp, isOutOfMemory, reply, serve };

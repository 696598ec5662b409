// A driver's end of the protocol in docs/drivers.md, which explains the letter of each reply.
"use strict";
const { closeSync, openSync, readSync } = require("fs");
const { isNativeError, isPromise } = require("util").types;
const { print, replying, retrying } = require("./output.js");
const { Buffer, process } = globalThis;
const { reallyExit } = process;

// Node's two ways to say that a buffer could not be had. Neither has a type or code of its own.
const NO_MEMORY = ["Array buffer allocation failed", "Failed to allocate memory"];

// Requests move off descriptor 0, so that an entry that reads it cannot take them.
// A new file gets the lowest free descriptor, so /dev/null takes their place.
const requests = openSync("/dev/fd/0", "r");
closeSync(0);
openSync("/dev/null", "r");

// Returns so many bytes of the requests, as text. The process ends when the requests do.
function take(size) {
  const bytes = Buffer.allocUnsafe(size);
  let filled = 0;
  while (filled < size) {
    const count = retrying(() => readSync(requests, bytes, filled, size - filled));
    if (count === 0) reallyExit(0);
    filled += count;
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

// Tells the judge that what has been printed so far belongs to no call.
function disownOutput() {
  print(`${mark}:`);
}

function endWith(status) {
  reply(status);
  reallyExit(0);
}

// Has the judge start again with a slower way to run the entry, such as real processes.
function giveUp() {
  endWith("u");
}

function errorText(error) {
  try {
    return isNativeError(error) ? `${error.name}: ${error.message}` : `threw ${error}`;
  } catch {
    return "threw an object";
  }
}

function isOutOfMemory(error) {
  return error instanceof RangeError && NO_MEMORY.includes(error.message);
}

// Gives the lines of each request to the handler of its verb, which replies. It may be async.
function serve(handlers) {
  for (;;) {
    const [verb, size] = takeLine().split(" ");
    const lines = take(Number(size)).split("\n");
    try {
      const work = handlers[verb](lines);
      if (isPromise(work)) {
        work.then(() => serve(handlers), giveUp);
        return;
      }
    } catch {
      giveUp(); // the entry has broken something that the driver needs
    }
  }
}

module.exports = { disownOutput, endWith, errorText, giveUp, isOutOfMemory, reply, serve };

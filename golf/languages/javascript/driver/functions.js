// The driver for functions. It finds the entry's function, and calls it with Node's own globals.
"use strict";
const fs = require("fs");
const { isPromise } = require("util").types;
const channel = require("./channel.js");
const { run } = require("./entry.js");
const { definitionOf, handleIn, isAllThereIs, survey } = require("./finding.js");
const { cleanUp } = require("./fresh.js");
const { decodeCall, encode } = require("./values.js");
const { disownOutput, endWith, errorText, giveUp, isOutOfMemory, reply, serve } = channel;
const { process } = globalThis;

// Stands for the value of a curried call in which one step gave no function for the next.
const MISFIT = Symbol("misfit");
// Set when the entry has flags that this process could not safely be given.
const leavesCallsToNode = Boolean(process.env.GOLF_ONLY_DEFINE);

// Two modules that run the entry: one to find its function, and one to define it for calls.
let surveyor, definition;
let isDefining = false;

// An entry that exits or touches its input while it is being defined is a program.
function endIfDefining() {
  if (isDefining) endWith("n");
}

function watchForProgram() {
  process.on("exit", endIfDefining);
  for (const name of ["stdin", "argv"]) {
    Object.defineProperty(process, name, {
      get() {
        endIfDefining();
        giveUp();
      },
      set: giveUp,
    });
  }
  for (const name of ["readFileSync", "readSync", "readFile"]) {
    const read = fs[name];
    fs[name] = (file, ...rest) => {
      if (file === 0 || file === "/dev/stdin") endIfDefining();
      return read(file, ...rest);
    };
  }
}

// Compiles the entry, and returns the reply.
function load() {
  try {
    surveyor = survey();
    return "r";
  } catch (error) {
    return "e" + errorText(error);
  }
}

// Runs the entry to find its function, and returns the reply.
function define(wantedName) {
  const found = {};
  try {
    run(surveyor, undefined, found);
  } catch (error) {
    if (isOutOfMemory(error)) return "l";
    const isSnippet = error instanceof ReferenceError && !handleIn(found, wantedName);
    return (isSnippet ? "s" : "e") + errorText(error);
  }
  const handle = handleIn(found, wantedName);
  if (!handle) return "n";
  definition = definitionOf(handle);
  const facts = isAllThereIs(found, handle) ? "no-program" : "";
  return `r${facts}\n${handle}`;
}

function replyFor(value, watched, steps) {
  if (value === MISFIT) return "mTypeError: there is no function to take these arguments";
  return "v" + encode(watched < 0 ? value : steps.flat()[watched]);
}

// Makes the calls on one new definition, and replies to each.
async function callAll(lines, endsRequest) {
  if (leavesCallsToNode) giveUp();
  const fetchFunction = run(definition);
  disownOutput();
  for (let index = 0; index < lines.length; index++) {
    const [, watched, ...steps] = decodeCall(lines[index]);
    let status;
    try {
      let value = fetchFunction();
      for (const step of steps) value = typeof value === "function" ? value(...step) : MISFIT;
      if (isPromise(value)) value = await value;
      status = replyFor(value, watched, steps);
    } catch (error) {
      status = isOutOfMemory(error) ? "l" : "e" + errorText(error);
    }
    // The clean-up may give up, which the judge must hear before it has all its replies.
    if (index === lines.length - 1) cleanUp(endsRequest);
    reply(status);
  }
}

watchForProgram();
serve({
  load: () => reply(load()),
  define([line]) {
    isDefining = true;
    const status = define(line.slice("=".length));
    isDefining = false;
    cleanUp(true);
    reply(status);
  },
  async each(lines) {
    while (lines.length) {
      const line = lines.shift();
      await callAll([line], lines.length === 0);
    }
  },
  all: (lines) => callAll(lines, true),
});

// The driver for programs. Each run has Node's own globals, and ends when the event loop is empty.
"use strict";
const fs = require("fs");
const { errorText, giveUp, isOutOfMemory, reply, serve } = require("./channel.js");
const { compiled, path, run, source } = require("./entry.js");
const { cleanUp, keepFresh } = require("./fresh.js");
const output = require("./output.js");
const { Buffer, console, process, Promise, setImmediate } = globalThis;

// Newer versions of Node take a file that does not compile for an ES module, if it looks like one.
const MAY_BE_AN_ES_MODULE = /\b(import|export|await)\b/;
// Any other module may keep something from one run to the next.
const SAFE_MODULES = /^(node:)?(console|fs|process|readline)$/;

let program;
// These three belong to the run that is under way.
let stdin; // its stream, once it has asked for one
let ending; // its reply, once it has ended
let whenIdle; // is called when it has nothing left to do

function load() {
  try {
    program = compiled(source);
    return "r";
  } catch (error) {
    return MAY_BE_AN_ES_MODULE.test(source) ? "u" : "e" + errorText(error);
  }
}

// A status is one byte.
const exitReply = () => `x${process.exitCode & 0xff}\n`;

// Ends the run. A real process would be gone, but here pending callbacks still run, so mute them.
function end(status) {
  if (process.getActiveResourcesInfo().includes("Timeout")) giveUp();
  ending ??= status;
  output.isMuted = true;
}

// A new file gets the lowest free descriptor, which here is 0.
function setStdin(bytes) {
  fs.closeSync(0);
  fs.writeFileSync("stdin", bytes);
  fs.openSync("stdin", "r");
  fs.unlinkSync("stdin");
}

function guardedRequire(name) {
  if (typeof name === "string" && !SAFE_MODULES.test(name)) giveUp();
  return require(name);
}

// Runs the program on one input, such as "x3937 x2d61", and returns the reply.
async function outcome(line) {
  const [bytes, ...given] = line.split(" ").map((word) => Buffer.from(word.slice(1), "hex"));
  setStdin(bytes);
  process.argv.splice(0, Infinity, process.execPath, path, ...given.map(String));
  stdin = null;
  ending = null;
  output.isMuted = false;
  setImmediate(run, program, guardedRequire);
  await new Promise((resolve) => {
    whenIdle = resolve;
  });
  ending ??= exitReply();
  process.exitCode = undefined;
  const hasLeftFiles = fs.readdirSync(".").length > 0;
  return hasLeftFiles ? "u" : ending;
}

// Makes each run seem to have a process of its own.
function imitateProcess() {
  process.exit = (code) => {
    if (code !== undefined) process.exitCode = code; // which refuses what the real exit refuses
    end(exitReply());
    throw new Error("process.exit() was called");
  };
  Object.defineProperty(process, "stdin", {
    get() {
      stdin ??= fs.createReadStream(null, { fd: 0, autoClose: false });
      return stdin;
    },
  });
  process.on("uncaughtException", (error) => {
    end(isOutOfMemory(error) ? "l" : `x1\n${errorText(error)}`);
  });
  process.on("beforeExit", () => whenIdle());
  process.on("newListener", giveUp); // it would outlive its run
  process.stdout.on("error", giveUp); // or the console would add a listener, and change the stream
  process.noDeprecation = true;
}

imitateProcess();
keepFresh(console, fs, process, process.stdout);
serve({
  load: () => reply(load()),
  async each(lines) {
    while (lines.length) {
      const status = await outcome(lines.shift());
      const endsRequest = lines.length === 0;
      cleanUp(endsRequest);
      reply(status);
    }
  },
});

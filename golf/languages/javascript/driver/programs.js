// The driver for programs. Each run gets the real Node, and lasts until the event loop is empty.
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
const MODULES = /^(node:)?(console|fs|process|readline)$/;

let program, stdin, ending, whenIdle;

function load() {
  try {
    program = compiled(source);
    return "r";
  } catch (error) {
    return MAY_BE_AN_ES_MODULE.test(source) ? "u" : "e" + errorText(error);
  }
}

// Where a real process would be gone, this one runs on unheard.
function end(status) {
  if (process.getActiveResourcesInfo().includes("Timeout")) giveUp();
  ending ??= status;
  output.isMuted = true;
}

function setStdin(bytes) {
  fs.closeSync(0);
  fs.writeFileSync("stdin", bytes);
  fs.openSync("stdin", "r");
  fs.unlinkSync("stdin");
}

async function outcome(line) {
  const [bytes, ...given] = line.split(" ").map((word) => Buffer.from(word.slice(1), "hex"));
  setStdin(bytes);
  process.argv.splice(0, Infinity, process.execPath, path, ...given.map(String));
  stdin = ending = null;
  output.isMuted = false;
  setImmediate(run, program, (name) => (typeof name !== "string" || MODULES.test(name) ? require(name) : giveUp()));
  await new Promise((resolve) => (whenIdle = resolve));
  ending ??= `x${process.exitCode & 255}\n`;
  process.exitCode = undefined;
  return fs.readdirSync(".").length ? "u" : ending;
}

process.exit = (code) => {
  if (code !== undefined) process.exitCode = code; // which refuses what the real exit refuses
  end(`x${process.exitCode & 255}\n`);
  throw new Error("process.exit() was called");
};
Object.defineProperty(process, "stdin", { get: () => (stdin ??= fs.createReadStream(null, { fd: 0, autoClose: false })) });
process.on("uncaughtException", (error) => end(isOutOfMemory(error) ? "l" : `x1\n${errorText(error)}`));
process.on("beforeExit", () => whenIdle());
process.on("newListener", giveUp); // it would outlive its run
process.stdout.on("error", giveUp); // or the console would add a listener, and so change the stream
process.noDeprecation = true;
keepFresh(console, fs, process, process.stdout);
serve({
  load: () => reply(load()),
  async each(lines) {
    while (lines.length) {
      const status = await outcome(lines.shift());
      cleanUp(!lines.length);
      reply(status);
    }
  },
});

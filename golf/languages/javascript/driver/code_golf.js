// Runs an entry as code.golf does: as a script in V8's shell, which has none of Node's globals.
// The code comes on stdin.
"use strict";
const { runInNewContext, runInThisContext } = require("vm");
const output = require("./output.js");

const given = process.argv.slice(2);
const source = require("fs").readFileSync(0, "utf8");
let hasPrinted = false;

function write(...values) {
  hasPrinted = true;
  output.print(values.map(String).join(" "));
}

const print = (...values) => {
  write(...values);
  write("\n");
};

const shell = { arguments: given, console: { log: print }, print, quit: process.exit, write };

// V8's shell reports an uncaught error on stdout, so to end with one spoils the output.
// With no output to spoil, the error is left on stderr alone, where a report shows it better.
const { stderr, exit } = process;
process.on("uncaughtException", (error) => {
  if (hasPrinted) print(`unnamed:1: ${error}`);
  stderr.write(`${error}\n`);
  exit(1);
});

// A new context has the language's own globals, and none of Node's.
const kept = [...runInNewContext("Reflect.ownKeys(this)"), "performance", "setTimeout"];
for (const name of Object.getOwnPropertyNames(globalThis)) {
  if (!kept.includes(name)) delete globalThis[name];
}
delete globalThis.WebAssembly; // the site builds V8 without it
Object.assign(globalThis, shell);
runInThisContext(source, { filename: "entry.js" });

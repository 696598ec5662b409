// The driver for JavaScript entries. Its argument is the entry's file.
// Fresh state is a new V8 context, since entries assign undeclared globals.
"use strict";
const fs = require("fs");
const util = require("util");
const vm = require("vm");

const OUTPUT_LIMIT = 65536;
const path = process.argv[2];
const source = fs.readFileSync(path, "utf8");

// Requests move off descriptor 0, so that an entry that reads it cannot take them.
const requestDescriptor = fs.openSync("/dev/fd/0", "r");
fs.closeSync(0);
fs.openSync("/dev/null", "r");

// Starting Node again after each exit would take minutes, so an entry's exit only fails its call.
const exit = process.exit;
let hasExited = false;
process.exit = () => {
  hasExited = true;
  throw new Error("process.exit() was called");
};

let unread = Buffer.alloc(0);
let mark;

function retrying(operation) {
  for (;;) {
    try {
      return operation();
    } catch (error) {
      if (error.code !== "EAGAIN") throw error;
    }
  }
}

function take(sizeOf) {
  while (sizeOf() <= 0 || sizeOf() > unread.length) {
    const chunk = Buffer.alloc(OUTPUT_LIMIT);
    const size = retrying(() => fs.readSync(requestDescriptor, chunk));
    if (!size) exit(0);
    unread = Buffer.concat([unread, chunk.subarray(0, size)]);
  }
  const size = sizeOf();
  const text = unread.toString("utf8", 0, size);
  unread = unread.subarray(size);
  return text;
}

const takeLine = () => take(() => unread.indexOf("\n") + 1).trim();

function print(data) {
  let bytes = Buffer.from(data);
  while (bytes.length) bytes = bytes.subarray(retrying(() => fs.writeSync(1, bytes)));
}

const reply = (status) => print(`${mark}:${status.slice(0, 1200)}${mark};`);
const log = (...values) => print(util.format(...values) + "\n");
const ignore = () => {};

function errorText(error) {
  try {
    return util.types.isNativeError(error) ? `${error.name}: ${error.message}` : `threw ${error}`;
  } catch {
    return "threw an object";
  }
}

// Node's own globals, such as Buffer and setTimeout, which a new context lacks.
const builtIn = new Set(vm.runInNewContext("Object.getOwnPropertyNames(this)"));
const nodeGlobals = Object.getOwnPropertyNames(globalThis).filter((name) => !builtIn.has(name));

function withNodeGlobals(get, set) {
  const accessors = nodeGlobals.map((name) => [
    name,
    { get: () => get(name), set(value) { set(this, name, value); } },
  ]);
  return Object.create(null, Object.fromEntries(accessors));
}

const own = (object, name, value) =>
  Object.defineProperty(object, name, { value, writable: true, configurable: true });

function newContext(inherited, members) {
  const globals = Object.create(inherited);
  for (const [name, value] of Object.entries(members)) own(globals, name, value);
  return vm.createContext(globals);
}

// Functions

const realGlobals = withNodeGlobals((name) => globalThis[name], own);
const arrayMaker = new vm.Script("(...items) => items");

function compileDefinition() {
  try {
    return new vm.Script(source, { filename: "entry.js" });
  } catch (error) {
    if (!/^function\b/.test(source)) throw error;
    return new vm.Script(`(${source.replace(/;$/, "")}\n)`, { filename: "entry.js" });
  }
}

// The final expression, or else the last function that was given a name.
function define(definition) {
  const console = { log, info: log, error: ignore, warn: ignore };
  const context = newContext(realGlobals, { console, require, module: {} });
  const makeArray = arrayMaker.runInContext(context);
  const final = definition.runInContext(context);
  const lastDeclared = [...source.matchAll(/(?:^|[;}\n])\s*function\s+([\w$]+)/g)].pop();
  const endsInDeclaration = lastDeclared && /}\s*$/.test(source) && !/=>/.test(source.slice(lastDeclared.index));
  if (typeof final === "function" && !endsInDeclaration) return { entry: final, handle: "final", makeArray };
  for (const match of [...source.matchAll(/function\s+([\w$]+)|([\w$]+)\s*=(?![=>])/g)].reverse()) {
    const handle = match[1] ?? match[2];
    try {
      const entry = vm.runInContext(handle, context);
      if (typeof entry === "function") return { entry, handle, makeArray };
    } catch {
      // The name is local to something, or is no name at all.
    }
  }
  return null;
}

function statusOf(value) {
  if (value === undefined) return "n";
  if (typeof value === "boolean") return `b${value}`;
  if (typeof value === "number") return `v${value}`;
  if (typeof value === "function") return "oa function";
  const isText = typeof value === "string";
  const text = isText || typeof value === "bigint" ? `${value}` : util.inspect(value);
  if (text.length > OUTPUT_LIMIT) return "l";
  return (isText ? "s" : typeof value === "bigint" ? "v" : "o") + text.trim();
}

function outcome({ entry, makeArray }, line) {
  const argument = (text) => {
    const items = text.slice(1).split("\x1f");
    const values = "sS".includes(text[0]) ? items : items.map(Number);
    return text[0] === "b" ? Buffer.from(values) : "si".includes(text[0]) ? values[0] : makeArray(...values);
  };
  try {
    hasExited = false;
    let value = entry;
    for (const step of line.split("\x1d").slice(1)) {
      if (typeof value !== "function") return "mTypeError: the result is not a function";
      value = value(...step.split("\x1e").map(argument));
    }
    if (hasExited) process.exit(); // the entry caught it
    return statusOf(value);
  } catch (error) {
    return "e" + errorText(error);
  }
}

function callFunction(definition, lines) {
  const defined = define(definition);
  print(`${mark}:`);
  for (const line of lines) reply(outcome(defined, line));
}

// Programs

function giveUp() {
  reply("u");
  exit(0);
}

const barredGlobals = withNodeGlobals(giveUp, giveUp);
const standIns = new vm.Script(fs.readFileSync(`${__dirname}/stand_ins.js`, "utf8"));
// These need Node's event loop or its real global object, or could change what the stand-ins use.
const BEYOND_A_CONTEXT =
  /\b(async|Promise|import|Atomics|globalThis|this|arguments|prototype|__proto__|[gs]etPrototypeOf)\b/;
const host = {
  giveUp,
  print,
  // Node shows a real Buffer in its own way.
  log: (...values) => (/\bBytes\(/.test(util.format(...values)) ? giveUp() : log(...values)),
  mayCatch: /\b(catch|finally)\b/.test(source),
  bufferMethods: Object.keys(Buffer.prototype),
};

function runProgram(line) {
  const [stdin, ...programArguments] = line.slice(1).split("\x1e").map((text) => text.slice(1));
  const context = newContext(barredGlobals, { console: null, process: null, Buffer: null });
  const names = ["require", "module", "exports", "__filename", "__dirname"];
  const program = vm.compileFunction(source, names, { parsingContext: context });
  try {
    standIns.runInContext(context)(host, stdin, [process.execPath, path, ...programArguments], program);
    return "n";
  } catch (error) {
    return "c" + errorText(error);
  }
}

// Requests

function load(form) {
  if (form === "function") return compileDefinition();
  if (BEYOND_A_CONTEXT.test(source)) giveUp();
  vm.compileFunction(source);
  return null;
}

function definitionStatus(definition) {
  try {
    const defined = define(definition);
    if (hasExited) process.exit();
    return defined ? "r" + defined.handle : "n";
  } catch (error) {
    const isSnippet = error?.name === "ReferenceError" && !/=>|function/.test(source);
    return isSnippet ? "n" : "e" + errorText(error);
  }
}

mark = takeLine();
for (let definition; ; ) {
  const [verb, size] = takeLine().split(" ");
  const lines = take(() => Number(size)).split("\x1c");
  if (verb === "load") {
    try {
      definition = load(lines[0]);
      reply(definition ? "r" : "rparallel");
    } catch (error) {
      reply("e" + errorText(error));
    }
  } else if (verb === "define") reply(definitionStatus(definition));
  else if (!definition) lines.forEach((line) => reply(runProgram(line)));
  else if (verb === "each") lines.forEach((line) => callFunction(definition, [line]));
  else callFunction(definition, lines);
}

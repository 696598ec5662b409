// Runs code that is given as text, for `golf shorten`.
const { format } = require("util");
const { Script } = require("vm");

// Node's limit is on the clock and not the processor, so it needs room for a busy machine.
const SPARE_MILLISECONDS = 10;
// Finds the name in `function f(){...}` or `let f=n=>...`, at the start of a line.
const DECLARED = /^(?:function\b[\s*]*|(?:const|let|var)\s+)([\w$]+)(?=.*(?:\{|=>))/gm;
const NAMELESS_FUNCTION = /^function\W*\(/;

// Only a script can be given a time limit.
const working = new Script("golf$work()");
// The code sees none of this file's names.
const evaluated = Function("require", "return eval(arguments[1])");
const firstGlobals = new Set([...Object.keys(globalThis), "golf$work"]);
let lastCode, lastFunction; // since the calls of one code come in a row

function within(milliseconds, work) {
  globalThis.golf$work = work;
  const timeout = Number(milliseconds) + SPARE_MILLISECONDS;
  return working.runInThisContext({ timeout, displayErrors: false });
}

function forgetGlobals() {
  for (const name of Object.keys(globalThis)) {
    if (!firstGlobals.has(name)) delete globalThis[name];
  }
}

// Returns the function of that name, or else the code's value, or else the last that it declares.
function defined(code, name) {
  forgetGlobals();
  if (name) return evaluated(require, `${code}\n;${name}`);
  const value = evaluated(require, NAMELESS_FUNCTION.test(code) ? `(${code})` : code);
  if (typeof value === "function") return value;
  const [, lastName] = [...code.matchAll(DECLARED)].at(-1);
  return defined(code, lastName);
}

function call_function(code, name, milliseconds, ...values) {
  return within(milliseconds, () => {
    if (code !== lastCode) {
      lastFunction = defined(code, name);
      lastCode = code;
    }
    return lastFunction(...values);
  });
}

function run_program(code, milliseconds, mostCharacters, stdin, ...words) {
  let printed = "";
  function write(text) {
    printed += text;
    if (printed.length >= mostCharacters) throw new RangeError("it has printed enough");
  }
  // These are the usual ways to read and print. An engine's header builds its own on them.
  const fs = { readFileSync: (_, encoding) => (encoding ? stdin : Buffer.from(stdin)) };
  const standIns = {
    require: (name) => (name === "fs" ? fs : require(name)),
    process: { stdout: { write }, argv: ["node", "entry.js", ...words] },
    console: { log: (...values) => write(format(...values) + "\n") },
  };
  const program = Function(...Object.keys(standIns), code);
  forgetGlobals();
  within(milliseconds, () => {
    try {
      program(...Object.values(standIns));
    } catch {} // a program may crash after its answer
  });
  return printed.slice(0, mostCharacters);
}

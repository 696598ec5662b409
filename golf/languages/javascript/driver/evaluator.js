// Runs code that is given as text, for `golf shorten`.
const { format } = require("util");
const working = new (require("vm").Script)("golf$work()");
const evaluated = Function("require", "return eval(arguments[1])");
const DECLARED = /^(?:function\b[\s*]*|(?:const|let|var)\s+)([\w$]+)(?=.*(?:\{|=>))/gm;
const firstGlobals = new Set([...Object.keys(globalThis), "golf$work"]);
let lastCode, lastFunction; // since the calls of one code come in a row

// Node's limit is on the clock and not the processor, so it needs room for a busy machine.
function within(milliseconds, work) {
  globalThis.golf$work = work;
  return working.runInThisContext({ timeout: Number(milliseconds) + 10, displayErrors: false });
}

function forgetGlobals() {
  for (const name of Object.keys(globalThis)) if (!firstGlobals.has(name)) delete globalThis[name];
}

// Returns the function of that name, or else the code's value, or else the last that it declares.
function defined(code, name) {
  forgetGlobals();
  if (name) return evaluated(require, `${code}\n;${name}`);
  const value = evaluated(require, /^function\W*\(/.test(code) ? `(${code})` : code);
  return typeof value === "function" ? value : defined(code, [...code.matchAll(DECLARED)].at(-1)[1]);
}

function call_function(code, name, milliseconds, ...values) {
  return within(milliseconds, () => {
    if (code !== lastCode) [lastFunction, lastCode] = [defined(code, name), code];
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

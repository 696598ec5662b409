// Calls a function that is given as text, for `golf shorten`.
const calling = new (require("vm").Script)("golf$call()");
const evaluated = Function("require", "return eval(arguments[1])");
const DECLARED = /^(?:function\b[\s*]*|(?:const|let|var)\s+)([\w$]+)(?=.*(?:\{|=>))/gm;
const firstGlobals = new Set([...Object.keys(globalThis), "golf$call"]);
let lastCode, lastFunction; // since the calls of one code come in a row

// The function of that name, or else the code's value, or else the last that it declares.
function defined(code, name) {
  for (const name of Object.keys(globalThis)) if (!firstGlobals.has(name)) delete globalThis[name];
  if (name) return evaluated(require, `${code}\n;${name}`);
  const value = evaluated(require, /^function\W*\(/.test(code) ? `(${code})` : code);
  return typeof value === "function" ? value : defined(code, [...code.matchAll(DECLARED)].at(-1)[1]);
}

function evaluate(code, name, milliseconds, ...values) {
  globalThis.golf$call = () => {
    if (code !== lastCode) [lastFunction, lastCode] = [defined(code, name), code];
    return lastFunction(...values);
  };
  // This limit is on the clock and not the processor, so it needs room for a busy machine.
  return calling.runInThisContext({ timeout: Number(milliseconds) + 20, displayErrors: false });
}

// Runs a program that is given as text, for `golf shorten`.
const { format } = require("util");
const running = new (require("vm").Script)("golf$run()");
const firstGlobals = new Set([...Object.keys(globalThis), "golf$run"]);

function evaluate(code, milliseconds, mostCharacters, stdin, ...words) {
  let printed = "";
  function write(text) {
    printed += text;
    if (printed.length >= mostCharacters) throw new RangeError("it has printed enough");
  }
  // The usual ways to read and print. An engine's header builds its own on these.
  const fs = { readFileSync: (_, encoding) => (encoding ? stdin : Buffer.from(stdin)) };
  const standIns = {
    require: (name) => (name === "fs" ? fs : require(name)),
    process: { stdout: { write }, argv: ["node", "entry.js", ...words] },
    console: { log: (...values) => write(format(...values) + "\n") },
  };
  const program = Function(...Object.keys(standIns), code);
  for (const name of Object.keys(globalThis)) if (!firstGlobals.has(name)) delete globalThis[name];
  globalThis.golf$run = () => {
    try {
      program(...Object.values(standIns));
    } catch {} // a program may crash after its answer
  };
  // This limit is on the clock and not the processor, so it needs room for a busy machine.
  running.runInThisContext({ timeout: milliseconds + 20 });
  return printed.slice(0, mostCharacters);
}

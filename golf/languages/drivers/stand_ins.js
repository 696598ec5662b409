// The usual ways for a Node program to read and print. driver.js evaluates this inside each new
// context, so nothing that a program can reach outlives its run. Anything else calls giveUp.
(function run(host, stdin, argv, program) {
  const giveUp = () => host.giveUp();
  const only = (members) =>
    new Proxy(members, {
      get: (target, name) => (Object.hasOwn(target, name) ? target[name] : giveUp()),
      ...Object.fromEntries(["set", "has", "ownKeys", "deleteProperty", "defineProperty"].map((trap) => [trap, giveUp])),
    });

  class Bytes extends Uint8Array {}
  for (const name of host.bufferMethods) Object.defineProperty(Bytes.prototype, name, { get: giveUp, configurable: true });
  Object.defineProperty(Bytes.prototype, "toString", {
    value(...options) {
      return options.length || this.some((byte) => byte > 127) ? giveUp() : String.fromCharCode(...this);
    },
  });
  const bytes = (text, ...options) =>
    typeof text !== "string" || options.length || /[^\0-\x7f]/.test(text)
      ? giveUp()
      : Bytes.from(text, (character) => character.charCodeAt());

  let unread = stdin;
  function readFileSync(file, encoding) {
    if (file !== 0 && !(file === "/dev/stdin" && unread === stdin)) giveUp();
    const text = unread;
    unread = "";
    return encoding === undefined ? bytes(text) : /^utf-?8$/i.test(encoding.encoding ?? encoding) ? text : giveUp();
  }

  const listeners = { data: [], line: [], end: [], close: [] };
  function emitter(...events) {
    const on = (event, listener) => (events.includes(event) ? listeners[event].push(listener) : giveUp(), self);
    const self = only({ on });
    return self;
  }
  const input = emitter("data", "end");
  const createInterface = (options, ...more) =>
    !more.length && (options === input || (options.input === input && Object.keys(options).length === 1))
      ? emitter("line", "close")
      : giveUp();

  // Unwinding stands in for exiting, unless the program could catch it.
  const exited = Symbol();
  const exit = (status) => {
    if (status || host.mayCatch) giveUp();
    throw exited;
  };
  const write = (text, ...more) => (typeof text === "string" && !more.length ? (host.print(text), true) : giveUp());
  const log = (...values) => host.log(...values);
  const modules = only({ fs: only({ readFileSync }), readline: only({ createInterface }) });
  Object.assign(globalThis, {
    console: only({ log, error() {}, warn() {} }),
    process: only({ stdin: input, stdout: only({ write }), argv: [...argv], exit }),
    Buffer: only({ from: bytes }),
  });

  try {
    program((name) => modules[String(name).replace(/^node:/, "")], only({}), only({}), argv[1]);
    const lines = unread.match(/.*\n|.+/g) ?? [];
    if (unread) for (const listener of listeners.data) listener(bytes(unread));
    for (const line of lines) for (const listener of listeners.line) listener(line.replace("\n", ""));
    for (const listener of [...listeners.end, ...listeners.close]) listener();
  } catch (error) {
    if (error !== exited) throw error;
  }
});

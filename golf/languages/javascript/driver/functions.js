// The driver for functions: it finds the entry's function, and calls it. They get the real Node.
"use strict";
const fs = require("fs");
const { isPromise } = require("util").types;
const { disownOutput, endWith, errorText, giveUp, isOutOfMemory, reply, serve } = require("./channel.js");
const { compiled, run, source } = require("./entry.js");
const { cleanUp, newGlobals } = require("./fresh.js");
const { decodeCall, encode } = require("./values.js");
const { process } = globalThis;

// A function's handle is its name, or else says which expression it is.
const FIRST = "(first)";
const LAST = "(last)";
const NAMES = /[A-Za-z_$\x80-\uffff][\w$\x80-\uffff]*/g;
const CALLED_NAMES = new RegExp(`${NAMES.source}(?=[(\`])`, "g");
const STARTS_WITH_A_DECLARATION =
  /^(\s|\/\/.*|\/\*[^]*?\*\/)*(class\b|(async\s+)?function\b[\s*]*[^\s*(])/;
const { toString } = Function.prototype;
const builtIns = new Set([...Reflect.ownKeys(globalThis), "require", "golf$found"]);
const MISFIT = Symbol("misfit");
// Set when the entry has flags that this process could not safely be given.
const leavesCallsToNode = Boolean(process.env.GOLF_ONLY_DEFINE);

let surveyor, definition;
let isDefining = false;

// An entry that exits or touches its input while it is being defined is a program.
function disown() {
  if (isDefining) endWith("n");
}

function watchNode() {
  process.on("exit", disown);
  for (const name of ["stdin", "argv"])
    Object.defineProperty(process, name, { get: () => (disown(), giveUp()), set: giveUp });
  for (const name of ["readFileSync", "readSync", "readFile"]) {
    const read = fs[name];
    fs[name] = (file, ...rest) => {
      if (file === 0 || file === "/dev/stdin") disown();
      return read(file, ...rest);
    };
  }
}

// What a link's header does: it gives a name to the entry's first expression.
function withFirstNamed() {
  const text = `golf$found.first=\n${source}`;
  try {
    compiled(text);
    return STARTS_WITH_A_DECLARATION.test(source) ? source : text;
  } catch {
    compiled(source);
    return source;
  }
}

// A module that runs the entry and fills in what it is given. The `var` leaves eval's result alone.
function survey() {
  const text = `${withFirstNamed()}\n;var {}=golf$found.valueOf=golf$name=>eval(golf$name)`;
  return compiled(`golf$found.last=eval(${JSON.stringify(text)})`, "golf$found");
}

const textOf = ({ value }) => toString.call(value);

function namedFunctions(found) {
  const valueOf = (name) => {
    try {
      return found.valueOf(name);
    } catch {
      return undefined; // a keyword, or a name that is local to something
    }
  };
  const isOwn = (item) => !builtIns.has(item.handle) || source.includes(textOf(item));
  return [...new Set([...(source.match(NAMES) ?? []), ...newGlobals()])]
    .filter((name) => name.match(NAMES)?.[0] === name)
    .map((name) => ({ handle: name, value: valueOf(name) }))
    .filter(({ value }) => typeof value === "function")
    .filter(isOwn);
}

// Those that no other refers to. `references` is a pattern for the names in a function's text.
function unreferenced(functions, references) {
  const refersTo = (item, name) =>
    item.handle !== name && textOf(item).match(references)?.includes(name);
  return functions.filter(({ handle }) => !functions.some((other) => refersTo(other, handle)));
}

// The answer is the last function that is not another's helper.
function mainAmong(functions) {
  const endOf = (text) => (source.includes(text) ? source.lastIndexOf(text) + text.length : 0);
  const mains = [unreferenced(functions, NAMES), unreferenced(functions, CALLED_NAMES), functions];
  return mains
    .find((items) => items.length)
    ?.sort((a, b) => endOf(textOf(a)) - endOf(textOf(b)))
    .at(-1);
}

function handleIn(found, wantedName) {
  const named = namedFunctions(found);
  const isNameless = (value) =>
    typeof value === "function" && !named.some((item) => item.value === value);
  if (named.some(({ handle }) => handle === wantedName)) return wantedName;
  if (isNameless(found.last)) return found.last === found.first ? FIRST : LAST;
  const first = isNameless(found.first) ? [{ handle: FIRST, value: found.first }] : [];
  return mainAmong([...first, ...named])?.handle;
}

// A module that defines the function as its link does, and returns a way to fetch it.
function definitionOf(handle) {
  if (handle !== FIRST && handle !== LAST) return compiled(`${source}\n;return()=>${handle}`);
  const expression = handle === FIRST ? source : `eval(${JSON.stringify(source)})`;
  return compiled(`let golf$function;golf$function=\n${expression}\n;return()=>golf$function`);
}

// Whether the entry is one function and nothing else, so that to run it would do nothing.
function isAllThereIs(found, handle) {
  const code = source.trim().replace(`${handle}=`, (name, at) => (at ? name : ""));
  return typeof found.first === "function" && code === toString.call(found.first);
}

function load() {
  try {
    surveyor = survey();
    return "r";
  } catch (error) {
    return "e" + errorText(error);
  }
}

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
  return `r${isAllThereIs(found, handle) ? "no-program" : ""}\n${handle}`;
}

// Makes the calls on one definition.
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
      if (value === MISFIT) status = "mTypeError: there is no function to take these arguments";
      else status = "v" + encode(watched < 0 ? value : steps.flat()[watched]);
    } catch (error) {
      status = isOutOfMemory(error) ? "l" : "e" + errorText(error);
    }
    if (index === lines.length - 1) cleanUp(endsRequest);
    reply(status);
  }
}

watchNode();
serve({
  load: () => reply(load()),
  define([line]) {
    isDefining = true;
    const status = define(line.slice(1));
    isDefining = false;
    cleanUp(true);
    reply(status);
  },
  async each(lines) {
    while (lines.length) await callAll(lines.splice(0, 1), !lines.length);
  },
  all: (lines) => callAll(lines, true),
});

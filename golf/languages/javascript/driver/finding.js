// Finding an entry's function. The entry is run once in a survey, which fills in an object `found`:
//
//   found.first    the value of its first expression
//   found.last     the value of its last statement
//   found.valueOf  a function that gives the value of any name at its top level
"use strict";
const { compiled, source } = require("./entry.js");
const { newGlobals } = require("./fresh.js");

// A function's handle is its name, or else says which expression it is.
const FIRST = "(first)";
const LAST = "(last)";

const NAMES = /[A-Za-z_$\x80-\uffff][\w$\x80-\uffff]*/g;
const CALLED_NAMES = new RegExp(`${NAMES.source}(?=[(\`])`, "g");
const SPACE_OR_COMMENT = /\s|\/\/.*|\/\*[^]*?\*\//;
const DECLARATION = /class\b|(async\s+)?function\b[\s*]*[^\s*(]/;
const STARTS_WITH_A_DECLARATION = new RegExp(
  `^(${SPACE_OR_COMMENT.source})*(${DECLARATION.source})`,
);

const { toString } = Function.prototype;
const builtIns = new Set([...Reflect.ownKeys(globalThis), "require", "golf$found"]);

// Returns the entry with a name for its first expression, if it can have one, as in a link.
function withFirstNamed() {
  const text = `golf$found.first=\n${source}`;
  try {
    compiled(text);
  } catch {
    compiled(source); // which throws if the fault is the entry's own
    return source;
  }
  return STARTS_WITH_A_DECLARATION.test(source) ? source : text;
}

// Returns a module that runs the entry, and fills in the `found` that it is given.
function survey() {
  // `var {}=x` works x out but declares nothing, and leaves eval's result as the entry left it.
  const text = `${withFirstNamed()}\n;var {}=golf$found.valueOf=golf$name=>eval(golf$name)`;
  return compiled(`golf$found.last=eval(${JSON.stringify(text)})`, "golf$found");
}

function valueNamed(found, name) {
  try {
    return found.valueOf(name);
  } catch {
    return undefined; // a keyword, or a name that is local to something
  }
}

// Returns a candidate, which is a handle and a value, for each function that the entry has named.
function namedFunctions(found) {
  const written = source.match(NAMES) ?? [];
  const candidates = [];
  for (const name of new Set([...written, ...newGlobals()])) {
    const isIdentifier = name.match(NAMES)?.[0] === name;
    if (!isIdentifier) continue;
    const value = valueNamed(found, name);
    if (typeof value !== "function") continue;
    const isOwn = !builtIns.has(name) || source.includes(toString.call(value));
    if (isOwn) candidates.push({ handle: name, value });
  }
  return candidates;
}

// Returns the candidates that no other refers to. `references` finds names in a function's text.
function unreferenced(candidates, references) {
  function refersTo({ handle, value }, name) {
    return handle !== name && toString.call(value).match(references)?.includes(name);
  }
  return candidates.filter(({ handle }) => !candidates.some((other) => refersTo(other, handle)));
}

// Returns where a candidate's text ends in the entry, or 0 if it is not there.
function endOf({ value }) {
  const text = toString.call(value);
  return source.includes(text) ? source.lastIndexOf(text) + text.length : 0;
}

// Returns the last candidate that is not another's helper.
function mainAmong(candidates) {
  let mains = unreferenced(candidates, NAMES);
  if (mains.length === 0) mains = unreferenced(candidates, CALLED_NAMES);
  if (mains.length === 0) mains = candidates;
  return mains.sort((a, b) => endOf(a) - endOf(b)).at(-1);
}

// Returns the handle of the entry's function, or undefined if it has none.
function handleIn(found, wantedName) {
  const candidates = namedFunctions(found);
  function isNameless(value) {
    return typeof value === "function" && !candidates.some((named) => named.value === value);
  }
  if (candidates.some(({ handle }) => handle === wantedName)) return wantedName;
  if (isNameless(found.last)) return found.last === found.first ? FIRST : LAST;
  if (isNameless(found.first)) candidates.unshift({ handle: FIRST, value: found.first });
  return mainAmong(candidates)?.handle;
}

// Returns a module that defines the function as its link does, and returns a way to fetch it.
function definitionOf(handle) {
  if (handle !== FIRST && handle !== LAST) return compiled(`${source}\n;return()=>${handle}`);
  const expression = handle === FIRST ? source : `eval(${JSON.stringify(source)})`;
  return compiled(`let golf$function;golf$function=\n${expression}\n;return()=>golf$function`);
}

// Returns whether the entry is one function and nothing else, so that to run it would do nothing.
function isAllThereIs(found, handle) {
  if (typeof found.first !== "function") return false;
  const naming = `${handle}=`;
  const code = source.trim();
  const unnamed = code.startsWith(naming) ? code.slice(naming.length) : code;
  return unnamed === toString.call(found.first);
}

module.exports = { definitionOf, handleIn, isAllThereIs, survey };

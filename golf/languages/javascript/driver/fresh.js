// Fresh state without a new process. A new V8 context takes a millisecond to make and has no Buffer
// of its own, so entries run in the driver's, and what they leave there is undone.
"use strict";
const { runInNewContext } = require("vm");
const { giveUp } = require("./channel.js");

// An entry may replace any of these built-ins, so the driver keeps the originals.
const { defineProperty, getOwnPropertyDescriptor, getPrototypeOf, setPrototypeOf } = Object;
const { is, isExtensible, keys } = Object;
const { ownKeys } = Reflect;
const globals = globalThis;

// Node's other globals are left alone: to look at one is to load it, which is slow.
const BUILT_INS = [...runInNewContext("Reflect.ownKeys(this)"), "Buffer"].filter(
  (name) => name in globals && name !== "console" && name !== "globalThis",
);
const FIRST_GLOBALS = new Set(ownKeys(globals));

// Returns what it takes to put an object back as it is now. The properties' descriptors have no
// prototype, so that what an entry adds to Object.prototype is no part of them.
function recordOf(object, names = ownKeys(object)) {
  const properties = names.map((name) =>
    setPrototypeOf(getOwnPropertyDescriptor(object, name), null),
  );
  return { object, names, properties, parent: getPrototypeOf(object) };
}

// Returns a record of every object that can be reached from a built-in.
function snapshot() {
  const objects = new Set(BUILT_INS.map((name) => globals[name]));
  // No global leads to the prototypes of iterators.
  for (const iterable of [[], "", new Set(), new Map()]) {
    objects.add(getPrototypeOf(iterable[Symbol.iterator]()));
  }
  const records = [];
  for (const object of objects) {
    const isPrimitive = Object(object) !== object;
    if (isPrimitive) continue;
    const record = recordOf(object);
    records.push(record);
    objects.add(record.parent);
    for (const { value } of record.properties) objects.add(value);
  }
  return records;
}

defineProperty(globals, "Buffer", { value: Buffer, writable: true }); // in place of an accessor
const builtIns = recordOf(globals, BUILT_INS);
const records = snapshot();

// These three return whether there was anything to undo.
// They loop by index, since an entry can change the iterators.

function restoreValues({ object, names, properties }) {
  let hasChanged = false;
  for (let i = 0; i < names.length; i++) {
    const now = getOwnPropertyDescriptor(object, names[i]);
    if (now && is(now.value, properties[i].value) && now.get === properties[i].get) continue;
    defineProperty(object, names[i], properties[i]);
    hasChanged = true;
  }
  return hasChanged;
}

function restoreShape({ object, names, parent }) {
  const now = ownKeys(object);
  if (now.length === names.length && getPrototypeOf(object) === parent) return false;
  if (!isExtensible(object)) giveUp();
  for (let i = 0; i < now.length; i++) {
    if (!names.includes(now[i])) delete object[now[i]];
  }
  setPrototypeOf(object, parent);
  return true;
}

function restoreBuiltIns() {
  let hasChanged = restoreValues(builtIns);
  for (let i = 0; i < records.length; i++) {
    if (restoreValues(records[i])) hasChanged = true;
    if (restoreShape(records[i])) hasChanged = true;
  }
  return hasChanged;
}

const newGlobals = () => keys(globals).filter((name) => !FIRST_GLOBALS.has(name));

let isFirstRun = true;
let uncheckedRuns = 0;
let changesBuiltIns = false;

// Undoes a run. Checking the built-ins takes far longer than a run, so it is done only after the
// first run, and after the last of each request. Once the entry has changed one, it is always done.
function cleanUp(endsRequest) {
  uncheckedRuns++;
  if (isFirstRun || endsRequest || changesBuiltIns) {
    if (restoreBuiltIns()) changesBuiltIns = true;
    if (changesBuiltIns && uncheckedRuns > 1) giveUp(); // some run may have seen another's change
    uncheckedRuns = 0;
  }
  isFirstRun = false;
  for (const name of newGlobals()) delete globals[name];
}

// Has `cleanUp` put these objects back too.
function keepFresh(...objects) {
  for (const object of objects) records.push(recordOf(object));
}

module.exports = { cleanUp, keepFresh, newGlobals };

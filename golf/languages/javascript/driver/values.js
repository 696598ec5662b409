// Values to and from the wire. A function's stand-alone program uses this too.
"use strict";
const { inspect, types } = require("util");
const { Array, BigInt, Buffer, JSON, Number, Symbol } = globalThis;

const DEEPEST = 100; // more than any case holds, so only a cycle gets this far
const TEXT_OR_NUMBER = /"[^"\\]*(?:\\.[^"\\]*)*"|-?(?:Infinity|\d[\d.eE+-]*)|NaN/g;

function revived(key, value) {
  if (value?.bytes) return Buffer.from(value.bytes.map(Number));
  if (value?.integer) return BigInt(value.integer);
  return value?.float ? Number(value.float) : value;
}

// JSON.parse knows neither NaN nor BigInt, so numbers cross it as tagged text.
function decodeCall(line) {
  const wantsBigInts = line.startsWith('["bigint"');
  if (!wantsBigInts && !/[{NI]/.test(line)) return JSON.parse(line);
  const tagged = (number) =>
    `{"${wantsBigInts && /^-?\d+$/.test(number) ? "integer" : "float"}":"${number}"}`;
  return JSON.parse(
    line.replace(TEXT_OR_NUMBER, (token) => (token[0] === '"' ? token : tagged(token))),
    revived,
  );
}

const other = (description) => JSON.stringify({ other: description });

function encodeObject(object, depth) {
  if (depth > DEEPEST) return other("a list that holds itself");
  if (Buffer.isBuffer(object)) return `{"bytes":[${object.join()}]}`;
  if (types.isBoxedPrimitive(object)) return encode(object.valueOf());
  if (!(Symbol.iterator in object)) return other(inspect(object, { customInspect: false }));
  return `[${Array.from(object, (item) => encode(item, depth + 1)).join()}]`;
}

function encode(value, depth = 0) {
  switch (typeof value) {
    case "undefined":
      return "null";
    case "string":
      return JSON.stringify(value);
    case "number":
      // Past 2**53, digits padded with zeros would be read as another integer.
      return Number.isInteger(value) && !Number.isSafeInteger(value)
        ? value.toExponential()
        : `${value}`;
    case "bigint":
    case "boolean":
      return `${value}`;
    case "object":
      return value ? encodeObject(value, depth) : "null";
    default:
      return other(`a ${typeof value}`);
  }
}

module.exports = { decodeCall, encode };

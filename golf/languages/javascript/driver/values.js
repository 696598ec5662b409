// Values to and from the wire. A function's stand-alone program uses this too.
"use strict";
const { inspect, types } = require("util");
const { Array, BigInt, Buffer, JSON, Number, Symbol } = globalThis;

const DEEPEST = 100; // more than any case holds, so only a cycle gets this far
const TEXT = /"[^"\\]*(?:\\.[^"\\]*)*"/;
const NUMBER = /-?(?:Infinity|\d[\d.eE+-]*)|NaN/;
const TEXT_OR_NUMBER = new RegExp(`${TEXT.source}|${NUMBER.source}`, "g");
const INTEGER = /^-?\d+$/;
const MAY_NEED_TAGS = /[{NI]/; // for a byte string, NaN or Infinity

function revived(key, value) {
  if (value?.bytes) return Buffer.from(value.bytes.map(Number));
  if (value?.integer) return BigInt(value.integer);
  if (value?.float) return Number(value.float);
  return value;
}

// Returns the fields of a call's line. JSON.parse knows neither NaN nor BigInt, so where those are
// needed, each number crosses it as tagged text, such as {"float":"NaN"}.
function decodeCall(line) {
  const wantsBigInts = line.startsWith('["bigint"');
  if (!wantsBigInts && !MAY_NEED_TAGS.test(line)) return JSON.parse(line);
  const tagged = line.replace(TEXT_OR_NUMBER, (token) => {
    if (token[0] === '"') return token;
    const tag = wantsBigInts && INTEGER.test(token) ? "integer" : "float";
    return `{"${tag}":"${token}"}`;
  });
  return JSON.parse(tagged, revived);
}

const other = (description) => JSON.stringify({ other: description });

function encodeNumber(number) {
  // Past 2**53, digits padded with zeros would be read as another integer.
  const isInexact = Number.isInteger(number) && !Number.isSafeInteger(number);
  return isInexact ? number.toExponential() : `${number}`;
}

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
      return encodeNumber(value);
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

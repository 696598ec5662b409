// The files that a driver is given: the entry, and its engine's header, which may be empty.
// That header defines what another JavaScript engine would have, such as `print` or `prompt`.
"use strict";
const { readFileSync } = require("fs");
const { createRequire } = require("module");
const { dirname } = require("path");
const { compileFunction } = require("vm");

const [path, enginePath] = process.argv.slice(2);
const source = readFileSync(path, "utf8");

// Compiles text as Node compiles a module. `extras` names parameters beyond Node's own.
function compiled(text, ...extras) {
  const parameters = ["exports", "require", "module", "__filename", "__dirname", ...extras];
  return compileFunction(text, parameters, { filename: path });
}

const engine = compiled(readFileSync(enginePath, "utf8"));
const realRequire = createRequire(path);
const folder = dirname(path);

// Runs the engine's header, and then a module from `compiled`, and returns what that returns.
function run(body, require = realRequire, ...extras) {
  const exports = {};
  engine(exports, require);
  return body.call(exports, exports, require, { exports, require }, path, folder, ...extras);
}

module.exports = { compiled, path, run, source };

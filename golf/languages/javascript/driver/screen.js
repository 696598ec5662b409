// The screen of `golf shorten`. golf/shorten/screen.py describes its requests.
"use strict";
const { format } = require("util");
const { Script } = require("vm");
const { reply, serve } = require("./channel.js");
const { decodeCall, encode } = require("./values.js");
const { Buffer, Function, JSON, Object, performance, process } = globalThis;

const DECLARED = /^(?:function\b[\s*]*|(?:const|let|var)\s+)([\w$]+)/gm;
const SLICE = 0.01; // seconds, beyond the longest that a case may take
const MOST_LATE = 0.3; // seconds, over all of one candidate's cases
const watched = new Script("golf$work()");
const evaluated = Function("require", "process", "console", "return eval(arguments[3])");
const firstGlobals = new Set([...Object.keys(globalThis), "golf$work"]);

let setting, stdin, lines, printed;

// The usual ways to read and print, in Node and in the other engines.
const write = (text) => void (printed.length <= setting.longest && (printed += text));
const readline = () => (lines ??= `${stdin}`.match(/.*\n|.+/g) ?? []).shift()?.replace("\n", "");
const print = (...values) => write(values.map(String).join(" ") + "\n");
const standIns = { print, write, readline, prompt: readline, alert: print };
const fs = { readFileSync: (_, encoding) => (encoding ? `${stdin}` : stdin) };
const ownProcess = { stdout: { write } };
const ownConsole = { log: (...values) => write(format(...values) + "\n") };
const surroundings = [(name) => (name === "fs" ? fs : require(name)), ownProcess, ownConsole];

function forgetGlobals() {
  for (const name of Object.keys(globalThis)) if (!firstGlobals.has(name)) delete globalThis[name];
  if (setting.engine) Object.assign(globalThis, standIns);
}

function asFunction(code) {
  const name = setting.name || [...code.matchAll(DECLARED)].at(-1)?.[1];
  const expression = code.startsWith("function") ? `(${code})` : code;
  forgetGlobals();
  const defined = evaluated(...surroundings, name ? `${code}\n;${name}` : expression);
  return (line) => {
    const [, changed, ...steps] = decodeCall(line);
    const value = steps.reduce((callee, step) => callee(...step), defined);
    return setting.prints ? printed : encode(changed < 0 ? value : steps.flat()[changed]);
  };
}

function asProgram(code) {
  const program = Function("require", "process", "console", "arguments", code);
  return (line) => {
    const [given, ...words] = line.split(" ").map((word) => Buffer.from(word.slice(1), "hex"));
    [stdin, lines, ownProcess.argv] = [given, undefined, ["node", "entry.js", ...words.map(String)]];
    forgetGlobals();
    try {
      program(...surroundings, words.map(String));
    } catch {} // a program may crash after its answer
    return printed;
  };
}

// One more case of a job, whose `found` is its reply. A slice of time may end anywhere in this.
function step(job, order) {
  const [code, goesOn] = job.given;
  const [line, expected, patience] = setting.cases[order[job.done]];
  printed = "";
  job.run ??= setting.is_function ? asFunction(code) : asProgram(code);
  const started = performance.now();
  const answer = job.run(line);
  const seconds = (performance.now() - started) / 1000;
  job.late += seconds - patience;
  if (job.late > MOST_LATE || answer.length > setting.longest) throw new RangeError("too much");
  if (answer !== expected) job.found.push([order[job.done], answer, seconds]);
  job.isOver = ++job.done === order.length || (answer !== expected && !goesOn);
}

function fail(job, order) {
  Object.assign(job, { isOver: true, found: job.run ? [[order[job.done], null, 0]] : null });
}

// To keep time takes a new thread, which costs more than most jobs, so many share one slice.
function differences(order, jobs) {
  const seconds = SLICE + Math.max(...order.map((position) => setting.cases[position][2]));
  let stalled = 0; // the processor time of the slices in which no case was finished
  globalThis.golf$work = () => {
    for (const job of jobs) {
      for (; !job.isOver; stalled = -Infinity) {
        try {
          step(job, order);
        } catch {
          fail(job, order);
        }
      }
    }
  };
  while (jobs.length) {
    const before = process.cpuUsage();
    try {
      watched.runInThisContext({ timeout: Math.ceil(1000 * (seconds + stalled)) });
    } catch {} // the slice has ended
    stalled = Math.max(0, stalled + process.cpuUsage(before).user / 1e6);
    if (stalled > seconds) fail(jobs[0], order);
    if (jobs[0].isOver) stalled = 0;
    while (jobs[0]?.isOver) reply("v" + JSON.stringify(jobs.shift().found));
  }
}

serve({
  load([first]) {
    setting = JSON.parse(first);
    reply("r");
  },
  each([first, ...jobs]) {
    reply("r");
    const fresh = (job) => ({ given: JSON.parse(job), done: 0, late: 0, found: [] });
    differences(JSON.parse(first)[1], jobs.map(fresh));
  },
});

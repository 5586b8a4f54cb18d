/**
 * For the tests' processes, which live for seconds or minutes and have no idle core. Left alone, V8 spends about a
 * third of their processor time on inlining code that seldom runs again, and on collecting young objects.
 */
export const V8_FLAGS = ["--no-turbo-inlining", "--max-semi-space-size=64", "--single-threaded-gc"];

// Later releases of Node.js optimise more cheaply, and refuse this flag.
if (process.versions.v8.startsWith("11.")) V8_FLAGS.push("--interrupt-budget=1000000");

/** A test's server does too little to earn back the memory that it would touch. */
export const SERVER_V8_FLAGS = V8_FLAGS.filter((flag) => !flag.startsWith("--max-semi-space-size"));

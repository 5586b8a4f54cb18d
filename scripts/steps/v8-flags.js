/**
 * For the tests' processes, which live for seconds or minutes and have no idle core. Left alone, V8 spends about a
 * third of their processor time on inlining code that seldom runs again, and on collecting young objects.
 */
export const V8_FLAGS = ["--no-turbo-inlining", "--max-semi-space-size=64", "--single-threaded-gc"];

// Later releases of Node.js optimise more cheaply, and refuse this flag.
if (process.versions.v8.startsWith("11.")) V8_FLAGS.push("--interrupt-budget=1000000");

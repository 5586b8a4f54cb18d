/** @typedef {import("./ladder.js").Step & { after?: Task[] }} Task */

/**
 * One step made of several, a few at a time. Each is begun, in order, once those that it comes after have ended.
 * After a failure no other is begun, and what the failure printed comes last.
 * @param {string} title
 * @param {number} atOnce
 * @param {Task[]} tasks
 * @returns {import("./ladder.js").Step}
 */
export function sideBySide(title, atOnce, tasks) {
  return {
    title,
    async run() {
      const waiting = new Set(tasks);
      /** @type {Map<Task, Promise<unknown>>} */
      const running = new Map();
      /** @type {string[]} */
      const failures = [];
      /** @param {Task} task */
      const hasEnded = (task) => !waiting.has(task) && !running.has(task);
      for (;;) {
        for (const task of waiting) {
          if (failures.length > 0 || running.size === atOnce) break;
          if (task.after && !task.after.every(hasEnded)) continue;
          waiting.delete(task);
          const ended = attempt(task, failures).then(() => running.delete(task));
          running.set(task, ended);
        }
        if (running.size === 0) break;
        await Promise.race(running.values());
      }
      if (failures.length > 0) throw new Error(failures.join("\n\n"));
      if (waiting.size > 0) throw new Error("Some steps wait for each other, and were never begun.");
    },
  };
}

/**
 * @param {number} milliseconds
 * @returns {string}
 */
export function duration(milliseconds) {
  const seconds = Math.round(milliseconds / 1000);
  return seconds < 60 ? `${seconds} s` : `${Math.floor(seconds / 60)} min ${seconds % 60} s`;
}

/**
 * @param {Task} task
 * @param {string[]} failures
 * @returns {Promise<void>}
 */
async function attempt({ title, skip, run }, failures) {
  const start = performance.now();
  try {
    const reason = await skip?.();
    if (!reason) await run();
    const end = performance.now();
    console.error(`  ${title}: ${reason || `done in ${duration(end - start)}, at ${duration(end)}`}`);
  } catch (error) {
    failures.push(`${error instanceof Error ? error.message : error}\nFailed: ${title}`);
    console.error(`  ${title}: FAILED`);
  }
}

/** @typedef {string | undefined | false} Reason */

/**
 * @typedef {object} Step
 * @property {string} title
 * @property {() => Reason | Promise<Reason>} [skip] Gives the reason, when there is no need to run it.
 * @property {() => void | Promise<void>} run
 */

/**
 * Takes the steps in order, a line each, and ends the process at the first that fails.
 * @param {Step[]} steps
 * @returns {Promise<void>}
 */
export async function climb(steps) {
  if (process.env.npm_lifecycle_event) endWithParent();
  for (const [index, { title, skip, run }] of steps.entries()) {
    try {
      const reason = await skip?.();
      // Standard output is left to the tools: `npm pack` prints its result there.
      console.error(`[${index + 1}/${steps.length}] ${title}${reason ? `: ${reason}` : ""}`);
      if (!reason) await run();
    } catch (error) {
      console.error(`${error instanceof Error ? error.message : error}\nStopped at: ${title}`);
      process.exit(1);
    }
  }
}

/**
 * npm passes a signal to the shell that it started, and Debian's shell dies of it without passing it on.
 * @returns {void}
 */
function endWithParent() {
  const parent = process.ppid;
  const watch = setInterval(() => {
    if (process.ppid === parent) return;
    clearInterval(watch);
    process.kill(process.pid, "SIGTERM");
  }, 250).unref();
}

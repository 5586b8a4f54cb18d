// Work that could hold the thread that serves pages for seconds. The server has a helper process do it.
import { oncePerProcess } from "@/lib/once-per-process";

/** Less text than this takes a few hundredths of a second, which is less than the helper needs to start. */
const LARGE_TEXT = 128 * 1024;

export type Helper = (task: string, input: unknown, signal?: AbortSignal) => Promise<unknown>;

/** What goes in and comes out is plain data. `lib/server/helper.ts` lists every task. */
export interface Task<Input, Output> {
  name: string;
  run: (input: Input, signal?: AbortSignal) => Output | Promise<Output>;
}

const current = oncePerProcess<{ helper?: Helper }>("helper", () => ({}));

export function setHelper(helper: Helper | undefined): void {
  current.helper = helper;
}

export function defineTask<Input, Output>(
  name: string,
  run: Task<Input, Output>["run"],
): Task<Input, Output> {
  return { name, run };
}

/** Where there is no helper, as in the command, the task is done here. */
export async function doAside<Input, Output>(
  { name, run }: Task<Input, Output>,
  input: Input,
  signal?: AbortSignal,
): Promise<Output> {
  return current.helper ? (current.helper(name, input, signal) as Promise<Output>) : run(input, signal);
}

export async function doAsideIfLarge<Input, Output>(
  task: Task<Input, Output>,
  input: Input,
  texts: readonly string[],
): Promise<Output> {
  const length = texts.reduce((sum, text) => sum + text.length, 0);
  return length > LARGE_TEXT ? doAside(task, input) : task.run(input);
}

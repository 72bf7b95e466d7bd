import { createContext, Script } from 'node:vm';

const context = createContext({});
const script = new Script('work()');

/** Runs synchronous `work` for at most `millis`. A regular expression that backtracks can be stopped only this way. */
export function interruptible<Result>(work: () => Result, { millis, late }: { millis: number; late(): Error }): Result {
  context.work = work;
  try {
    return script.runInContext(context, { timeout: millis });
  } catch (error) {
    throw (error as NodeJS.ErrnoException).code === 'ERR_SCRIPT_EXECUTION_TIMEOUT' ? late() : error;
  } finally {
    context.work = undefined;
  }
}

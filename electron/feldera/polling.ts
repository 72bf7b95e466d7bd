import { pause } from '../system/signals.ts';

const POLL_MILLIS = { first: 10, growth: 1.5, longest: 500 };

/** Asks until there is an answer: often at first, since most waits are short, and a compilation takes minutes. */
export async function polled<Value>(ask: () => Promise<Value | false>, signal: AbortSignal): Promise<Value> {
  for (let millis = POLL_MILLIS.first; ; millis = Math.min(millis * POLL_MILLIS.growth, POLL_MILLIS.longest)) {
    const answer = await ask();
    if (answer !== false) return answer;
    await pause(millis, signal);
  }
}

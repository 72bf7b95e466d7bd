import type { RiffleError } from '../errors.ts';
import { LIMITS, limitError } from '../limits.ts';
import { excerpt } from './cast.ts';

const ANY_RUN = Symbol('%');
const ANY_ONE = Symbol('_');
type Part = string | typeof ANY_RUN | typeof ANY_ONE;

function partsOf(pattern: string, escapeCharacter: string | undefined): Part[] {
  const parts: Part[] = [];
  let escaped = false;
  for (const character of pattern) {
    if (!escaped && character === escapeCharacter) {
      escaped = true;
      continue;
    }
    const last = parts.at(-1);
    if (!escaped && (character === '%' || character === '_')) parts.push(character === '%' ? ANY_RUN : ANY_ONE);
    else if (typeof last === 'string') parts[parts.length - 1] = last + character;
    else parts.push(character);
    escaped = false;
  }
  return parts;
}

export function slowPattern(pattern: string): RiffleError {
  const hint = 'Use a shorter or a simpler pattern, or match a part of the text.';
  return limitError('matchingTime', `The pattern "${excerpt(pattern)}"`, { hint });
}

/** How many characters may be read again before each look at the clock. */
const REREAD_AT_A_TIME = 1e7;

/** Goes back only to the latest `%`, so it is slow only where both the pattern and the text are long. */
export function likeMatcher(pattern: string, escapeCharacter?: string): (text: string) => boolean {
  const parts = partsOf(pattern, escapeCharacter);
  return (text) => {
    let [part, at, retryPart, retryAt] = [0, 0, -1, 0];
    let reread = 0;
    let deadline = 0;
    while (part < parts.length || at < text.length) {
      const wanted = parts[part];
      if (wanted === ANY_RUN) {
        if (++part === parts.length) return true;
        [retryPart, retryAt] = [part, at];
      } else if (wanted === ANY_ONE && at < text.length) {
        at += (text.codePointAt(at) as number) > 0xffff ? 2 : 1;
        part++;
      } else if (typeof wanted === 'string' && text.startsWith(wanted, at)) {
        at += wanted.length;
        part++;
      } else {
        if (retryPart < 0 || retryAt >= text.length) return false;
        reread += at - retryAt;
        if (reread > REREAD_AT_A_TIME) {
          reread = 0;
          deadline ||= Date.now() + LIMITS.matchingTime.max * 1000;
          if (Date.now() > deadline) throw slowPattern(pattern);
        }
        const next = parts[retryPart];
        const step = (text.codePointAt(retryAt) as number) > 0xffff ? 2 : 1;
        retryAt = typeof next === 'string' ? text.indexOf(next, retryAt + step) : retryAt + step;
        if (retryAt < 0) return false;
        [part, at] = [retryPart, retryAt];
      }
    }
    return true;
  };
}

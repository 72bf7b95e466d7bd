import { LIMITS } from '../../../../shared/limits.ts';
import { excerpt } from '../../../../shared/values/cast.ts';
import { ValueError } from '../../../../shared/values/value.ts';
import { checkPatternLength } from '../bounds.ts';
import { memoized } from '../memo.ts';
import { type Element, literal, type Moment, type Part, type Reading } from './elements.ts';
import { LETTERS } from './letters.ts';

export interface Sequence extends Element {
  /** A part that the pattern shows and the value lacks. */
  lacking(parts: readonly Part[]): Part | undefined;
}

function sequence(elements: readonly Element[]): Sequence {
  const reserved = elements.map(() => 0);
  for (let index = elements.length - 2; index >= 0; index--) {
    const [least = 0, most] = elements[index + 1]!.digits ?? [];
    reserved[index] = least === most ? least + reserved[index + 1]! : least;
  }
  const needed = [...new Set(elements.flatMap(({ needs }) => needs ?? []))];
  return {
    lacking: (parts) => needed.find((part) => !parts.includes(part)),
    print: (moment) => elements.reduce((text, element) => text + element.print(moment), ''),
    read: (reading) => elements.every((element, index) => element.read(reading, reserved[index]!)),
  };
}

function optional(section: Sequence): Element {
  return {
    print: (moment: Moment) => (section.lacking(moment.parts) ? '' : section.print(moment)),
    read(reading: Reading) {
      const before = { at: reading.at, found: { ...reading.found } };
      if (!section.read(reading, 0)) Object.assign(reading, before);
      return true;
    },
  };
}

function padded(element: Element, width: number): Element {
  return {
    needs: element.needs,
    print: (moment) => element.print(moment).padStart(width),
    read(reading) {
      const end = reading.at + width;
      while (reading.at < end && reading.text[reading.at] === ' ') reading.at++;
      return element.read(reading, 0) && reading.at === end;
    },
  };
}

/** Quoted text, a run of one letter after any padding, or one other character. */
const TOKEN = /'((?:[^']|'')*)'|(p*)(([A-Za-z])\4*)|./gs;

/** Compiles a pattern of Java's DateTimeFormatter. */
export const patternOf = memoized((pattern: string): Sequence => {
  const refuse = (reason: string): never => {
    throw new ValueError(`The time pattern "${excerpt(pattern)}" ${reason}`);
  };
  checkPatternLength(pattern);
  const open: Element[][] = [[]];
  const add = (element: Element): unknown => open.at(-1)!.push(element);
  const close = (): unknown => add(optional(sequence(open.pop()!)));
  for (const [token, quoted, padding, run, letter] of pattern.matchAll(TOKEN)) {
    if (run) {
      const element =
        LETTERS[letter!]?.(run.length) || refuse(`has "${excerpt(run)}", which is no field. Put plain text in quotes`);
      add(padding ? padded(element, padding.length) : element);
    } else if (quoted !== undefined) add(literal(quoted.replaceAll("''", "'") || "'"));
    else if (token === '[' && open.length <= LIMITS.expressionDepth.max) open.push([]);
    else if (token === ']' && open.length > 1) close();
    else if ("'[]{}#".includes(token)) refuse(`has a stray ${token}`);
    else add(literal(token));
  }
  while (open.length > 1) close();
  return sequence(open[0]!);
});

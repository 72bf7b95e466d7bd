import type { RecordSearch } from '../../../shared/browse.ts';
import { RiffleError } from '../../../shared/errors.ts';
import { LIMITS, limitError } from '../../../shared/limits.ts';
import { escapeForRegExp } from '../../../shared/regexp.ts';
import { requiredTexts } from './required-texts.ts';

/** What is searched for. */
export interface Pattern {
  test(text: string): boolean;
  /** A match holds all the texts of one of these lists. */
  readonly required: readonly (readonly string[])[];
  /** Those texts may be in either case. */
  readonly caseless: boolean;
  /** Bytes that are a match wherever they occur. */
  readonly bytes?: Buffer;
  /** It may be meant for binary payloads, which are shown as `0x…`. */
  readonly seeksHex: boolean;
}

const OPENS_AS_HEX = /^\^?0x/i;
const SETS_CASELESS = /\(\?[a-zA-Z]*i/;

export function textPattern(text: string, matchCase: boolean): Pattern {
  const common = {
    required: [[text]],
    caseless: !matchCase,
    bytes: Buffer.from(text),
    seeksHex: OPENS_AS_HEX.test(text),
  };
  if (matchCase) return { ...common, test: (whole) => whole.includes(text) };
  const regex = new RegExp(escapeForRegExp(text), 'iu');
  return { ...common, test: (whole) => regex.test(whole) };
}

export async function compilePattern({ text, regex, matchCase }: RecordSearch): Promise<Pattern> {
  if (text.length > LIMITS.patternLength.max) throw limitError('patternLength', 'The text to search for');
  if (!regex) return textPattern(text, matchCase);
  const { regexTest } = await import('../../engine/functions/regex-syntax.ts');
  try {
    // As typed first, so that a complaint quotes what the user wrote.
    const typed = regexTest(text);
    const test = matchCase ? typed : regexTest(`(?i)${text}`);
    const caseless = !matchCase || SETS_CASELESS.test(text);
    return {
      test,
      required: requiredTexts(text),
      caseless,
      seeksHex: OPENS_AS_HEX.test(text),
    };
  } catch (error) {
    throw new RiffleError('SYNTAX', (error as Error).message, {
      hint: 'Correct the regular expression, or search for it as plain text.',
    });
  }
}

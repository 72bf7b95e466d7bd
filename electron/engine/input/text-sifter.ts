import type { Typed } from '../../../shared/ksql/check/typed.ts';
import { ByteSearch } from '../../serdes/search/byte-search.ts';
import { escapedTextFinder } from '../../serdes/search/escapes.ts';
import { soughtPart, textFinders } from '../../serdes/search/finders.ts';
import type { Cursor } from './cursor.ts';
import type { Sifter } from './sifter.ts';

/** JSON can spell this text in no other way than as it is, or with `\u` and `\/` escapes. */
const PLAIN_TEXT = /^[^"\\\p{Cc}\p{Cs}{[][^"\\\p{Cc}\p{Cs}]+$/u;

/** The text of `field = 'text'`, for a field that is read as it was written. */
function requiredText(test: Typed): string | undefined {
  if (test.kind !== 'apply' || test.operator !== '=') return undefined;
  const [side, literal] = test.args[0]?.kind === 'constant' ? test.args.toReversed() : test.args;
  const field = side?.kind === 'expect' ? side.args[0] : side;
  const isField = field?.kind === 'field' && field.place.in === 'value';
  return isField && literal?.kind === 'constant' && typeof literal.value === 'string' ? literal.value : undefined;
}

/** Rules out the records that cannot hold a text. */
class TextSifter implements Sifter {
  private readonly text: string;
  private search: ByteSearch | undefined = undefined;

  constructor(text: string) {
    this.text = soughtPart(text);
  }

  rulesOut({ batch: { bytes } }: Cursor, start: number, end: number): boolean {
    this.search ??= this.searchFor(bytes);
    return this.search.nextFrom(bytes, start) >= end;
  }

  private searchFor(typicalBytes: Buffer): ByteSearch {
    const { text } = this;
    const slashes = text.includes('/') ? textFinders(['\\/'], typicalBytes) : [];
    return new ByteSearch([...textFinders([text], typicalBytes), ...slashes, escapedTextFinder([text])]);
  }
}

/** The longest text first, which is likely the rarest. */
export function textSifters(conditions: readonly Typed[]): Sifter[] {
  return conditions
    .flatMap((test) => requiredText(test) ?? [])
    .filter((text) => PLAIN_TEXT.test(text))
    .sort((one, other) => other.length - one.length)
    .map((text) => new TextSifter(text));
}

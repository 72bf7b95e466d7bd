import { escapeForRegExp } from './pattern.ts';

/** No letter with a case lies beyond the second plane. */
const CASED_BELOW = 0x20000;
const AT_A_TIME = 4096;

let allCharacters: string | undefined;

/** Every character that a caseless expression takes for this one: `k` has three, with the Kelvin sign. */
function casesOf(character: string): string[] {
  allCharacters ??= Array.from({ length: CASED_BELOW / AT_A_TIME }, (_, part) =>
    String.fromCodePoint(...Array.from({ length: AT_A_TIME }, (_, index) => part * AT_A_TIME + index)),
  ).join('');
  return allCharacters.match(new RegExp(escapeForRegExp(character), 'giu')) ?? [character];
}

/** A character's UTF-8 in each case, as an expression over bytes that are read as Latin-1. */
function spellings(character: string): string {
  const forms = casesOf(character).map((form) => Buffer.from(form).toString('hex').replace(/../g, '\\x$&'));
  return forms.every((form) => form.length === '\\x00'.length) ? `[${forms.join('')}]` : `(?:${forms.join('|')})`;
}

/** As `ByteSearch`, for text in any case. */
export class CaselessSearch {
  private readonly regex: RegExp;
  private bytes: Buffer | undefined = undefined;
  private latin1 = '';
  /** Nothing starts from `from` up to `next`. */
  private from = 0;
  private next = 0;

  constructor(text: string) {
    this.regex = new RegExp(Array.from(text, spellings).join(''), 'g');
  }

  occursIn(bytes: Buffer, start: number, end: number): boolean {
    if (bytes !== this.bytes || start > this.next || start < this.from) {
      if (bytes !== this.bytes) this.latin1 = bytes.toString('latin1');
      this.bytes = bytes;
      this.from = start;
      this.regex.lastIndex = start;
      this.next = this.regex.exec(this.latin1)?.index ?? bytes.length;
    }
    return this.next < end;
  }
}

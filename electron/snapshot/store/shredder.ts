import type { Member } from '../../serdes/json/fields.ts';
import {
  BACKSLASH,
  CLOSE_ARRAY,
  COMMA,
  JsonSyntax,
  LETTER_N,
  MINUS,
  NINE,
  OPEN_ARRAY,
  OPEN_OBJECT,
  QUOTE,
} from '../../serdes/json/syntax.ts';
import type { Layout, ObjectReader, Site } from './layout.ts';
import { addShortNumber, measureNumber } from './numbers.ts';
import { KEY, SEEN, VALUE } from './places.ts';
import { TokenColumn } from './token-column.ts';
import { VALUE_COLUMN, type Wants } from './wanted.ts';

const PLUS = 0x2b;
const HALF_A_PAIR = /\p{Surrogate}/u;
const SURROGATE_ESCAPE = /\\ud[89a-f]/i;

/** Checks records, copies their values into their places' columns, and measures them on the way. It decodes none. */
export class Shredder {
  /** Each record's fields that have no place, as an object. */
  readonly rest = new TokenColumn();
  private readonly layout: Layout;
  private readonly wants: Wants;
  private readonly keepsOtherValues: boolean;
  private readonly json = new JsonSyntax();
  private row = 0;
  private objects = 0;

  constructor(layout: Layout, wants: Wants) {
    this.layout = layout;
    this.wants = wants;
    this.keepsOtherValues = wants.field(VALUE_COLUMN);
  }

  open(bytes: Buffer): void {
    this.json.open(bytes, bytes.length);
  }

  /** Gives the reason, and takes nothing, if it is not JSON. */
  value(row: number, start: number, end: number): string | undefined {
    const { json } = this;
    const root = this.layout.sites[VALUE]!;
    const reader = root.reader(json);
    const { scanner } = reader;
    const fault = scanner.scanAny(json.bytes, start, end);
    if (fault !== undefined) return fault;
    this.row = row;
    if (scanner.isObject) this.members(root, reader, start, end);
    else if (this.keepsOtherValues) {
      const first = json.skipSpace(start);
      this.take(root, first, json.skipValue(first, 0));
    }
    return undefined;
  }

  /** It must be valid JSON. */
  key(row: number, start: number, end: number): void {
    this.row = row;
    this.json.open(this.json.bytes, end);
    this.take(this.layout.sites[KEY]!, start, end);
  }

  private take(site: Site, start: number, end: number): void {
    const { json } = this;
    const byte = json.bytes[start]!;
    if (byte === QUOTE) {
      // A text that the column has had is measured already.
      if (!site.text?.addAgain(this.row, json.view, start + 1, end - 1)) this.string(site, start, end);
      return;
    }
    if (byte > NINE || site.json === undefined || !addShortNumber(site, this.row, json.bytes, start, end))
      this.other(site, byte, start, end);
  }

  private other(site: Site, byte: number, start: number, end: number): void {
    const { json } = this;
    site.json?.add(this.row, json, start, end);
    if (byte <= NINE) measureNumber(site.place, json.bytes, start, end);
    else if (byte === OPEN_OBJECT) this.object(site, start);
    else if (byte === OPEN_ARRAY) this.array(site, start, end);
    else site.place.seen |= byte === LETTER_N ? SEEN.null : SEEN.boolean;
  }

  private string(site: Site, start: number, end: number): void {
    const { json, row } = this;
    const { place, text } = site;
    const first = json.bytes[start + 1];
    place.seen |= first === PLUS || first === MINUS ? SEEN.text | SEEN.signedText : SEEN.text;
    if (end - start - 2 > place.longest) place.longest = end - start - 2;
    if (site.mayBeBytes && !isBase64(json.bytes.toString('latin1', start + 1, end - 1))) place.seen |= SEEN.notBase64;
    if (text === undefined ? this.hasEscape(start, end) : !text.addUnescaped(row, json, start + 1, end - 1))
      this.escapedString(site, start, end);
  }

  private escapedString({ place, text, json }: Site, start: number, end: number): void {
    if (text?.addEscaped(this.row, this.json.bytes, start + 1, end - 1)) return;
    const unescaped = JSON.parse(this.json.bytes.toString('utf8', start, end)) as string;
    if (HALF_A_PAIR.test(unescaped)) {
      place.seen |= SEEN.brokenText;
      json?.add(this.row, this.json, start, end);
    } else text?.addText(this.row, unescaped);
  }

  private hasEscape(start: number, end: number): boolean {
    const { bytes } = this.json;
    for (let position = start; position < end; position++) if (bytes[position] === BACKSLASH) return true;
    return false;
  }

  /** Gives its end. */
  private object(site: Site, start: number): number {
    const reader = site.reader(this.json);
    const end = reader.scanner.scanInner(start);
    site.isObject?.add(this.row, this.json, start, start);
    site.place.seen |= SEEN.object;
    this.members(site, reader, start, end);
    return end;
  }

  private array(site: Site, start: number, end: number): void {
    const { json } = this;
    site.place.seen |= SEEN.array;
    let position = json.skipSpace(start + 1);
    if (json.bytes[position] === CLOSE_ARRAY) return;
    const elements = this.layout.elements(site);
    if (elements === undefined) {
      this.passOver(site, SEEN.unexplored, start, end);
      return;
    }
    for (;;) {
      const isObject = json.bytes[position] === OPEN_OBJECT;
      const after = isObject ? this.object(elements, position) : json.skipValue(position, 0);
      if (!isObject) this.take(elements, position, after);
      position = json.skipSpace(after);
      if (json.bytes[position] !== COMMA) return;
      position = json.skipSpace(position + 1);
    }
  }

  private members(parent: Site, { scanner, sites, lastMet }: ObjectReader, start: number, end: number): void {
    const object = ++this.objects;
    let passed = 0;
    let rest = '';
    for (let index = 0; index < scanner.memberCount; index++) {
      const member = scanner.members[index]!;
      const { slot } = member;
      if (slot < 0) continue;
      let site = sites[slot];
      if (site === undefined) site = sites[slot] = this.meet(parent, member);
      // Of two members with one name the last counts, and its value is the one that the scanner has noted.
      if (lastMet[slot] === object) passed |= SEEN.repeats;
      else if (site !== null) {
        site.lastMet = object;
        if (site.twins !== undefined) noteClash(site, site.twins, object);
        this.take(site, scanner.start(slot), scanner.end(slot));
      } else if (member.slot >= 0) {
        passed |= SEEN.unexplored;
        if (parent.id === VALUE)
          rest += `,${JSON.stringify(member.name)}:${this.json.bytes.toString('utf8', scanner.start(slot), scanner.end(slot))}`;
      }
      lastMet[slot] = object;
    }
    if (rest !== '') this.rest.addText(this.row, `{${rest.slice(1)}}`);
    if (passed !== 0 && parent.id !== VALUE) this.passOver(parent, passed, start, end);
  }

  private meet(parent: Site, member: Member): Site | null {
    if (parent.id === VALUE && !this.wants.field(member.name)) {
      this.layout.noteName(member.name);
      // The scanner steps over it from now on.
      member.slot = -1;
      return null;
    }
    if (parent.id !== VALUE && HALF_A_PAIR.test(member.name)) parent.place.seen |= SEEN.brokenText;
    const site = this.layout.field(parent, member.name);
    if (site) member.delegate = () => site.reader(this.json).scanner;
    return site ?? null;
  }

  /** For a container with values that were not looked at. */
  private passOver({ place }: Site, why: number, start: number, end: number): void {
    place.seen |= why;
    if (SURROGATE_ESCAPE.test(this.json.bytes.toString('latin1', start, end))) place.seen |= SEEN.brokenText;
  }
}

function noteClash(site: Site, twins: readonly Site[], object: number): void {
  if (twins.some(({ lastMet }) => lastMet === object)) site.place.seen |= SEEN.clash;
}

function isBase64(text: string): boolean {
  return Buffer.from(text, 'base64').toString('base64') === text;
}

import { createHash } from 'node:crypto';
import type { ValueKind, ValueRef } from '../../shared/calls/profiles.ts';
import { type Cell, cellText } from '../../shared/cell.ts';

/** The same for two cells only if they are of one kind, and are written alike. It is never long. */
export type ValueId = number | string;

const KEPT_CHARACTERS = 200;
const DIGEST_LENGTH = 44;
const TAGS = { number: 'n', text: 't', boolean: 'b', json: 'j', bytes: 'x' };
/** JSON cannot hold these, so a saved filter has their words. Not as a `number` cell, which has a place on a scale. */
const NOT_FINITE = ['NaN', 'Infinity', '-Infinity'];

export function kindOf(cell: NonNullable<Cell>): ValueKind {
  if (typeof cell === 'object') return cell.kind;
  return typeof cell === 'string' ? 'text' : typeof cell === 'number' ? 'number' : 'boolean';
}

function textOf(cell: NonNullable<Cell>): string {
  return typeof cell === 'object' && cell.kind === 'bytes' ? cell.hex : cellText(cell);
}

export function valueId(cell: Cell): ValueId {
  if (typeof cell === 'number') return cell;
  if (cell === null || cell === undefined) return cell === null ? '0' : '';
  const [kind, text] = [kindOf(cell), textOf(cell)];
  if (kind === 'number' && String(Number(text)) === text) return Number(text);
  // A number stays whole, as it is also placed in a histogram.
  if (text.length <= KEPT_CHARACTERS || kind === 'number') return TAGS[kind] + text;
  // As UTF-16, since UTF-8 would make all lone surrogates alike.
  const digest = createHash('sha256').update(text, 'utf16le').digest('base64');
  // Through bytes, because a slice would keep the whole text in memory.
  const start = Buffer.from(text.slice(0, KEPT_CHARACTERS), 'utf16le').toString('utf16le');
  return `#${digest}${TAGS[kind]}${start}`;
}

export function idOfRef({ cell, digest }: ValueRef): ValueId {
  if (typeof cell === 'object' && cell?.kind === 'json' && NOT_FINITE.includes(cell.text)) return Number(cell.text);
  if (digest === undefined || cell === null || cell === undefined) return valueId(cell);
  return `#${digest}${TAGS[kindOf(cell)]}${textOf(cell)}`;
}

/** For the id of a value that is neither null nor missing. */
export function refOfId(id: ValueId): ValueRef {
  if (typeof id === 'number') return { cell: Number.isFinite(id) ? id : { kind: 'json', text: String(id) } };
  const text = id.slice(1);
  switch (id[0]) {
    case '#':
      return { ...refOfId(text.slice(DIGEST_LENGTH)), digest: text.slice(0, DIGEST_LENGTH) };
    case TAGS.number:
      return { cell: { kind: 'number', text } };
    case TAGS.json:
      return { cell: { kind: 'json', text } };
    case TAGS.bytes:
      return { cell: { kind: 'bytes', hex: text } };
    default:
      return { cell: id[0] === TAGS.boolean ? text === 'true' : text };
  }
}

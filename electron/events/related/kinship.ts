import type { Kinship } from '../../../shared/calls/related-events.ts';
import { cellText } from '../../../shared/cell.ts';
import { OPEN_OBJECT } from '../../serdes/json/syntax.ts';
import { childrenOf, openJson, readCell } from '../../serdes/json/tokens.ts';

/** In any case, and as `correlationId`, `correlation_id` or `X-Correlation-ID`. Projections write `$causedBy`. */
const NAMES = /^(?:\$|x-)?(?:(correlation[-_]?id)|(causation[-_]?id|caused[-_]?by)|trace[-_]?id|(traceparent))$/i;
const TRACEPARENT = /^[\da-f]{2}-([\da-f]{32})-/i;
/** What a serializer writes for an id that was never set. */
const UNSET = /^(?:0{32}|0{8}(?:-0{4}){3}-0{12})?$/;
const NONE: Kinship = { correlations: [] };

export function kinshipOf(metadata: Uint8Array): Kinship {
  if (metadata.length === 0) return NONE;
  const json = openJson(Buffer.from(metadata.buffer, metadata.byteOffset, metadata.length));
  const first = json.skipSpace(0);
  if (json.byteAt(first) !== OPEN_OBJECT) return NONE;
  const [correlations, causes, traces]: [string[], string[], string[]] = [[], [], []];
  for (const { name, start, end } of childrenOf(json, first)) {
    const named = NAMES.exec(name);
    if (!named) continue;
    const cell = readCell(json, start, end);
    if (cell === undefined || cell === null || typeof cell === 'boolean') continue;
    if (typeof cell === 'object' && cell.kind !== 'number') continue;
    const id = named[3] ? (TRACEPARENT.exec(cellText(cell))?.[1] ?? '') : cellText(cell);
    if (UNSET.test(id)) continue;
    const ids = named[1] ? correlations : named[2] ? causes : traces;
    if (name.startsWith('$')) ids.unshift(id);
    else ids.push(id);
  }
  return { correlations, cause: causes[0], trace: traces[0] };
}

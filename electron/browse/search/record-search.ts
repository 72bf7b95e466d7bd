import { isUtf8 } from 'node:buffer';
import type { RecordSearch } from '../../../shared/browse.ts';
import { type Cell, cellText } from '../../../shared/cell.ts';
import type { Side } from '../../../shared/decoding.ts';
import type { PayloadDecoder } from '../../decoding/decoder.ts';
import { bytesToCell } from '../../serdes/bytes.ts';
import { JsonOutput } from '../../serdes/json/output.ts';
import { SPACE } from '../../serdes/json/syntax.ts';
import { Undecodable } from '../../serdes/undecodable.ts';
import { ABSENT, type RecordBatch } from '../../sources/record-batch.ts';
import type { OnFault, RecordTest } from '../record-test.ts';
import type { Pattern } from './pattern.ts';
import { payloadMatches, TextSearch } from './text-search.ts';

function hexMatches(pattern: Pattern, cell: Cell): boolean {
  return typeof cell === 'object' && cell?.kind === 'bytes' && pattern.test(cellText(cell));
}

/** At or after the end of a record's headers, in a batch that holds them. */
function recordEnd(batch: RecordBatch, index: number): number {
  return index + 1 < batch.count ? batch.keyStart(index + 1) : batch.bytes.length;
}

/** Searches the keys of batches, or their values. */
class SideSearch {
  private readonly side: Side;
  private readonly pattern: Pattern;
  private readonly raw: TextSearch;
  private readonly decoded: TextSearch;
  private readonly output = new JsonOutput();
  /** The batch's payloads as JSON, unless all are verbatim. Those that are verbatim or undecodable take no room. */
  private json: Buffer | undefined = undefined;
  /** Set where payloads are also searched as the hex that they are shown in. */
  private hexOf: PayloadDecoder | undefined = undefined;
  private readonly starts: number[] = [];
  private readonly faults = new Map<number, string>();

  constructor(side: Side, pattern: Pattern, raw: TextSearch) {
    this.side = side;
    this.pattern = pattern;
    this.raw = raw;
    this.decoded = new TextSearch(pattern);
  }

  open(batch: RecordBatch, decoder: PayloadDecoder): void {
    const { output, starts, faults } = this;
    this.json = undefined;
    this.hexOf = this.pattern.seeksHex || decoder.kind === 'hex' ? decoder : undefined;
    faults.clear();
    if (decoder.isVerbatim(batch)) return;
    output.length = 0;
    for (let index = 0; index < batch.count; index++) {
      starts[index] = output.length;
      try {
        const type = decoder.transcode(batch, index, output);
        // Plain bytes are searched as they are, and as they are shown.
        if (type && decoder.format === 'bytes') output.length = starts[index]!;
      } catch (error) {
        if (!(error instanceof Undecodable)) throw error;
        output.length = starts[index]!;
        faults.set(index, error.cause);
      }
    }
    starts[batch.count] = output.length;
    this.json = output.bytes.subarray(0, output.length);
  }

  /** The batch is searched in its own bytes alone. */
  get isPlain(): boolean {
    return this.json === undefined && this.hexOf === undefined;
  }

  reportFault(batch: RecordBatch, index: number, onFault: OnFault): void {
    if (this.json !== undefined && this.faults.has(index)) onFault(batch, index, this.side, this.faults.get(index)!);
  }

  matches(batch: RecordBatch, index: number): boolean {
    const { json, starts } = this;
    if (json !== undefined && starts[index]! < starts[index + 1]!)
      return this.decoded.matchesDecoded(json, starts[index]!, starts[index + 1]!);
    const isKey = this.side === 'key';
    const start = isKey ? batch.keyStart(index) : batch.valueStart(index);
    const length = isKey ? batch.keyLength(index) : batch.valueLength(index);
    if (length === ABSENT) return false;
    if (this.raw.matches(batch.bytes, start, start + length)) return true;
    if (this.hexOf === undefined) return false;
    const isText =
      this.hexOf.kind !== 'hex' && batch.bytes[start]! >= SPACE && isUtf8(batch.bytes.subarray(start, start + length));
    return !isText && hexMatches(this.pattern, this.hexOf.decode(batch, index).cell);
  }
}

/** A record that cannot be decoded is reported, and searched as the bytes that it is shown as. */
export function searchTest(pattern: Pattern, within: RecordSearch['within'], onFault: OnFault): RecordTest {
  const raw = new TextSearch(pattern);
  const [key, value] = (['key', 'value'] as const).map((side) =>
    within.includes(side) ? new SideSearch(side, pattern, raw) : undefined,
  );
  const inHeaders = within.includes('headers');

  function contentMatches(content: Buffer): boolean {
    return payloadMatches(pattern, content) || (pattern.seeksHex && hexMatches(pattern, bytesToCell(content)));
  }

  function headersMatch(batch: RecordBatch, index: number): boolean {
    const start = batch.headersStart(index);
    if (start === ABSENT) return false;
    if (batch.holdsHeaders && !pattern.seeksHex && !raw.mayMatch(batch.bytes, start, recordEnd(batch, index)))
      return false;
    return batch
      .headers(index)
      .some(([name, content]) => pattern.test(name) || (content !== null && contentMatches(content)));
  }

  function matches(batch: RecordBatch, index: number): boolean {
    key?.reportFault(batch, index, onFault);
    value?.reportFault(batch, index, onFault);
    return key?.matches(batch, index) || value?.matches(batch, index) || (inHeaders && headersMatch(batch, index));
  }

  return (batch, decoders) => {
    key?.open(batch, decoders.key);
    value?.open(batch, decoders.value);
    if (!batch.holdsHeaders || key?.isPlain === false || !value?.isPlain) return (index) => matches(batch, index);
    // The sieve passes over whole records at once. Where one match follows another, it would only add a step.
    let matched = false;
    let candidate = 0;
    const sift = (index: number): boolean => {
      const { bytes } = batch;
      const start = batch.valueStart(index);
      if (matched && raw.holdsExactly(bytes, start, start + batch.valueLength(index))) return true;
      const clearTo = raw.clearUpTo(bytes, batch.keyStart(index));
      for (candidate = index; candidate < batch.count && recordEnd(batch, candidate) <= clearTo; ) candidate++;
      matched = candidate === index && matches(batch, index);
      return matched;
    };
    return (index) => index >= candidate && sift(index);
  };
}

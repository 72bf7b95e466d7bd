import { parseReply } from '../../network/json-reply.ts';
import type { RowBatch } from '../server.ts';
import type { Ending, Header, ReplyReader, Rows } from './frames.ts';

const ERROR_LINE = /^\{"@type":"\w+_error","error_code":\d+,/;

/** The lines that name a format do not count towards PRINT's LIMIT. */
export function recordsIn({ rows }: RowBatch): number {
  return rows.filter(([line]) => !/^(Key|Value) format: /.test(String(line))).length;
}

/** PRINT answers in plain lines, with no header, and with blank ones while it is idle. */
export class PrintReader implements ReplyReader {
  readonly header: Header = { columns: [{ name: 'LINE', type: { kind: 'STRING' } }] };
  readonly endOfBody: Ending = { kind: 'end' };
  ending: Ending | undefined;

  read(block: Buffer): Rows {
    const lines = block.toString().split(/\r?\n/).filter(Boolean);
    const errorAt = lines.findIndex((line) => ERROR_LINE.test(line));
    const [error] = errorAt < 0 ? [] : lines.splice(errorAt);
    if (error) this.ending = { kind: 'refusal', reply: parseReply(Buffer.from(error)) };
    return { rows: lines.map((line) => [line]), tombstones: [] };
  }
}

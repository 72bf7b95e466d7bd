import { columnsDecoder, encodeColumns, encodeKey } from '../../../electron/serdes/columns.ts';
import { parseValue, printJson } from '../../../electron/serdes/json/tree.ts';
import { Undecodable } from '../../../electron/serdes/undecodable.ts';
import type { NewRecord } from '../../../electron/sources/writer.ts';
import { type SourceDefinition, storedValues } from '../../../shared/ksql/check/definitions.ts';
import type { StructField } from '../../../shared/types.ts';
import { isNull, type Value } from '../../../shared/values/value.ts';
import type { Request } from '../listener.ts';
import type { Reply } from '../reply.ts';
import { parseBody } from './bodies.ts';
import { nameText } from './phrases.ts';
import { BAD_REQUEST, badStatement, Refusal } from './refusal.ts';
import type { Server } from './server.ts';

/** Values by column name. As JSON text, it can hold numbers that JavaScript would round. */
export type InsertedRow = string | Readonly<Record<string, unknown>>;

export function recordOfRow(source: SourceDefinition, row: InsertedRow): NewRecord {
  const json = parseValue(typeof row === 'string' ? row : JSON.stringify(row));
  if (!(json instanceof Map)) throw new Error('A row must be a JSON object.');
  const given = new Map([...json].map(([name, value]) => [nameText(name), value]));
  const read = (column: StructField): Value => {
    const decode = columnsDecoder({ name: 'JSON', unwrapped: true }, [column], 'The value');
    try {
      return decode(Buffer.from(printJson(given.get(column.name) ?? null)))[0];
    } catch (error) {
      throw error instanceof Undecodable ? new Error(error.cause) : error;
    }
  };
  const missing = source.keys.find(({ name }) => !given.has(name));
  if (missing) throw new Error(`Key field must be specified: ${missing.name}`);
  const values = storedValues(source);
  const timestamp = read({ name: 'ROWTIME', type: { kind: 'BIGINT' } });
  return {
    key: encodeKey(source.keyFormat, source.keys, source.keys.map(read)),
    value: encodeColumns(source.valueFormat, values, values.map(read)),
    timestamp: isNull(timestamp) ? undefined : Number(timestamp),
  };
}

/** The whole lines that each chunk completes. */
async function* linesOf(request: Request): AsyncGenerator<string[]> {
  let rest = '';
  request.setEncoding('utf8');
  for await (const chunk of request.iterator({ destroyOnReturn: false })) {
    const lines = (rest + chunk).split('\n');
    rest = lines.pop() ?? '';
    yield lines;
  }
  yield [rest];
}

function targetOf({ metastore }: Server, line: string): SourceDefinition {
  const source = metastore.sourceCalled(String(parseBody(line).target));
  if (source.window || source.readOnly) throw badStatement(`Cannot insert into ${source.name}.`);
  return source;
}

/** `/inserts-stream`. Rows that arrive together are acknowledged last first. */
export async function streamInserts(server: Server, request: Request, reply: Reply): Promise<void> {
  let target: SourceDefinition | undefined;
  let seq = 0;
  for await (const lines of linesOf(request)) {
    let acknowledgements = '';
    for (const line of lines.filter((each) => each.trim())) {
      if (!target) {
        target = targetOf(server, line);
        reply.begin(200);
        continue;
      }
      try {
        server.append(target.topic.text, [recordOfRow(target, line)]);
      } catch (error) {
        const refusal = new Refusal(BAD_REQUEST, (error as Error).message).toJSON();
        return reply.end(`${acknowledgements}${JSON.stringify({ ...refusal, status: 'error', seq })}\n`);
      }
      acknowledgements = `${JSON.stringify({ seq: seq++, status: 'ok' })}\n${acknowledgements}`;
    }
    await reply.write(acknowledgements);
  }
  if (!target) throw new Refusal(BAD_REQUEST, 'The request names no target.');
  await reply.end();
}

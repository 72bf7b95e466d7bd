import { type Format, type SourceColumn, storedValues } from '../../shared/ksql/check/definitions.ts';
import { splitStatements } from '../../shared/ksql/script.ts';
import { fromBigInt } from '../../shared/values/exact.ts';
import { Analysis, unlessRefused } from '../language/analysis.ts';
import { bytesToCell } from '../serdes/bytes.ts';
import { JsonValue } from './json-value.ts';

/** A key or value as a test states it, or `undefined` if it is not in the format. */
export type Transcriber = (bytes: Buffer | null) => string | undefined;

function asText(bytes: Buffer): string | undefined {
  const cell = bytesToCell(bytes);
  return typeof cell === 'string' ? JSON.stringify(cell) : undefined;
}

function asJson(bytes: Buffer): string | undefined {
  const cell = bytesToCell(bytes);
  return typeof cell === 'string' ? unlessRefused(() => JsonValue.parse(cell).text) : undefined;
}

function asKafka(bytes: Buffer, column: SourceColumn | undefined): string | undefined {
  switch (column?.type.kind) {
    case 'INT':
      return bytes.length === 4 ? String(bytes.readInt32BE()) : undefined;
    case 'BIGINT':
      return bytes.length === 8 ? String(fromBigInt(bytes.readBigInt64BE())) : undefined;
    default:
      return asText(bytes);
  }
}

function transcriber({ name }: Format, [column]: readonly SourceColumn[]): Transcriber {
  return (bytes) => {
    if (bytes === null || name === 'NONE') return 'null';
    return name === 'JSON' ? asJson(bytes) : name === 'KAFKA' ? asKafka(bytes, column) : asText(bytes);
  };
}

/** By the statements' declaration of the topic. With none, keys are text and values JSON. */
export async function transcribersFor(
  topic: string,
  statements: string,
): Promise<[key: Transcriber, value: Transcriber]> {
  const { catalog } = await Analysis.after(statements, splitStatements(statements), { saved: [], mayConnect: false });
  const declared = catalog.declarations
    .flatMap((each) => (each.kind === 'createSource' ? (unlessRefused(() => catalog.source(each.name)) ?? []) : []))
    .find(({ topic: { text, quoted } }) => text === topic || (!quoted && text.toUpperCase() === topic.toUpperCase()));
  return declared
    ? [transcriber(declared.keyFormat, declared.keys), transcriber(declared.valueFormat, storedValues(declared))]
    : [transcriber({ name: 'KAFKA' }, []), transcriber({ name: 'JSON' }, [])];
}

import { RiffleError, type Span } from './errors.ts';
import { groupDigits } from './wording.ts';

const MiB = 1024 * 1024;

/** Every stated limit. docs/limits.md explains each one. */
export const LIMITS = {
  queryLength: { name: 'query length', max: 1_000_000, unit: 'characters' },
  expressionDepth: { name: 'expression nesting', max: 200, unit: 'levels' },
  sqlDepth: { name: 'SQL nesting', max: 1_000, unit: 'levels' },
  variables: { name: 'variables', max: 1_000, unit: 'variables' },
  declarations: { name: 'declarations', max: 1_000, unit: 'declarations' },
  declarationDepth: { name: 'declarations that rest on each other', max: 100, unit: 'levels' },
  declaredFields: { name: 'declared fields', max: 100_000, unit: 'fields' },
  fieldSpellings: { name: 'spellings of a field', max: 1_000, unit: 'spellings' },
  decimalPrecision: { name: 'DECIMAL precision', max: 1_000, unit: 'digits' },
  patternLength: { name: 'pattern length', max: 10_000, unit: 'characters' },
  patternSize: { name: 'pattern size', max: 20_000, unit: 'parts' },
  matchingTime: { name: 'matching time', max: 5, unit: 'seconds' },
  computedText: { name: 'computed text', max: 128 * MiB, unit: 'characters' },
  computedArray: { name: 'computed array', max: 20_000_000, unit: 'elements' },
  textGrowth: { name: 'padded or replaced text', max: 10_000_000, unit: 'characters' },
  splitPieces: { name: 'pieces of one text', max: 1_000_000, unit: 'pieces' },
  recordSize: { name: 'record size', max: 128 * MiB, unit: 'bytes' },
  batchSize: { name: 'decompressed batch size', max: 256 * MiB, unit: 'bytes' },
  keyFileSize: { name: 'certificate file size', max: 4 * MiB, unit: 'bytes' },
  httpReplySize: { name: 'HTTP reply size', max: 64 * MiB, unit: 'bytes' },
  redirects: { name: 'redirects', max: 10, unit: 'redirects' },
  gzipGrowth: { name: 'growth in unpacking', max: 250, unit: 'times' },
  decodedSize: { name: 'decoded size', max: 256 * MiB, unit: 'bytes' },
  decodedGrowth: { name: 'growth in decoding', max: 10_000, unit: 'times' },
  validationTime: { name: 'validation time', max: 5, unit: 'seconds' },
  filterTime: { name: 'filter time', max: 500, unit: 'milliseconds' },
  jsonDepth: { name: 'JSON nesting', max: 500, unit: 'levels' },
  columns: { name: 'result columns', max: 5_000, unit: 'columns' },
  windowsPerRecord: { name: 'windows per record', max: 10_000, unit: 'windows' },
  generatedElements: { name: 'generated elements', max: 1_000_000, unit: 'elements' },
  operatorState: { name: 'operator state', max: 1536 * MiB, unit: 'bytes' },
  sqlMemory: { name: 'SQL memory', max: 1024 * MiB, unit: 'bytes' },
  tableRows: { name: 'table rows', max: 5_000_000, unit: 'rows' },
  excelRows: { name: 'rows in Excel', max: 1_048_575, unit: 'rows' },
  copiedRows: { name: 'copied rows', max: 1_000_000, unit: 'rows' },
  copiedText: { name: 'copied text', max: 50_000_000, unit: 'characters' },
  chartRows: { name: 'charted rows', max: 5_000_000, unit: 'rows' },
  chartWindows: { name: 'charted windows', max: 250_000, unit: 'windows' },
  chartGroupsOpened: { name: 'groups opened from a chart', max: 1_000, unit: 'groups' },
  capturedRecords: { name: 'captured records', max: 10_000, unit: 'records' },
  rejectedRows: { name: 'listed rejected rows', max: 1_000, unit: 'rows' },
  consumerBuffer: { name: 'consumer buffer', max: 1_000, unit: 'events' },
  relatedEvents: { name: 'related events', max: 50_000, unit: 'events' },
  testSize: { name: 'test size', max: 8 * MiB, unit: 'bytes' },
  configSize: { name: 'client config size', max: MiB, unit: 'bytes' },
  spoolSize: { name: 'spool size', max: 16 * 1024 * MiB, unit: 'bytes' },
  snapshotSize: { name: 'snapshot size', max: 64 * 1024 * MiB, unit: 'bytes' },
  schemaReferences: { name: 'references of a schema', max: 1_000, unit: 'schemas' },
  schemaFileSize: { name: 'schema file size', max: 8 * MiB, unit: 'bytes' },
  workspaceSize: { name: 'workspace size', max: 64 * MiB, unit: 'bytes' },
  resentSchemaIds: { name: 'schema ids in a resend', max: 1_000, unit: 'ids' },
  appendSize: { name: 'append size', max: 16 * MiB, unit: 'bytes' },
  foundStreams: { name: 'streams in a look-up', max: 1_000_000, unit: 'streams' },
  sandboxWrites: { name: 'records written to the Sandbox', max: 256 * MiB, unit: 'bytes' },
  eventMessage: { name: 'event size', max: 17 * MiB, unit: 'bytes' },
  sandboxEvents: { name: 'events in the Sandbox', max: 256 * MiB, unit: 'bytes' },
  historyQueries: { name: 'queries in the history', max: 5_000, unit: 'queries' },
  historyQueryLength: { name: 'length of a query in the history', max: 100_000, unit: 'characters' },
  historySize: { name: 'query history size', max: 16 * MiB, unit: 'bytes' },
  datalogFacts: { name: 'Datalog facts', max: 3_000_000, unit: 'facts' },
  datalogMemory: { name: 'Datalog memory', max: 2048 * MiB, unit: 'bytes' },
  datalogTime: { name: 'Datalog time', max: 60, unit: 'seconds' },
  datalogClauses: { name: 'Datalog clauses', max: 2_000, unit: 'clauses' },
} as const;

export type LimitName = keyof typeof LIMITS;

/** `subject` starts the sentence: "The query", "Line 7 of a.ndjson". */
export function limitError(limit: LimitName, subject: string, details?: { hint?: string; span?: Span }): RiffleError {
  const { name, max, unit } = LIMITS[limit];
  const amount = unit === 'bytes' ? `${groupDigits(max / MiB)} MiB` : `${groupDigits(max)} ${unit}`;
  return new RiffleError('LIMIT', `${subject} is past the limit on ${name} (${amount}).`, details);
}

import type { Row } from './rows.ts';
import { schemaText, typeText } from './schemas.ts';
import type { Answer } from './selects.ts';

export const DELIMITED = 'application/vnd.ksqlapi.delimited.v1';
export const PLAIN_JSON = 'application/json';
export const WRAPPED = 'application/vnd.ksql.v1+json';

export type Ending = 'Limit Reached' | 'Query Completed';

/** How a response spells the parts of an answer. */
export interface Framing {
  readonly contentType: string;
  header(answer: Answer): string;
  row(row: Row): string;
  end(ending: Ending): string;
  /** Takes the error's JSON, and ends the response. */
  error(json: string): string;
  /** The route is the legacy one, which writes blank lines while it is idle. */
  readonly isLegacy?: boolean;
}

function plainHeader({ id, columns }: Answer): string {
  const columnTypes = columns.map(({ type }) => typeText(type));
  return JSON.stringify({ queryId: id, columnNames: columns.map(({ name }) => name), columnTypes });
}

function wrappedHeader({ id, columns }: Answer): string {
  return JSON.stringify({ header: { queryId: id, schema: schemaText(columns) } });
}

function wrappedRow({ text, isTombstone }: Row): string {
  return `{"row":{"columns":${text}${isTombstone ? ',"tombstone":true' : ''}}}`;
}

const LINES: Framing = {
  contentType: DELIMITED,
  header: (answer) => `${plainHeader(answer)}\n`,
  row: ({ text, isTombstone }) => (isTombstone ? '' : `${text}\n`),
  end: () => '',
  error: (json) => `${json}\n`,
};

const ARRAY: Framing = {
  contentType: PLAIN_JSON,
  header: (answer) => `[${plainHeader(answer)}`,
  row: ({ text, isTombstone }) => (isTombstone ? '' : `,${text}`),
  end: () => ']',
  error: (json) => `,${json}]`,
};

const WRAPPED_PUSH: Framing = {
  contentType: WRAPPED,
  header: (answer) => `[${wrappedHeader(answer)},\n`,
  row: (row) => `${wrappedRow(row)},\n`,
  end: (ending) => `{"finalMessage":"${ending}"}]`,
  error: (json) => `{"errorMessage":${json}},\n]`,
};

const WRAPPED_PULL: Framing = {
  contentType: WRAPPED,
  header: (answer) => `[${wrappedHeader(answer)}`,
  row: (row) => `,\n${wrappedRow(row)}`,
  end: () => ']',
  error: (json) => `,\n{"errorMessage":${json}}]`,
};

const LEGACY_PUSH: Framing = {
  ...WRAPPED_PUSH,
  contentType: PLAIN_JSON,
  end: (ending) => (ending === 'Limit Reached' ? `${WRAPPED_PUSH.end(ending)}\n` : ']\n'),
  error: (json) => `\n{"errorMessage":${json}},\n`,
  isLegacy: true,
};

const LEGACY_PRINT: Framing = {
  ...LINES,
  contentType: PLAIN_JSON,
  header: () => 'Key format: KAFKA_STRING\nValue format: JSON or KAFKA_STRING\n',
  isLegacy: true,
};

export function framingFor({ kind }: Answer, format: string): Framing {
  if (kind === 'print') return { ...LINES, header: () => '' };
  if (format === WRAPPED) return kind === 'table pull' ? WRAPPED_PULL : WRAPPED_PUSH;
  return format === DELIMITED ? LINES : ARRAY;
}

export function legacyFramingFor({ kind }: Answer): Framing {
  if (kind === 'print') return LEGACY_PRINT;
  return kind === 'table pull' ? { ...WRAPPED_PULL, contentType: PLAIN_JSON } : LEGACY_PUSH;
}

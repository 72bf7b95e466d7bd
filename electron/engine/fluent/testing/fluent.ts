import { compileFluent, type FluentOptions } from '../../../../shared/fluent/compile.ts';
import { printStatement } from '../../../../shared/ksql/printer.ts';
import { FUNCTIONS } from '../../functions/catalog.ts';
import type { TestRecord } from '../../testing/memory-source.ts';
import { query } from '../../testing/query.ts';

export function compile(text: string, options: Partial<FluentOptions> = {}) {
  return compileFluent(text, { functions: FUNCTIONS, ...options });
}

/** The script's ksql, on one line. */
export function ksqlOf(text: string, options?: Partial<FluentOptions>) {
  return compile(text, options).map(printStatement).join(' ').replace(/\n\s*/g, ' ');
}

/** The ksql of an expression of the record `t`. */
export function expressionKsql(expression: string, before = '') {
  const source = before.includes('interface T ') ? "from<T>('t')" : "from('t')";
  return ksqlOf(`${before}\n${source}.select(t => (${expression}))`).replace(/^SELECT | FROM t EMIT CHANGES;$/g, '');
}

export function run(text: string, records: (string | TestRecord)[], options: Parameters<typeof query>[2] = {}) {
  return query(text, records, { ...options, request: { language: 'fluent', ...options.request } });
}

/** The error that a script is refused with, and the text that it points at. */
export function refusalOf(text: string) {
  try {
    compile(text);
  } catch (error) {
    const { code, message, hint, span } = error;
    return { code, message, hint, at: span && text.slice(span.start, span.end) };
  }
  throw new Error(`Not refused: ${text}`);
}

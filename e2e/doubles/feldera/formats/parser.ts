import Papa from 'papaparse';
import { type JsonValue, parseValue, printJson } from '../../../../electron/serdes/json/tree.ts';
import type { Config } from '../connectors/config.ts';
import { messageOf } from '../refusal.ts';
import type { Relation } from '../sql/compiler.ts';
import type { Field } from '../sql/types.ts';
import { BadValue, decodeRow, fromText, memberFor, type Row } from './decode-values.ts';

export interface Change {
  /** A delete by key and an update have only some of the columns. */
  readonly kind: 'insert' | 'delete' | 'update';
  readonly row: Row;
}

export interface ParseError {
  readonly description: string;
  readonly event_number: number | null;
  readonly field: string | null;
  readonly invalid_text: string;
  readonly invalid_bytes: null;
  readonly suggestion: null;
  readonly tag: string;
}

export interface Parsed {
  readonly changes: Change[];
  readonly errors: ParseError[];
}

/** The values that follow one another, by their brackets alone, so that a bad one does not spoil the next. */
function jsonTexts(text: string): string[] {
  const texts: string[] = [];
  let [start, depth] = [0, 0];
  for (const { 0: mark, index } of text.matchAll(/"[^"\\]*(?:\\.[^"\\]*)*"|[[\]{}]/g)) {
    if (mark === '{' || mark === '[') depth++;
    else if (mark.length === 1 && --depth <= 0) {
      texts.push(text.slice(start, index + 1).trim());
      [start, depth] = [index + 1, 0];
    }
  }
  return [...texts, text.slice(start).trim()].filter(Boolean);
}

function cellOf(text: string, { columntype }: Field): JsonValue {
  const isNull = text === 'null' || text === 'NULL' || (text === '' && !columntype.type.endsWith('CHAR'));
  return isNull ? null : fromText(text, columntype);
}

/** Reads what is sent to one table. Its count of events runs on from one text to the next. */
export class Parser {
  private readonly table: Relation;
  private events = 0;

  constructor(table: Relation) {
    this.table = table;
  }

  parse(text: string, format: string, config: Config): Parsed {
    const parsed: Parsed = { changes: [], errors: [] };
    const isBare = config.update_format === 'raw' && !config.array;
    const attempt = (invalid_text: string, read: () => Change[]): void => {
      try {
        for (const change of read()) parsed.changes.push(change);
      } catch (error) {
        const isOfValue = error instanceof BadValue;
        parsed.errors.push({
          description: `failed to deserialize ${format.toUpperCase()} record: ${messageOf(error)}`,
          event_number: isOfValue ? this.events : null,
          field: (isOfValue && error.field) || null,
          invalid_text: (isOfValue && !isBare && error.record) || invalid_text,
          invalid_bytes: null,
          suggestion: null,
          tag: `${format}_record`,
        });
      }
    };
    if (format === 'json') {
      for (const each of jsonTexts(text)) attempt(each, () => this.fromJson(parseValue(each), config));
    } else {
      const { data } = Papa.parse<string[]>(text, { delimiter: String(config.delimiter ?? ','), skipEmptyLines: true });
      for (const cells of data.slice(config.headers ? 1 : 0)) attempt(cells.join(','), () => this.fromCsv(cells));
    }
    return parsed;
  }

  private fromCsv(cells: readonly string[]): Change[] {
    const { fields } = this.table;
    this.events++;
    if (cells.length < fields.length) throw new BadValue(`expected ${fields.length} fields, but found ${cells.length}`);
    const object = new Map(fields.map((field, at) => [field.name, cellOf(cells[at] ?? '', field)]));
    return [{ kind: 'insert', row: decodeRow(object, fields) }];
  }

  private fromJson(value: JsonValue, config: Config): Change[] {
    const events = config.array ? value : [value];
    if (!Array.isArray(events)) throw new Error('expected an array of events');
    return events.flatMap((event) => {
      this.events++;
      if (config.update_format === 'raw') return this.change('insert', event);
      if (!(event instanceof Map)) throw new BadValue('expected an object');
      return [...event].map(([kind, row]) => {
        if (kind === 'insert' || kind === 'delete' || kind === 'update') return this.change(kind, row);
        throw new BadValue(`unknown field \`${kind}\`, expected one of \`insert\`, \`delete\`, \`update\``);
      });
    });
  }

  private change(kind: Change['kind'], object: JsonValue): Change {
    const { fields, key } = this.table;
    if (!(object instanceof Map)) throw new BadValue('expected an object');
    if (kind === 'update' && key.length === 0) throw new BadValue('an update needs a table with a primary key');
    const isWhole = kind === 'insert' || key.length === 0;
    const isWanted = (field: Field): boolean =>
      key.includes(field.name) || (kind === 'update' && memberFor(field, object) !== undefined);
    try {
      return { kind, row: decodeRow(object, isWhole ? fields : fields.filter(isWanted)) };
    } catch (error) {
      if (error instanceof BadValue) error.record = printJson(object);
      throw error;
    }
  }
}

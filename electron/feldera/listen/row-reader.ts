import { type Cell, cellText } from '../../../shared/cell.ts';
import { RiffleError } from '../../../shared/errors.ts';
import type { RelationColumn } from '../../../shared/feldera.ts';
import { JsonSyntax } from '../../serdes/json/syntax.ts';
import { type CellReader, cellReader, holdsRow } from './cells.ts';
import { eachMember, valueEnd } from './json-walk.ts';

const NOT_PLAIN = -(2 ** 30);

/** UTF-8 as a character for each byte, which is the cheapest string to cut from a reply. */
function bytewise(text: string): string {
  return Buffer.from(text).toString('latin1');
}

/** Reads a view's rows, one after another. A column that is left out is NULL. */
export class RowReader {
  /** Of the row that was read last, and never changed afterwards. */
  cells: Cell[] = [];
  private readonly names: readonly string[];
  private readonly places: ReadonlyMap<string, number>;
  private readonly readers: readonly CellReader[];
  private readonly nulls: readonly Cell[];
  /** What comes before each value in a row's JSON. */
  private readonly leads: readonly string[];
  private readonly nested: readonly boolean[];
  private readonly starts: Int32Array;
  private readonly ends: Int32Array;
  private json = new JsonSyntax();
  private next = 0;
  /** Where the last value ended, as long as the row is written as `text` would write it. Otherwise below zero. */
  private plainEnd = 0;

  constructor(columns: readonly RelationColumn[]) {
    this.names = columns.map(({ name }) => name);
    this.places = new Map(this.names.map((name, place) => [name, place]));
    this.readers = columns.map(({ type }) => cellReader(type));
    this.nulls = columns.map(() => null);
    this.leads = this.names.map((name, place) => bytewise(`${place === 0 ? '{' : ','}${JSON.stringify(name)}:`));
    this.nested = columns.map(({ type }) => holdsRow(type));
    this.starts = new Int32Array(columns.length);
    this.ends = new Int32Array(columns.length);
  }

  /** Gives the row's end. */
  read(json: JsonSyntax, start: number): number {
    this.json = json;
    this.cells = this.nulls.slice();
    this.next = 0;
    this.plainEnd = start;
    return eachMember(json, start, this.readColumn);
  }

  /** The last row's JSON, bytewise, with every column in order and no white space: as the server mostly writes it. */
  text(start: number, end: number): string {
    const { json, cells, starts, ends } = this;
    if (this.next === cells.length && this.plainEnd === end - 1) return json.bytes.toString('latin1', start, end);
    const values = cells.map((cell, place) => {
      if (cell === null || cell === undefined) return 'null';
      if (Object.is(cell, -0)) return '0.0';
      const isRespelt = this.nested[place] && typeof cell === 'object';
      return isRespelt ? bytewise(cellText(cell)) : json.bytes.toString('latin1', starts[place], ends[place]);
    });
    return `${values.map((value, place) => this.leads[place] + value).join('')}}`;
  }

  private readonly readColumn = (name: string, start: number): number => {
    const { json, next } = this;
    const place = this.names[next] === name ? next : this.places.get(name);
    if (place === undefined) {
      throw new RiffleError('FELDERA', `The server sent a column "${name}", which the view did not have.`, {
        hint: 'The program may have changed. Listen again.',
      });
    }
    const end = valueEnd(json, start);
    const cell = (this.readers[place] as CellReader)(json, start, end);
    const follows = place === next && start === this.plainEnd + (this.leads[place] as string).length;
    // To the server, a DOUBLE's two zeros are one value.
    this.plainEnd = follows && !this.nested[place] && !Object.is(cell, -0) ? end : NOT_PLAIN;
    this.cells[place] = cell;
    this.starts[place] = start;
    this.ends[place] = end;
    this.next = place + 1;
    return end;
  };
}

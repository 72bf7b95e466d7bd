import { type Cell, cellText } from '../../shared/cell.ts';
import { parseIsoTime } from '../../shared/time.ts';
import { isNumeric, type SqlType } from '../../shared/types.ts';

const MOST_DIGITS = 38;
const PLAIN_NUMBER = /^-?(\d+)(?:\.(\d+))?$/;
const CLOCK = '(?:[01]\\d|2[0-3]):[0-5]\\d:[0-5]\\d';
const DAY = '\\d{4}-\\d\\d-\\d\\d';

/** The spellings that each type holds whole, from the most usual type on. */
const TIME_TYPES: Partial<Record<SqlType['kind'], readonly (readonly [type: string, spelling: RegExp])[]>> = {
  DATE: [['DATE', new RegExp(`^${DAY}$`)]],
  TIME: [['TIME', new RegExp(`^${CLOCK}(?:\\.\\d{1,6})?$`)]],
  TIMESTAMP: [
    ['TIMESTAMP', new RegExp(`^${DAY}T${CLOCK}(?:\\.\\d{1,6})?$`)],
    ['TIMESTAMPTZ', new RegExp(`^${DAY}T${CLOCK}(?:\\.\\d{1,6})?Z$`)],
    ['TIMESTAMP_NS', new RegExp(`^(?=1[7-9]|2[01])${DAY}T${CLOCK}(?:\\.\\d{1,9})?$`)],
  ],
};

const WHEN_EMPTY: Partial<Record<SqlType['kind'], string>> = { BOOLEAN: 'BOOLEAN', BYTES: 'BLOB' };

/** Finds the type that holds every value of a column. A result's own type may rest on a sample, so it only guides. */
export class ParquetColumn {
  private readonly declared: SqlType;
  private readonly kinds = new Set<string>();
  private timeTypes: readonly (readonly [type: string, spelling: RegExp])[];
  private wholeDigits = 1;
  private scale = 0;
  private allPlain = true;
  private allDoubles = true;
  private bits = 32;

  constructor(declared: SqlType) {
    this.declared = declared;
    this.timeTypes = TIME_TYPES[declared.kind] ?? [];
  }

  add(cell: NonNullable<Cell>): void {
    const kind = typeof cell === 'object' ? cell.kind : typeof cell;
    this.kinds.add(kind);
    if (kind === 'number') this.addNumber(cellText(cell));
    else if (typeof cell === 'string' && this.timeTypes.length > 0) {
      const exists = this.declared.kind === 'TIME' || parseIsoTime(cell) !== undefined;
      this.timeTypes = this.timeTypes.filter(([, spelling]) => exists && spelling.test(cell));
    }
  }

  /** The SQL that makes the column's value of `json`, a cell's JSON text. */
  expression(json: string): string {
    const { type } = this;
    if (type === 'JSON') return `CAST(${json} AS JSON)`;
    if (type === 'BLOB') return `from_base64(${json} ->> '/$base64')`;
    // DuckDB's JSON would round a long number. NaN and the infinities come in quotes.
    return this.kinds.has('string') ? `CAST(${json} ->> '$' AS ${type})` : `CAST(trim(${json}, '"') AS ${type})`;
  }

  private get type(): string {
    const { declared, kinds, timeTypes } = this;
    const [kind = isNumeric(declared) ? 'number' : undefined] = kinds;
    if (kinds.size > 1 || kind === 'json') return 'JSON';
    if (kind === 'number') return this.numberType;
    if (kind === 'boolean') return 'BOOLEAN';
    if (kind === 'bytes') return 'BLOB';
    return (kind === undefined ? WHEN_EMPTY[declared.kind] : undefined) ?? timeTypes[0]?.[0] ?? 'VARCHAR';
  }

  private get numberType(): string {
    const { declared, allDoubles, bits } = this;
    if (declared.kind === 'DOUBLE' && allDoubles) return 'DOUBLE';
    const digits = declared.kind === 'DECIMAL' ? declared.digits : undefined;
    const scale = Math.max(this.scale, digits?.scale ?? 0);
    const needed = this.wholeDigits + scale;
    if (!this.allPlain || needed > MOST_DIGITS) return allDoubles ? 'DOUBLE' : 'JSON';
    if (!digits && scale === 0 && bits <= 64) return declared.kind === 'INT' && bits === 32 ? 'INTEGER' : 'BIGINT';
    return `DECIMAL(${Math.min(MOST_DIGITS, Math.max(needed, digits?.precision ?? 0))}, ${scale})`;
  }

  private addNumber(text: string): void {
    this.allDoubles &&= String(Number(text)) === text;
    const [, whole, fraction = ''] = PLAIN_NUMBER.exec(text) ?? [];
    if (whole === undefined) {
      this.allPlain = false;
      return;
    }
    this.wholeDigits = Math.max(this.wholeDigits, whole.length);
    this.scale = Math.max(this.scale, fraction.length);
    if (whole.length < 10 || fraction || this.bits > 64) return;
    const value = BigInt(text);
    this.bits = Math.max(this.bits, [32, 64].find((bits) => BigInt.asIntN(bits, value) === value) ?? 128);
  }
}

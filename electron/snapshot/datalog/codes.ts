import { type Datum, entityOf, identityOf, textOf } from './values.ts';

/** The spelling that a value was first seen in. Spellings are kept as a datom's transaction, and this is the first. */
export const USUAL = 0x20000000;

/**
 * DataScript in JavaScript has only doubles, and takes any number for an entity. So it is given whole numbers that
 * stand for values: an entity's id, or a negative code that equal values share. Which of `1.1` and `1.10` a record
 * had travels beside the code, as its spelling.
 */
export class Codes {
  private readonly codes = new Map<unknown, number>();
  private readonly values: Datum[] = [];
  private readonly spellings = new Map<string, number>();
  private readonly respelt: Datum[] = [];

  code(value: Datum): number {
    const entity = entityOf(value);
    if (entity !== undefined) return entity;
    const identity = identityOf(value);
    let code = this.codes.get(identity);
    if (code === undefined) {
      code = -this.values.push(value);
      this.codes.set(identity, code);
    }
    return code;
  }

  spelling(value: Datum, code: number): number {
    const usual = this.value(code);
    if (usual === value) return USUAL;
    const text = textOf(value);
    if (text === textOf(usual)) return USUAL;
    const key = `${code} ${text}`;
    const spelling = this.spellings.get(key) ?? USUAL + this.respelt.push(value);
    this.spellings.set(key, spelling);
    return spelling;
  }

  pair(value: Datum): [code: number, spelling: number] {
    const code = this.code(value);
    return [code, this.spelling(value, code)];
  }

  value(code: number, spelling = USUAL): Datum {
    if (code >= 0) return { kind: 'entity', id: code };
    return (spelling === USUAL ? this.values[-code - 1] : this.respelt[spelling - USUAL - 1]) as Datum;
  }
}

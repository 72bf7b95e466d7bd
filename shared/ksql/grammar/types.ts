import { RiffleError } from '../../errors.ts';
import { LIMITS, limitError } from '../../limits.ts';
import { didYouMean } from '../../suggest.ts';
import type { SqlType, StructField } from '../../types.ts';
import { canonicalName, type Identifier } from '../ast.ts';
import { SIMPLE_TYPES, TYPE_CONSTRUCTORS } from '../words.ts';
import { BaseGrammar } from './base.ts';
import { KEYWORD, SYMBOL } from './tokens.ts';

/** What other languages call ksqlDB's types. */
const FOREIGN_TYPES = new Map(
  Object.entries({
    BOOL: 'BOOLEAN',
    DATETIME: 'TIMESTAMP',
    FLOAT: 'DOUBLE',
    LONG: 'BIGINT',
    NUMERIC: 'DECIMAL',
    REAL: 'DOUBLE',
    SMALLINT: 'INT',
    TEXT: 'STRING',
  }),
);

export abstract class TypeGrammar extends BaseGrammar {
  protected readonly type: () => SqlType = this.RULE('type', () => {
    this.descend();
    const type = this.OR<SqlType>({
      DEF: [
        { ALT: () => this.SUBRULE(this.arrayType) },
        { ALT: () => this.SUBRULE(this.mapType) },
        { ALT: () => this.SUBRULE(this.structType) },
        { ALT: () => this.SUBRULE(this.decimalType) },
        { ALT: () => this.SUBRULE(this.simpleType), IGNORE_AMBIGUITIES: true },
      ],
      ERR_MSG: 'a type',
    });
    this.ascend();
    return type;
  });

  private readonly arrayType = this.RULE('arrayType', (): SqlType => {
    this.CONSUME(KEYWORD.ARRAY);
    this.CONSUME(SYMBOL['<'], { ERR_MSG: 'an element type, as in ARRAY<STRING>' });
    const element = this.SUBRULE(this.type);
    this.CONSUME(SYMBOL['>']);
    return { kind: 'ARRAY', element };
  });

  private readonly mapType = this.RULE('mapType', (): SqlType => {
    this.CONSUME(KEYWORD.MAP);
    this.CONSUME(SYMBOL['<'], { ERR_MSG: 'key and value types, as in MAP<STRING, INT>' });
    const key = this.SUBRULE(this.type);
    this.CONSUME(SYMBOL[',']);
    const value = this.SUBRULE1(this.type);
    this.CONSUME(SYMBOL['>']);
    return { kind: 'MAP', key, value };
  });

  private readonly structType = this.RULE('structType', (): SqlType => {
    const fields = new Map<string, StructField>();
    const field = (): void => {
      const name = this.name(0, 'a field name');
      const type = this.SUBRULE(this.type);
      this.ACTION(() => addField(fields, name, type));
    };
    this.CONSUME(KEYWORD.STRUCT);
    this.OR({
      DEF: [
        { ALT: () => this.CONSUME(SYMBOL['<>']) },
        {
          ALT: () => {
            this.CONSUME(SYMBOL['<']);
            this.OPTION(() => this.commaList('a field name', field));
            this.CONSUME(SYMBOL['>'], { ERR_MSG: fields.size > 0 ? '"," or ">"' : 'a field name' });
          },
        },
      ],
      ERR_MSG: 'fields, as in STRUCT<id INT>',
    });
    return { kind: 'STRUCT', fields: [...fields.values()] };
  });

  private readonly decimalType = this.RULE('decimalType', (): SqlType => {
    const first = this.CONSUME(KEYWORD.DECIMAL);
    this.CONSUME(SYMBOL['('], { ERR_MSG: 'a precision and a scale, as in DECIMAL(10, 2)' });
    const precision = this.wholeNumber(0);
    this.CONSUME(SYMBOL[','], { ERR_MSG: 'a scale, as in DECIMAL(10, 2)' });
    const scale = this.wholeNumber(1);
    this.CONSUME(SYMBOL[')']);
    const span = this.spanFrom(first);
    if (precision > LIMITS.decimalPrecision.max) throw limitError('decimalPrecision', 'This type', { span });
    if (precision < 1 || scale > precision) {
      throw new RiffleError('INVALID_QUERY', 'The precision of a DECIMAL must be at least 1, and at least its scale.', {
        hint: 'DECIMAL(10, 2) has ten digits in all, two of them after the point.',
        span,
      });
    }
    return { kind: 'DECIMAL', digits: { precision, scale } };
  });

  private readonly simpleType = this.RULE('simpleType', (): SqlType => {
    const name = this.name(0, 'a type');
    const type = this.ACTION(() => simpleType(name));
    // ksqlDB describes a string column as VARCHAR(STRING), and takes that back.
    this.OPTION({
      GATE: () => canonicalName(name) === 'VARCHAR' && this.LA(2).image.toUpperCase() === 'STRING',
      DEF: () => {
        this.CONSUME(SYMBOL['(']);
        this.name(1, 'STRING');
        this.CONSUME(SYMBOL[')']);
      },
    });
    return type;
  });
}

function simpleType(name: Identifier): SqlType {
  const kind = SIMPLE_TYPES.get(canonicalName(name));
  if (kind) return { kind };
  const known = [...SIMPLE_TYPES.keys(), ...TYPE_CONSTRUCTORS];
  throw new RiffleError('SYNTAX', `There is no type "${name.text}".`, {
    hint:
      didYouMean(FOREIGN_TYPES.get(canonicalName(name)) ?? name.text, known) ?? `The types are ${known.join(', ')}.`,
    span: name.span,
  });
}

function addField(fields: Map<string, StructField>, identifier: Identifier, type: SqlType): void {
  const name = canonicalName(identifier);
  if (fields.has(name)) {
    throw new RiffleError('INVALID_QUERY', `This STRUCT has two fields named "${identifier.text}".`, {
      hint: 'Remove or rename one of them.',
      span: identifier.span,
    });
  }
  fields.set(name, { name, type });
}

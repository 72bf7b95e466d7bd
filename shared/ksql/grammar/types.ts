import { RiffleError } from '../../errors.ts';
import { LIMITS, limitError } from '../../limits.ts';
import { canonicalName, type Identifier, type WrittenType } from '../ast.ts';
import { SIMPLE_TYPES } from '../words.ts';
import { BaseGrammar } from './base.ts';
import { KEYWORD, SYMBOL, WholeNumber } from './tokens.ts';

interface WrittenField {
  readonly name: string;
  readonly type: WrittenType;
}

export abstract class TypeGrammar extends BaseGrammar {
  protected readonly type: () => WrittenType = this.RULE('type', () => {
    this.descend();
    const type = this.OR<WrittenType>({
      DEF: [
        { ALT: () => this.SUBRULE(this.arrayType) },
        { ALT: () => this.SUBRULE(this.mapType) },
        { ALT: () => this.SUBRULE(this.structType) },
        { ALT: () => this.SUBRULE(this.decimalType) },
        { ALT: () => this.SUBRULE(this.namedType), IGNORE_AMBIGUITIES: true },
      ],
      ERR_MSG: 'a type',
    });
    const whole = this.SUBRULE(this.arraySuffix, { ARGS: [type] });
    this.ascend();
    return whole;
  });

  /** `INT ARRAY` is `ARRAY<INT>`. */
  private readonly arraySuffix: (element: WrittenType) => WrittenType = this.RULE(
    'arraySuffix',
    (element: WrittenType) => {
      const array = this.clause(0, KEYWORD.ARRAY, () => {
        this.descend();
        const type = this.SUBRULE(this.arraySuffix, { ARGS: [{ kind: 'ARRAY', element }] });
        this.ascend();
        return type;
      });
      return array ?? element;
    },
  );

  private readonly arrayType = this.RULE('arrayType', (): WrittenType => {
    this.CONSUME(KEYWORD.ARRAY);
    this.CONSUME(SYMBOL['<'], { ERR_MSG: 'an element type, as in ARRAY<STRING>' });
    const element = this.SUBRULE(this.type);
    this.CONSUME(SYMBOL['>']);
    return { kind: 'ARRAY', element };
  });

  private readonly mapType = this.RULE('mapType', (): WrittenType => {
    this.CONSUME(KEYWORD.MAP);
    this.CONSUME(SYMBOL['<'], { ERR_MSG: 'key and value types, as in MAP<STRING, INT>' });
    const key = this.SUBRULE(this.type);
    this.CONSUME(SYMBOL[',']);
    const value = this.SUBRULE1(this.type);
    this.CONSUME(SYMBOL['>']);
    return { kind: 'MAP', key, value };
  });

  private readonly structType = this.RULE('structType', (): WrittenType => {
    const fields = new Map<string, WrittenField>();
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

  private readonly decimalType = this.RULE('decimalType', (): WrittenType => {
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

  private readonly namedType = this.RULE('namedType', (): WrittenType => {
    const name = this.name(0, 'a type');
    // ksqlDB reads VARCHAR(STRING) and VARCHAR(10), and makes no use of what is in the brackets.
    this.OPTION({
      GATE: () => this.sees(2, WholeNumber) || this.LA(2).image.toUpperCase() === 'STRING',
      DEF: () =>
        this.bracketedList('a whole number', () =>
          this.OR({
            DEF: [{ ALT: () => this.CONSUME(WholeNumber) }, { ALT: () => this.name(1, 'STRING') }],
            ERR_MSG: 'a whole number',
          }),
        ),
    });
    const kind = SIMPLE_TYPES.get(canonicalName(name));
    return kind ? { kind } : { kind: 'NAMED', name };
  });
}

function addField(fields: Map<string, WrittenField>, identifier: Identifier, type: WrittenType): void {
  const name = canonicalName(identifier);
  if (fields.has(name)) {
    throw new RiffleError('INVALID_QUERY', `This STRUCT has two fields named "${identifier.text}".`, {
      hint: 'Remove or rename one of them.',
      span: identifier.span,
    });
  }
  fields.set(name, { name, type });
}

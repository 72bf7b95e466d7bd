import type { BrowseRequest, RecordField, RecordFilter, RecordSearch } from '../../shared/browse.ts';
import { cellText } from '../../shared/cell.ts';
import { fieldLabel } from '../../shared/field-label.ts';
import type { ColumnDefinition, Expression, Select, SelectItem, Statement } from '../../shared/ksql/ast.ts';
import { unusedName } from '../../shared/ksql/check/projection.ts';
import { build, NOWHERE } from '../../shared/ksql/nodes.ts';
import { printStatement } from '../../shared/ksql/printer.ts';

const OPERATORS = { equals: '=', differs: 'IS DISTINCT FROM', above: '>', below: '<' } as const;
const DOUBLE_DIGITS = 15;
const LONG_NUMBER = { kind: 'DECIMAL', digits: { precision: 60, scale: 20 } } as const;
/** JSON may spell these with escapes, which the browser's search sees through and a search of the text does not. */
const ESCAPABLE = /[^ -~]|["\\/<>&']/;

const WHOLE_RECORD: readonly RecordField[] = [
  { in: 'key', path: [] },
  { in: 'value', path: [] },
];

function asText(operand: Expression): Expression {
  return build.cast(operand, { kind: 'STRING' });
}

/** A DOUBLE has the widest range, but would confuse a long number with its neighbours. */
function asNumberLike(operand: Expression, number: string): Expression {
  const isLong = !/e/i.test(number) && number.replace(/^[-0.]+|\./g, '').length > DOUBLE_DIGITS;
  return build.cast(operand, isLong ? LONG_NUMBER : { kind: 'DOUBLE' });
}

function holds(text: Expression, part: string): Expression {
  return build.comparison(build.call('INSTR', text, build.string(part)), '>', build.number('0'));
}

class QueryBuilder {
  readonly omitted: string[] = [];
  /** Only a declaration can name a header. */
  readonly headers = new Map<string, string>();

  read(field: RecordField): Expression {
    if (field.in === 'header') {
      const name = this.headers.get(field.name) ?? unusedName('HEADER_VALUE', new Set(this.headers.values()));
      this.headers.set(field.name, name);
      return build.call('FROM_BYTES', build.column(name), build.string('utf8'));
    }
    const [first, ...rest] = field.path;
    if (field.in === 'value' && typeof first === 'string') return build.path(build.field(first), rest);
    const whole = build.column(field.in === 'key' ? 'ROWKEY' : 'ROWVAL');
    if (first === undefined) return whole;
    const steps = field.path.map((step) => `[${JSON.stringify(step)}]`).join('');
    return build.call('EXTRACTJSONFIELD', whole, build.string(`$${steps}`));
  }

  filter(filter: RecordFilter): Expression[] {
    const { field } = filter;
    if (!('operand' in filter)) return [build.isNull(this.read(field), filter.test === 'isNotNull')];
    const { operand, test } = filter;
    const kind = typeof operand === 'object' ? operand.kind : typeof operand;
    const isWhole = field.in !== 'header' && field.path.length === 0;
    if ((kind === 'json' && isWhole) || (kind === 'bytes' && field.in === 'header')) {
      this.omitted.push(`The filter on ${fieldLabel(field)}`);
      return [];
    }
    const [read, text] = [this.read(field), cellText(operand)];
    if (test === 'contains') return [holds(asText(read), text)];
    const compare = (left: Expression, right: Expression): Expression[] => [
      build.comparison(left, OPERATORS[test], right),
    ];
    // The browser's filters take any kind of value in any record, where a bare comparison would stop the query.
    const isOrdered = test === 'above' || test === 'below';
    const isSpelling = !isOrdered && (field.in === 'header' || (field.in === 'key' && isWhole));
    if (kind === 'number' && !isSpelling) return compare(asNumberLike(read, text), build.number(text));
    const isText = read.kind === 'call' || (kind === 'string' && !isOrdered);
    return compare(isText ? read : asText(read), build.string(text));
  }

  search({ text, regex, matchCase, within }: RecordSearch): Expression[] {
    if (within.includes('headers')) this.omitted.push('The search in headers');
    if (ESCAPABLE.test(text)) this.omitted.push('Matches that JSON spells with escapes');
    const tests = within.flatMap((part) => {
      if (part === 'headers') return [];
      const whole = this.read({ in: part, path: [] });
      if (regex)
        return build.isNull(build.call('REGEXP_EXTRACT', build.string(matchCase ? text : `(?i)${text}`), whole), true);
      return matchCase ? holds(whole, text) : holds(build.call('LCASE', whole), text.toLowerCase());
    });
    const either = build.logical('OR', tests);
    return either ? [either] : [];
  }

  /** `*` would skip a match that is not a JSON object, so a view that `looksAtWhole` values shows them whole. */
  items(columns: readonly RecordField[], looksAtWhole: boolean): SelectItem[] {
    if (columns.length === 0 && !looksAtWhole) return [{ kind: 'all', span: NOWHERE }];
    const showsValue = columns.some((field) => field.in === 'value');
    const chosen = (showsValue ? columns : [...columns, ...WHOLE_RECORD]).map((field): SelectItem => {
      const expression = this.read(field);
      const alias = expression.kind === 'column' ? undefined : build.name(fieldLabel(field), true);
      return { kind: 'single', expression, alias, span: NOWHERE };
    });
    return [{ kind: 'single', expression: build.column('ROWTIME'), span: NOWHERE }, ...chosen];
  }
}

/** The query that shows what a record browser does. Its range and decoders go with the tab, not with the text. */
export function viewAsQuery({ topic, columns, filters, search, uncommitted }: BrowseRequest): {
  text: string;
  omitted: string[];
} {
  const builder = new QueryBuilder();
  const readsWhole = ({ field }: RecordFilter): boolean => field.in !== 'value' || typeof field.path[0] !== 'string';
  const items = builder.items(columns, Boolean(search?.text) || filters.some(readsWhole));
  const tests = [
    ...filters.flatMap((filter) => builder.filter(filter)),
    ...(search?.text ? builder.search(search) : []),
  ];
  if (uncommitted) builder.omitted.push('Uncommitted records');

  const statements: Statement[] = [];
  const name = build.name(builder.headers.size > 0 ? `${topic}_with_headers` : topic);
  if (builder.headers.size > 0) {
    const declared = [...builder.headers].map(
      ([header, column]): ColumnDefinition => ({
        name: build.name(column),
        type: { kind: 'BYTES' },
        role: { header },
        span: NOWHERE,
      }),
    );
    statements.push({
      kind: 'createSource',
      what: 'STREAM',
      name,
      columns: declared,
      properties: [{ name: build.name('KAFKA_TOPIC'), value: build.string(topic) }],
      orReplace: true,
      ifNotExists: false,
      readOnly: false,
      span: NOWHERE,
    });
  }
  const select: Select = { ...build.selectAll(name), items, where: build.logical('AND', tests), emit: 'changes' };
  return { text: [...statements, select].map(printStatement).join('\n\n'), omitted: builder.omitted };
}

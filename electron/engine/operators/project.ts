import type { Cell } from '../../../shared/cell.ts';
import { type SelectPlan, unusedName } from '../../../shared/ksql/check/select.ts';
import type { Shape } from '../../../shared/ksql/check/shape.ts';
import { LIMITS, limitError } from '../../../shared/limits.ts';
import type { Row } from '../../../shared/result.ts';
import type { FieldTree, Member } from '../../serdes/json/fields.ts';
import { readCell } from '../../serdes/json/tokens.ts';
import { toCell } from '../cells.ts';
import type { Cursor } from '../cursor.ts';
import { ResultColumns } from './columns.ts';
import type { Operator, OperatorContext } from './operator.ts';

type CellReader = (cursor: Cursor) => Cell;

function memberReader(member: Member): CellReader {
  const { slot } = member;
  return ({ scanner }) =>
    scanner.has(member) ? readCell(scanner.json, scanner.start(slot), scanner.end(slot)) : undefined;
}

/** Makes a row of each record. Under `*`, each field that a record brings for the first time becomes a column. */
export class Project implements Operator {
  private readonly context: OperatorContext;
  private readonly fields: FieldTree;
  private readonly columns = new ResultColumns();
  private readonly readers: CellReader[] = [];
  private readonly names: Set<string>;
  /** The top-level members that have no column yet: only a malformed or rejected record has had them. */
  private unplaced: Member[] = [];
  private membersSeen = 0;
  private rows: Row[] = [];
  private remaining: number;

  constructor(plan: SelectPlan, fields: FieldTree, sample: Shape, context: OperatorContext) {
    this.context = context;
    this.fields = fields;
    this.remaining = plan.limit ?? Number.POSITIVE_INFINITY;
    this.names = new Set(plan.columns.map(({ name }) => name));
    const named = plan.columns.map((column) => ({ column, evaluate: context.compile(column.expression) }));
    const addNamed = ({ column, evaluate }: (typeof named)[number]): void => {
      this.columns.add(column);
      this.readers.push((cursor) => toCell(evaluate(cursor), column.expression.type));
    };
    const { discoverAt = named.length } = plan;
    named.slice(0, discoverAt).forEach(addNamed);
    if (fields.readsAll) for (const [name, { kinds }] of sample.members) this.discover(fields.root.member(name), kinds);
    this.membersSeen = fields.root.members.size;
    named.slice(discoverAt).forEach(addNamed);
    context.sink.begin({ kind: 'log' }, [...this.columns.columns]);
  }

  get satisfied(): boolean {
    return this.remaining === 0;
  }

  push(cursor: Cursor): void {
    if (this.fields.readsAll) this.discoverIn(cursor);
    const { readers, columns } = this;
    const cells = new Array<Cell>(readers.length);
    for (let index = 0; index < readers.length; index++) {
      cells[index] = readers[index]!(cursor);
      columns.observe(index, cells[index]);
    }
    this.rows.push(this.context.sink.needs.origins ? { cells, origin: cursor.origin() } : { cells });
    this.remaining--;
  }

  flush(): void {
    this.columns.publish(this.context.sink);
    if (this.rows.length > 0) this.context.sink.append(this.rows);
    this.rows = [];
  }

  private discoverIn({ scanner }: Cursor): void {
    const { members } = this.fields.root;
    if (members.size > this.membersSeen) {
      this.unplaced = this.unplaced.concat([...members.values()].slice(this.membersSeen));
      this.membersSeen = members.size;
    }
    if (this.unplaced.length === 0) return;
    this.unplaced = this.unplaced.filter((member) => {
      if (scanner.has(member)) this.discover(member, 0);
      return !scanner.has(member);
    });
  }

  private discover(member: Member, kinds: number): void {
    if (this.readers.length >= LIMITS.columns.max) {
      throw limitError('columns', 'SELECT *', { hint: 'Name the fields that you need, or select ROWVAL.' });
    }
    const name = unusedName(member.name, this.names);
    this.names.add(name);
    this.columns.addDiscovered(name, kinds);
    this.readers.push(memberReader(member));
  }
}

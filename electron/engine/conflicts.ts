import { cellText } from '../../shared/cell.ts';
import { RiffleError } from '../../shared/errors.ts';
import { expressionsOf, type SelectPlan } from '../../shared/ksql/check/select.ts';
import { type FieldName, HOLDS, kindOfCell, type Shape } from '../../shared/ksql/check/shape.ts';
import type { Field } from '../../shared/ksql/check/typed.ts';
import { quoteIdentifier } from '../../shared/ksql/printer.ts';
import { isNumeric } from '../../shared/types.ts';
import { excerpt } from '../../shared/values/cast.ts';
import type { TypeConflict } from './expectations.ts';
import { pathText } from './wording.ts';

/** Two plans of one query differ just where these do. */
export function assumptionsOf(plan: SelectPlan): string {
  return expressionsOf(plan)
    .flatMap(({ kind, id }) => (kind === 'expect' ? id : []))
    .join();
}

interface Use {
  readonly path: readonly FieldName[];
  readonly type: string;
}

function declarableType(shape: Shape | undefined): string {
  if (shape?.kinds === HOLDS.boolean) return 'BOOLEAN';
  const { kind } = shape?.likelyType ?? { kind: 'NULL' };
  return kind === 'DECIMAL' ? 'DOUBLE' : kind === 'BIGINT' ? kind : 'STRING';
}

/** The first use of a name decides its type. */
function columnList(uses: readonly Use[]): string {
  const nameOf = ({ path }: Use): string | undefined => path[0]?.text;
  return [...new Set(uses.map(nameOf))]
    .map((name = '') => {
      const own = uses.filter((use) => nameOf(use) === name);
      const inside = own.flatMap(({ path, type }) => (path.length > 1 ? { path: path.slice(1), type } : []));
      return `${quoteIdentifier(name)} ${inside.length > 0 ? `STRUCT<${columnList(inside)}>` : own[0]!.type}`;
    })
    .join(', ');
}

/** Declares every field that the query names, since a column list replaces inference. */
function declaration(plan: SelectPlan, culprit: Field, culpritType: string): string {
  const uses = [culprit, ...expressionsOf(plan)].flatMap((each) =>
    each.kind === 'field' && each.place.in === 'value'
      ? { path: each.place.path, type: each === culprit ? culpritType : declarableType(each.shape) }
      : [],
  );
  const quoted = (text: string): string => `'${text.replaceAll("'", "''")}'`;
  const timestamp = plan.timeField ? `, TIMESTAMP=${quoted(pathText(plan.timeField))}` : '';
  return `(${columnList(uses)}) WITH (KAFKA_TOPIC=${quoted(plan.stream.topic.text)}${timestamp})`;
}

/** For a conflict that no restart can settle. `name` is the stream's name in FROM, as it is written. */
export function conflictError(
  { expectation, found }: TypeConflict,
  plan: SelectPlan,
  name: string,
  position: string,
): RiffleError {
  const [subject] = expectation.args;
  const { type, span } = expectation;
  const field = subject?.kind === 'field' && subject.place.in === 'value' ? subject : undefined;
  const isNumber = (kindOfCell(found) & (HOLDS.whole | HOLDS.fraction)) !== 0;
  const wanted = isNumeric(type)
    ? isNumber
      ? 'a whole number'
      : 'a number'
    : type.kind === 'STRING'
      ? 'text'
      : 'true or false';
  const value = excerpt(typeof found === 'string' ? JSON.stringify(found) : cellText(found));
  const message = `At ${position}, ${field ? pathText(field) : 'this expression'} is ${value}, where the query needs ${wanted}.`;
  const fixed = isNumeric(type) ? declarableType(subject?.shape).replace('STRING', 'DOUBLE') : type.kind;
  const hint = field
    ? `Declare its type, and any record that does not fit is set aside and counted: CREATE STREAM ${name} ${declaration(plan, field, fixed)};`
    : `Convert it with CAST(… AS ${fixed}).`;
  return new RiffleError('TYPE_CONFLICT', message, { span, hint });
}

import { RiffleError } from '../../shared/errors.ts';
import type { LogPosition } from '../../shared/events.ts';
import type { EventFilter } from '../events/store.ts';
import { shared } from './messages.ts';

// The protocol declares each of these anew for every request that has one.

export function streamIdentifier(stream: string): shared.StreamIdentifier {
  return new shared.StreamIdentifier().setStreamName(Buffer.from(stream));
}

export function uuid(id: string): shared.UUID {
  return new shared.UUID().setString(id);
}

/** The generated classes would wrap a number that is out of range, and so name another event. */
export function uint64(value: bigint): string {
  if (BigInt.asUintN(64, value) === value) return String(value);
  throw new RiffleError('INVALID_RANGE', `${value} cannot be a revision or a position.`, {
    hint: 'Use a whole number from 0 that fits in 64 bits.',
  });
}

interface PositionField {
  setCommitPosition(value: string): this;
  setPreparePosition(value: string): this;
}

export function withPosition<Field extends PositionField>(field: Field, { commit, prepare }: LogPosition): Field {
  return field.setCommitPosition(uint64(commit)).setPreparePosition(uint64(prepare));
}

interface StartField {
  setStart(value: shared.Empty): this;
  setEnd(value: shared.Empty): this;
}

export function atEdge<Field extends StartField>(field: Field, edge: 'start' | 'end'): Field {
  return edge === 'start' ? field.setStart(new shared.Empty()) : field.setEnd(new shared.Empty());
}

interface ExpressionField {
  setRegex(value: string): this;
  setPrefixList(value: string[]): this;
}

interface FilterField<Expression> {
  setStreamIdentifier(value: Expression): this;
  setEventType(value: Expression): this;
  setMax(value: number): this;
  setCheckpointintervalmultiplier(value: number): this;
}

/** How many events the server examines between checkpoints. */
const SEARCH_WINDOW = 32;

export function withFilter<Expression extends ExpressionField, Field extends FilterField<Expression>>(
  field: Field,
  expression: Expression,
  filter: EventFilter,
): Field {
  if ('regex' in filter) expression.setRegex(filter.regex);
  else expression.setPrefixList([...filter.prefixes]);
  if (filter.on === 'stream') field.setStreamIdentifier(expression);
  else field.setEventType(expression);
  return field.setMax(SEARCH_WINDOW).setCheckpointintervalmultiplier(1);
}

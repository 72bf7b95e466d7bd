import type { Expression } from '../../shared/ksql/ast.ts';
import { STRING } from '../../shared/ksql/check/typed.ts';
import { build } from '../../shared/ksql/nodes.ts';
import { parseIsoTime } from '../../shared/time.ts';
import type { SqlType } from '../../shared/types.ts';
import { neededScale } from './infer-columns.ts';

/** A decimal with places to spare would gain zeros. */
export function castsAsWritten(type: SqlType | undefined): boolean {
  if (type?.kind === 'DECIMAL') return neededScale(type) === type.digits?.scale;
  return type?.kind === 'BIGINT' || type?.kind === 'INT' || type?.kind === 'BOOLEAN';
}

/** The text of a decimal that has places, without the zeros that pad it to them. */
export function unpadded(decimal: Expression): Expression {
  return build.call('REGEXP_REPLACE', build.cast(decimal, STRING), build.string('[.]?0+$'), build.string(''));
}

export function parsedTime(text: Expression, pattern: string): Expression {
  return build.call('PARSE_TIMESTAMP', text, build.string(pattern), build.string('UTC'));
}

/** An ISO-8601 literal, in the form that a server compares with a TIMESTAMP. */
export function timeLiteral(node: Expression): Expression | undefined {
  const millis = node.kind === 'string' && node.value.length >= 10 ? parseIsoTime(node.value) : undefined;
  return millis === undefined ? undefined : build.string(new Date(millis).toISOString().slice(0, -1));
}

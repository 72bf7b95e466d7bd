import type { WrittenType } from '../ksql/ast.ts';
import { invalid } from '../ksql/check/definitions.ts';
import { Substitution } from '../ksql/grammar/substitution.ts';
import { soleLexeme } from '../ksql/lexer.ts';
import type { Variables } from '../ksql/variables.ts';
import { writtenNumber } from './literals.ts';
import { BOOLEAN, scalar } from './scalars.ts';
import { argumentsOf, type Call, expectKind, type Value } from './values.ts';

const NUMBER_KINDS: readonly WrittenType['kind'][] = ['INT', 'BIGINT', 'DOUBLE', 'DECIMAL'];

/** A variable's value, as the literal that the user could have typed in its place. */
export function parameter(site: Call, variables: Variables, type: WrittenType | undefined): Value {
  const { span } = site;
  const name = expectKind(argumentsOf(site, 1)[0], 'text').value;
  const value = new Substitution(variables).required(name, span);
  if (!type || type.kind === 'STRING') return { kind: 'text', value, span };
  const word = value.trim();
  const notA = (what: string): Error =>
    invalid(`The value of "${name}" is not ${what}.`, span, `Change the value, or write param('${name}') for text.`);
  if (type.kind === 'BOOLEAN') {
    if (word !== 'true' && word !== 'false') throw notA('true or false');
    return scalar({ kind: 'boolean', value: word === 'true', span }, BOOLEAN);
  }
  if (!NUMBER_KINDS.includes(type.kind))
    throw invalid('A parameter is a string, a number or a boolean.', span, `Write cast<…>(param('${name}')).`);
  if (soleLexeme(word.replace(/^-/, '')) !== 'number') throw notA('a number');
  return writtenNumber(word, span);
}

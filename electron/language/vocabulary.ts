import {
  CLAUSE_WORDS,
  CONTEXTUAL_WORDS,
  LISTINGS,
  RESERVED_WORDS,
  SIMPLE_TYPES,
  STATEMENT_WORDS,
  TYPE_CONSTRUCTORS,
  UNIT_MS,
  VERBS,
} from '../../shared/ksql/words.ts';
import type { FunctionHelp, Suggestion } from '../../shared/language.ts';
import { describeFunctions } from '../engine/functions/catalog.ts';

export const FUNCTION_HELP: ReadonlyMap<string, FunctionHelp> = new Map(
  describeFunctions().map(({ name, signatures, description, example }) => [name, { signatures, description, example }]),
);

export const FUNCTION_NAMES: readonly Suggestion[] = [...FUNCTION_HELP].map(([label, help]) => ({
  kind: 'function',
  label,
  detail: help.signatures[0]?.slice(label.length),
  help,
}));

export function keywords(words: readonly string[]): Suggestion[] {
  return [...new Set(words)].map((label) => ({ kind: 'keyword', label }));
}

/** Words that are no use alone, with what follows them. */
const PHRASES: Readonly<Record<string, readonly string[]>> = {
  GROUP: ['GROUP BY'],
  PARTITION: ['PARTITION BY'],
  ADVANCE: ['ADVANCE BY'],
  GRACE: ['GRACE PERIOD'],
  PRIMARY: ['PRIMARY KEY'],
  EMIT: ['EMIT CHANGES', 'EMIT FINAL'],
  // The grammar knows these only to say that ksqlDB lacks them.
  ORDER: [],
  CROSS: [],
};

const OF_QUERIES = [...RESERVED_WORDS, ...CLAUSE_WORDS, ...CONTEXTUAL_WORDS].flatMap((word) => PHRASES[word] ?? word);

export const WORDS = {
  verbs: keywords(['SELECT', ...VERBS]),
  serverVerbs: keywords(['SELECT', ...VERBS, 'PRINT', 'PAUSE', 'RESUME', 'TERMINATE']),
  listings: keywords(LISTINGS),
  units: keywords(Object.keys(UNIT_MS)),
  inQuery: keywords(OF_QUERIES),
  inStatement: keywords([...OF_QUERIES, ...STATEMENT_WORDS]),
  beginningExpression: keywords(['CASE', 'CAST', 'NOT', 'NULL', 'TRUE', 'FALSE', 'ARRAY', 'MAP', 'STRUCT']),
  types: [...SIMPLE_TYPES.keys(), ...TYPE_CONSTRUCTORS].map((label): Suggestion => ({ kind: 'type', label })),
};

import { unlessRefused } from '../../shared/errors.ts';
import type { SourceDefinition } from '../../shared/ksql/check/definitions.ts';
import type { Explanation } from '../../shared/language.ts';
import type { Analysis } from './analysis.ts';
import { type Cursor, isName, leadsToSource, trailingPath, type Word } from './cursor.ts';
import { columnsOf, qualifiedSource, relationAt, scopeAt, shownType, typedPath } from './names.ts';
import { FUNCTION_HELP } from './vocabulary.ts';

function explainSource(
  definition: SourceDefinition | undefined,
  { span }: Word,
  { knowledge }: Analysis,
): Explanation | undefined {
  if (!definition) return undefined;
  const columns = columnsOf(definition);
  // Any misspelt name passes for an undeclared topic.
  if (columns.length === 0 && knowledge?.lacks(definition.topic.text)) return undefined;
  const title = `${definition.kind === 'TABLE' ? 'Table' : 'Stream'} on the topic ${definition.topic.text}`;
  return { kind: 'source', span, title, columns };
}

export function explanationAt(cursor: Cursor, analysis: Analysis): Explanation | undefined {
  const { current, before, words, text } = cursor;
  if (!isName(current)) return undefined;
  const { span } = current;
  if (leadsToSource(before)) {
    const relation = relationAt(cursor, before.length, analysis);
    return explainSource(relation && unlessRefused(() => analysis.catalog.source(relation.name)), current, analysis);
  }
  const next = words[before.length + 1]?.image;
  if (next === '(') {
    const help = FUNCTION_HELP.get(current.image);
    return help && { kind: 'function', span, help };
  }
  if (before.at(-1)?.image === 'AS') return undefined;
  const scope = scopeAt(cursor, analysis);
  const path = trailingPath(text, [...before, current]);
  if (next === '.') return explainSource(qualifiedSource(path, scope, analysis)?.definition, current, analysis);
  const typed = typedPath(path, cursor, scope, analysis);
  // Any word could be a field that no record has shown yet.
  if (!typed || typed.kind === 'constant' || (typed.type.kind === 'JSON' && typed.shape?.kinds === 0)) return undefined;
  const isSampled = typed.type.kind === 'JSON' && !(typed.kind === 'field' && typed.place.in !== 'value');
  const column = { name: path, type: shownType(typed.type, typed.shape) };
  return { kind: 'column', span, column, note: isSampled ? 'As seen in a sample of the records.' : undefined };
}

import { splitStatements } from '../../../shared/ksql/script.ts';
import type { QueryRequest, SavedDeclaration } from '../../../shared/run.ts';
import { wordsOf } from '../../../shared/testbench.ts';

const ONLY_LOOKS = /^(SELECT|SHOW|LIST|DESCRIBE|EXPLAIN|PRINT)\b/i;
const DECLARED_NAME = /^CREATE (?:OR REPLACE )?(?:SOURCE )?(?:STREAM|TABLE|TYPE) (?:IF NOT EXISTS )?(\S+)/;

/** What Run would send, after all that it rests on: the text's earlier declarations, and saved ones that it names. */
export function standaloneStatements(
  { text, span }: Pick<QueryRequest, 'text' | 'span'>,
  saved: readonly SavedDeclaration[],
): string {
  const slices = (start: number, end: number): string[] =>
    splitStatements(text, { start, end }).map((each) => text.slice(each.start, each.end));
  const own = [
    ...slices(0, span?.start ?? 0).filter((statement) => statement.endsWith(';') && !ONLY_LOOKS.test(statement)),
    ...slices(span?.start ?? 0, span?.end ?? text.length),
  ];
  const declared = own.map((statement) => DECLARED_NAME.exec(wordsOf(statement).join(' '))?.[1]);
  const named = new Set(own.flatMap(wordsOf));
  const needed = new Set<SavedDeclaration>();
  // A set's iterator also visits what is added on the way.
  for (const word of named) {
    for (const each of saved) {
      if (each.name.toUpperCase() !== word || declared.includes(word)) continue;
      needed.add(each);
      for (const next of wordsOf(each.text)) named.add(next);
    }
  }
  const closed = saved
    .filter((each) => needed.has(each))
    .map((each) => (each.text.endsWith(';') ? each.text : `${each.text};`));
  return [...closed, ...own].join('\n\n');
}

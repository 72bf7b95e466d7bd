import type { Note, PromoteRequest } from '../../shared/calls/promote.ts';

export class Notes {
  readonly all: Note[] = [];

  add(kind: Note['kind'], text: string): void {
    if (!this.all.some((note) => note.text === text)) this.all.push({ kind, text });
  }
}

const FUNCTION_DIFFERENCES: readonly (readonly [names: RegExp, difference: string])[] = [
  [/^COUNT_DISTINCT$/, 'is an estimate on a server'],
  [/^(COLLECT_LIST|COLLECT_SET|HISTOGRAM)$/, 'can be cut short on a server, by default at 1,000 entries'],
  [/^AVG$/, 'of no values is 0 on a server, and not NULL'],
  [/^REGEXP_/, "takes Java's regular expressions on a server, and not RE2's"],
  [
    /^(FORMAT|PARSE)_TIMESTAMP$|^TIMESTAMPTOSTRING$|^STRINGTOTIMESTAMP$/,
    "with no zone may take the server's, and not UTC",
  ],
  [/^IS_JSON_STRING$/, 'accepts trailing text on a server'],
  [/^URL_EXTRACT_PARAMETER$/, 'ends a value at an escaped & on a server'],
];

export function noteFunction(name: string, notes: Notes): void {
  const difference = FUNCTION_DIFFERENCES.find(([names]) => names.test(name))?.[1];
  if (difference) notes.add('differs', `${name} ${difference}.`);
}

/** The tab's settings that a server has no counterpart for. */
export function noteSettings({ range, currentState }: PromoteRequest, notes: Notes): void {
  if (range.from.kind !== 'start' || range.partitions || range.to.kind === 'time' || range.to.kind === 'offset')
    notes.add(
      'differs',
      "The tab's range does not apply: the server reads every partition from its start, and goes on.",
    );
  if (currentState)
    notes.add('differs', "A server joins with a table as it stood at each record's time, and not as it is now.");
}

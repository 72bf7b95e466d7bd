import { withoutComments } from './edn/lexer.ts';
import { scanFluent } from './fluent/tokens.ts';
import { REFERENCE } from './ksql/grammar/substitution.ts';
import { scan } from './ksql/lexer.ts';
import type { Language } from './language.ts';
import { tokenize } from './sql/tokens.ts';

function referencesIn(text: string): string[] {
  return [...text.matchAll(REFERENCE)].flatMap(([, escaped, name = '']) => (escaped ? [] : [name]));
}

/** A variable that the text itself has defined by then is no parameter. */
function undefinedIn(words: readonly string[]): string[] {
  const defined = new Set<string>();
  return words.flatMap((word, index) => {
    const names = referencesIn(word).filter((name) => !defined.has(name.toUpperCase()));
    if (words[index - 3]?.toUpperCase() === 'DEFINE' && words[index - 1] === '=')
      defined.add(words[index - 2]?.toUpperCase() ?? '');
    return names;
  });
}

function inFluent(text: string): string[] {
  const tokens = [...scanFluent(text)].filter(({ kind }) => kind !== 'comment');
  return tokens.flatMap(({ kind, text: image }, index) => {
    if (kind !== 'string' || tokens[index - 1]?.text !== '(') return [];
    const callee = tokens[index - (tokens[index - 2]?.text === '>' ? 5 : 2)]?.text;
    if (callee === 'param') return [image.slice(1, -1)];
    return callee === 'dynamic' || callee === 'ksql' ? referencesIn(image) : [];
  });
}

const FINDERS: Record<Language, (text: string) => string[]> = {
  ksql: (text) =>
    undefinedIn(
      [...scan(text)].flatMap(({ kind, span }) => (kind === 'comment' ? [] : text.slice(span.start, span.end))),
    ),
  sql: (text) =>
    undefinedIn(
      tokenize(text, { start: 0, end: text.length }).map((token) => (token.kind === 'rawString' ? '' : token.text)),
    ),
  fluent: inFluent,
  datalog: (text) => withoutComments(text).flatMap((token) => (token.kind === 'regex' ? [] : referencesIn(token.text))),
};

/** The variables that a text needs, each as it is first spelled. */
export function parametersOf(text: string, language: Language = 'ksql'): string[] {
  const names = FINDERS[language](text);
  const upper = names.map((name) => name.toUpperCase());
  return names.filter((name, index) => upper.indexOf(name.toUpperCase()) === index);
}

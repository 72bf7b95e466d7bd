import { EditorState, type Extension } from '@codemirror/state';
import { placeholder } from '@codemirror/view';
import type { Language } from '../../../shared/language.ts';
import { highlighting } from './highlighting.ts';

const KSQL_SYNTAX = [
  highlighting,
  placeholder('SELECT * FROM a_topic EMIT CHANGES;'),
  EditorState.languageData.of(() => [
    { commentTokens: { line: '--' }, closeBrackets: { brackets: ['(', '[', "'", '`'] } },
  ]),
];

/** Colours, comments and brackets. TypeScript's grammar is large, so it loads when it is first needed. */
export async function syntaxOf(language: Language): Promise<Extension> {
  return language === 'ksql' ? KSQL_SYNTAX : (await import('./fluent-syntax.ts')).FLUENT_SYNTAX;
}

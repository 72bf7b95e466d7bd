import { EditorState, type Extension } from '@codemirror/state';
import { placeholder } from '@codemirror/view';
import type { Language } from '../../../shared/language.ts';
import { DATALOG_SYNTAX } from './datalog-syntax.ts';
import { colouredSpans, highlighting } from './highlighting.ts';
import { SQL_SYNTAX } from './sql-syntax.ts';

const KSQL_SYNTAX = [
  highlighting(colouredSpans),
  placeholder('SELECT * FROM a_topic EMIT CHANGES;'),
  EditorState.languageData.of(() => [
    { commentTokens: { line: '--' }, closeBrackets: { brackets: ['(', '[', "'", '`'] } },
  ]),
];

/** Colours, comments and brackets. TypeScript's grammar is large, so it loads when it is first needed. */
export async function syntaxOf(language: Language): Promise<Extension> {
  return language === 'fluent'
    ? (await import('./fluent-syntax.ts')).FLUENT_SYNTAX
    : { ksql: KSQL_SYNTAX, sql: SQL_SYNTAX, datalog: DATALOG_SYNTAX }[language];
}

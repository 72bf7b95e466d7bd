import { typescriptLanguage } from '@codemirror/lang-javascript';
import { indentOnInput, syntaxHighlighting } from '@codemirror/language';
import { placeholder } from '@codemirror/view';
import { tagHighlighter, tags } from '@lezer/highlight';

const colours = tagHighlighter([
  { tag: [tags.keyword, tags.bool, tags.null], class: 'syntax-keyword' },
  { tag: [tags.typeName, tags.className], class: 'syntax-type' },
  { tag: [tags.function(tags.variableName), tags.function(tags.propertyName)], class: 'syntax-function' },
  { tag: [tags.string, tags.regexp, tags.escape], class: 'syntax-string' },
  { tag: tags.number, class: 'syntax-number' },
  { tag: tags.comment, class: 'syntax-comment' },
]);

export const FLUENT_SYNTAX = [
  typescriptLanguage,
  syntaxHighlighting(colours),
  indentOnInput(),
  placeholder("from('a_topic').where(r => r.id === 1)"),
];

import { StreamLanguage, syntaxHighlighting } from '@codemirror/language';
import { placeholder } from '@codemirror/view';
import { tagHighlighter, tags } from '@lezer/highlight';
import { type EdnToken, scanEdn } from '../../../shared/edn/lexer.ts';
import { CONNECTIVES, SECTIONS } from '../../../shared/edn/words.ts';

interface State {
  /** A string goes on from an earlier line. */
  inString: boolean;
  previous: string;
}

function styleOf({ kind, text }: EdnToken, previous: string): string | null {
  if (kind === 'open' || kind === 'close') return 'bracket';
  if (kind === 'string' || kind === 'regex') return 'string';
  if (kind === 'keyword') return SECTIONS.includes(text.slice(1)) ? 'keyword' : 'attributeName';
  if (kind === 'prefix') return 'keyword';
  if (kind !== 'symbol') return kind;
  if (/^(true|false|nil)$/.test(text) || CONNECTIVES.includes(text)) return 'keyword';
  return previous === '(' && !text.startsWith('?') ? 'macroName' : null;
}

/** A language, and not only colours, so that a bracket in a string or a comment matches none outside. */
const edn = StreamLanguage.define<State>({
  startState: () => ({ inString: false, previous: '' }),
  token(stream, state) {
    const opener = state.inString ? '"' : '';
    const [token] = scanEdn(opener + stream.string.slice(stream.pos));
    if (!token) {
      stream.skipToEnd();
      return null;
    }
    // White space before a token is stepped over by itself.
    stream.pos += token.span.start || token.span.end - opener.length;
    if (token.span.start > 0) return null;
    const style = styleOf(token, state.previous);
    state.inString = token.unclosed === true;
    state.previous = token.text;
    return style;
  },
  languageData: { commentTokens: { line: ';;' }, closeBrackets: { brackets: ['(', '[', '{', '"'] } },
});

const colours = tagHighlighter([
  { tag: tags.keyword, class: 'syntax-keyword' },
  { tag: tags.attributeName, class: 'syntax-type' },
  { tag: tags.macroName, class: 'syntax-function' },
  { tag: tags.string, class: 'syntax-string' },
  { tag: tags.number, class: 'syntax-number' },
  { tag: tags.comment, class: 'syntax-comment' },
]);

export const DATALOG_SYNTAX = [
  edn,
  syntaxHighlighting(colours),
  placeholder('[:find (pull ?e [*]) :where [?e :kafka.record/topic "a_topic"]]'),
];

import { RiffleError } from '../../shared/errors.ts';

const START = /^\s*(\$\s+)?(-[Xb]|(sudo\s+|docker\s.*)?(\S*\/)?(kcat|kafkacat)(:\S+)?\s)/;
const PIECE =
  /'(?<single>[^']*)'|"(?<double>(?:\\.|[^"\\])*)"|\\(?<escaped>.)|(?<bare>[^\s'"\\|;&]+)|(?<gap>[\s|;&]+)/gsy;
/** A variable or a command, whose value only the shell knows. Event Hubs' user name merely looks like one. */
const EXPANSION = /\$(?!ConnectionString\b)[\w{(]|`/;
/** Switches may come first, as in -Lb. */
const FLAG = /^-[CPLQJZequv]*([brFX])(.*)$/s;
const FLAG_KEYS: Readonly<Record<string, string>> = { b: 'bootstrap.servers', r: 'schema.registry.url' };

interface Word {
  text: string;
  expands: boolean;
}

export function isCommand(lines: readonly string[]): boolean {
  return START.test(lines.find((line) => /^\s*[^\s#]/.test(line)) ?? '');
}

/** The words of the first command, by a POSIX shell's rules for quotes. */
function shellWords(command: string): Word[] {
  const words: Word[] = [];
  let word: Word = { text: '', expands: false };
  let end = 0;
  for (const { 0: piece, groups: { single, double, escaped, bare, gap } = {} } of command.matchAll(PIECE)) {
    end += piece.length;
    if (gap === undefined) {
      word.text += (single ?? bare ?? escaped?.replace('\n', '') ?? double?.replace(/\\(?:([$`"\\])|\n)/g, '$1')) || '';
      word.expands ||= EXPANSION.test(bare ?? double?.replace(/\\./gs, '') ?? '');
      continue;
    }
    if (word.text) words.push(word);
    if (gap.trim() && words.some(({ text }) => text.startsWith('-'))) return words;
    word = { text: '', expands: false };
  }
  if (end < command.length) {
    throw new RiffleError('INVALID_SETTINGS', 'The command has a quote that is never closed.', {
      hint: 'Copy the whole command.',
    });
  }
  return words;
}

/** What a kcat command line sets with -b, -r and -X. */
export function commandEntries(text: string, warn: (message: string) => void): [string, string][] {
  const words = shellWords(`${text.replace(/^[ \t]*#.*$/gm, '')}\n`);
  return words.flatMap((word, index): [string, string][] => {
    const [, flag, attached] = FLAG.exec(word.text) ?? [];
    if (flag === 'F') warn('The file after -F was not read. Import that file instead.');
    const argument = attached ? { ...word, text: attached } : words[index + 1];
    if (flag === undefined || !argument) return [];
    const [, name = FLAG_KEYS[flag], value] = flag === 'X' ? (/^([\w.]+)=(.*)$/s.exec(argument.text) ?? []) : [];
    if (name === undefined) return [];
    if (!argument.expands) return [[name, value ?? argument.text]];
    warn(`${name} is left out: its value comes from the shell.`);
    return [];
  });
}

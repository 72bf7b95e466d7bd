import { type Command, InvalidArgumentError, Option } from 'commander';
import { COLUMN_TYPES, DATE_ORDERS, DECIMAL_MARKS, FILE_FORMATS, isUrl } from '../../shared/file-choices.ts';
import type { FileSource } from '../../shared/files.ts';

type Settings = Partial<FileSource>;

function oneOf<Choice extends string>(choices: readonly Choice[], text: string): Choice {
  const choice = choices.find((each) => each === text.toLowerCase());
  if (!choice) throw new InvalidArgumentError(`Give one of: ${choices.join(' ')}`);
  return choice;
}

function parseDelimiter(text: string): string {
  if (text === '') throw new InvalidArgumentError('Give a character, or tab.');
  return text === 'tab' || text === '\\t' ? '\t' : text;
}

function parseLine(text: string): number {
  if (!/^\d{1,9}$/.test(text)) throw new InvalidArgumentError('Give a line number, or 0 for no header.');
  return Number(text);
}

function addColumnType(text: string, { columnTypes }: Settings): Settings {
  const [, name, type] = /^(.+)=(.+)$/s.exec(text) ?? [];
  if (!name || !type) throw new InvalidArgumentError('Give COLUMN=TYPE, such as zip=text.');
  return { columnTypes: { ...columnTypes, [name]: oneOf(COLUMN_TYPES, type) } };
}

const SETTINGS: readonly (readonly [flags: string, help: string, parse: (text: string, file: Settings) => Settings])[] =
  [
    ['--file-format <format>', FILE_FORMATS.join(', '), (text) => ({ format: oneOf(FILE_FORMATS, text) })],
    [
      '--encoding <name>',
      'such as windows-1252 (default: UTF-8, or as its byte order mark says)',
      (encoding) => ({ encoding }),
    ],
    ['--delimiter <character>', 'what separates the fields, or tab', (text) => ({ delimiter: parseDelimiter(text) })],
    [
      '--header-row <line>',
      'the line that names the columns, or 0 for none',
      (text) => ({ headerRow: parseLine(text) }),
    ],
    ['--decimal-mark <mark>', '. or ,', (text) => ({ decimalMark: oneOf(DECIMAL_MARKS, text) })],
    ['--date-order <order>', DATE_ORDERS.join(', '), (text) => ({ dateOrder: oneOf(DATE_ORDERS, text) })],
    ['--null-text <text>', 'a cell that stands for no value, such as N/A', (nullText) => ({ nullText })],
    ['--column-type <column=type>', `${COLUMN_TYPES.join(', ')}; repeatable`, addColumnType],
    ['--key-column <column>', "take each record's key from this column", (keyColumn) => ({ keyColumn })],
  ];

/** Leaves the files, each with its settings, in the option `file`. Commander would quote a URL's secrets back. */
export function addFileOptions(command: Command): Command {
  let shared: Settings = {};
  const files: FileSource[] = [];

  function addFile(text: string): FileSource[] {
    const [, name, path] = (isUrl(text) ? undefined : /^([^=]+)=(.+)$/s.exec(text)) ?? [];
    if (!name || !path) command.error('error: --file is invalid. Give NAME=PATH, such as clicks=clicks.ndjson.');
    if (files.some((file) => file.name === name))
      command.error(`error: --file is invalid. Another file is named "${name}".`);
    files.push({ ...shared, name, path });
    return files;
  }

  command
    .optionsGroup('Files (a setting applies to the --file before it, or if it comes first to all):')
    .option(
      '--file <name=path>',
      'a file, an HTTP(S) URL or - for standard input, as the topic NAME; repeatable',
      addFile,
    );
  for (const [flags, help, parse] of SETTINGS) {
    const set = (text: string): string => {
      const file = files.pop();
      if (file) files.push({ ...file, ...parse(text, file) });
      else shared = { ...shared, ...parse(text, shared) };
      return text;
    };
    command.addOption(new Option(flags, help).argParser(set));
  }
  return command.hook('preAction', () => {
    if (files.length === 0 && Object.keys(shared).length > 0) {
      command.error('error: a setting of a file needs a file; name one with --file.');
    }
  });
}

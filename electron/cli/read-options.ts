import { type Command, InvalidArgumentError, Option } from 'commander';
import { addDecoderOptions, type DecoderOptions } from './decoder-options.ts';
import { addConnectionOptions, addRangeOptions, type ConnectionOptions } from './options.ts';
import type { RangeOptions } from './range-options.ts';

export interface ReadOptions extends ConnectionOptions, RangeOptions, DecoderOptions {
  readonly newest?: number;
  readonly uncommitted?: boolean;
  readonly contains?: string;
  readonly regex?: string;
  readonly ignoreCase?: boolean;
}

export function addReadOptions(command: Command): Command {
  addRangeOptions(addConnectionOptions(command))
    .addOption(
      new Option('--newest <count>', "only the topic's newest records").argParser(parseCount).conflicts('from'),
    )
    .option('--uncommitted', 'also the records of aborted and open transactions, marked as such')
    .optionsGroup('Search, in key, value and headers:')
    .option('--contains <text>', 'only the records that hold this text')
    .addOption(new Option('--regex <pattern>', 'only those that this regular expression finds').conflicts('contains'))
    .option('--ignore-case', 'take upper and lower case for the same');
  return addDecoderOptions(command);
}

function parseCount(text: string): number {
  if (/^0*[1-9]\d{0,14}$/.test(text)) return Number(text);
  throw new InvalidArgumentError('Give a whole number above 0.');
}

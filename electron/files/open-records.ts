import type { FileSource } from '../../shared/files.ts';
import { columnNamed } from './chosen-columns.ts';
import type { Content } from './content.ts';
import { ndjsonRecords } from './json/ndjson.ts';
import type { Opening, Records } from './records.ts';

/** The file's JSON values as they stand, changes too. */
export async function jsonValues(content: Content): Promise<Records> {
  return content.spansLines ? (await import('./json/items.ts')).itemRecords(content) : ndjsonRecords(content);
}

async function jsonRecords(file: FileSource, content: Content): Promise<Records> {
  const values = await jsonValues(content);
  if (content.format !== 'changes') return values;
  return (await import('./json/changes.ts')).remainingRows(values, content.input.label, file);
}

async function typedRecords(file: FileSource, content: Content, opening: Opening): Promise<Records> {
  const { format, input } = content;
  if (format === 'csv' || format === 'tsv')
    return (await import('./csv/table.ts')).tableRecords(file, content, opening);
  const records =
    format === 'parquet'
      ? await (await import('./parquet.ts')).parquetRecords(content, opening)
      : await jsonRecords(file, content);
  return file.columnTypes ? (await import('./json/retype.ts')).retyped(records, file, input.label, opening) : records;
}

/** Each format's code loads on first use, so NDJSON pays for none of the others. */
export async function openRecords(file: FileSource, content: Content, opening: Opening): Promise<Records> {
  const records = await typedRecords(file, content, opening);
  if (file.keyColumn === undefined) return records;
  const { label } = content.input;
  // A table's columns are all known. JSON's may first appear in any record.
  if (['csv', 'tsv', 'parquet'].includes(content.format)) {
    columnNamed(file.keyColumn, records.columns?.map(({ name }) => name) ?? [], label);
  }
  return (await import('./json/amend.ts')).keyed(records, label, file.keyColumn);
}

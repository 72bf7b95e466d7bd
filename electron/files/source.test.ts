import { appendFileSync, truncateSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { PassThrough, Readable } from 'node:stream';
import { gzipSync } from 'node:zlib';
import fc from 'fast-check';
import { describe, expect, it, onTestFinished } from 'vitest';
import { LIMITS } from '../../shared/limits.ts';
import { NONE_PAUSED } from '../sources/source.ts';
import { EVERYTHING, readToEnd, recordsIn, startRead } from '../sources/testing/records.ts';
import { tempFolder } from '../system/testing/temp-folder.ts';
import { pipe } from './bytes/open-input.ts';
import { OpenFile } from './open-file.ts';
import { readFile } from './read.ts';
import { createFileSource } from './source.ts';

const A = '{"a":1,"b":"é"}';
const B = '{"a":2}';

function fileWith(content) {
  const path = join(tempFolder(), 'clicks.ndjson');
  writeFileSync(path, content);
  return path;
}

function open(path, range?) {
  const source = createFileSource({ kind: 'files', files: [{ name: 'clicks', path }] });
  onTestFinished(() => source.close());
  return startRead(source, 'clicks', range);
}

const values = async (read) => (await readToEnd(await read)).map((record) => record.value);

describe('an NDJSON file', () => {
  it.each([
    ['plain', `${A}\n${B}\n`],
    ['with a byte order mark', `\ufeff${A}\n${B}\n`],
    ['as two marked files joined', `\ufeff${A}\n\ufeff${B}\n`],
    ['with CRLF', `${A}\r\n${B}\r\n`],
    ['with blank lines', `\n${A}\n \t\r\n\n${B}\n\n`],
    ['without a last newline', `${A}\n${B}`],
    ['gzipped', gzipSync(`${A}\n${B}\n`)],
    ['as UTF-16', Buffer.from(`\ufeff${A}\n${B}\n`, 'utf16le')],
    ['as big-endian UTF-16, gzipped', gzipSync(Buffer.from(`\ufeff${A}\n${B}\n`, 'utf16le').swap16())],
    ['with CR alone', `${A}\r${B}\r`],
    ['as an array', `[${A},${B}]`],
    ['as an indented array', `\ufeff[\r\n  ${A},\r\n  ${B}\r\n]\r\n`],
  ])('has the same records when saved %s', async (_, content) => {
    expect(await values(open(fileWith(content)))).toEqual([A, B]);
  });

  it('has no records when empty', async () => {
    expect(await values(open(fileWith('')))).toEqual([]);
  });

  it('names a record by the line that an editor shows', async () => {
    const read = await open(fileWith(`${A}\n\n${B}\n`));
    const positions = (await readToEnd(read)).map(({ offset }) => read.describePosition(0, BigInt(offset)));
    expect(positions).toEqual(['clicks.ndjson, line 1', 'clicks.ndjson, line 3']);
    expect(read.fraction()).toBe(1);
  });

  it('keeps lines whole across chunks, however long they are', async () => {
    const lines = Array.from({ length: 40_000 }, (_, n) => `{"n":${n},"pad":"${'é'.repeat(n === 9 ? 3e6 : n % 90)}"}`);
    expect((await values(open(fileWith(lines.join('\r\n'))))).join() === lines.join()).toBe(true);
  });

  it('ends where the file did when it was opened', async () => {
    const path = fileWith(`${A}\n`);
    const read = await open(path);
    appendFileSync(path, `${B}\n`);
    expect(await values(read)).toEqual([A]);
  });

  it.each([
    [{ from: { kind: 'offset', offset: '1' }, to: { kind: 'offset', offset: '4' } }, ['1', '3']],
    [{ from: { kind: 'newest', count: 3 } }, ['1', '3', '4']],
    [{ from: { kind: 'newest', count: 9 } }, ['0', '1', '3', '4']],
    [{ from: { kind: 'newest', count: 1 }, to: { kind: 'offset', offset: '3' } }, ['1']],
    [{ from: { kind: 'end' } }, []],
  ])('reads the range %j', async (range, expected) => {
    expect(await values(open(fileWith('0\n1\n\n3\n4\n\n'), range))).toEqual(expected);
  });

  it.each([
    [{ from: { kind: 'last', millis: 1 } }, 'no timestamps'],
    [{ to: { kind: 'time', time: 1 } }, 'no timestamps'],
    [{ partitions: [1] }, 'no partition 1'],
  ])('refuses the range %j', async (range, message) => {
    await expect(open(fileWith(A), range)).rejects.toThrow(message);
  });

  it.each(['1,"b":2}', '{', '[1,2]'])('is still NDJSON when its first line is %s', async (first) => {
    expect(await values(open(fileWith(`${first}\n${A}\n`)))).toEqual([first, A]);
  });

  it('says why it cannot be opened', async () => {
    const folder = tempFolder();
    await expect(open(join(folder, 'gone.ndjson'))).rejects.toThrow(/gone\.ndjson: no such file/);
    await expect(open(folder)).rejects.toThrow('is a folder');
    await expect(open('ftp://127.0.0.1/a.ndjson')).rejects.toThrow('not a web address');
  });

  it('refuses a line that is past the limit on record size', async () => {
    const path = fileWith(`${A}\n`);
    truncateSync(path, LIMITS.recordSize.max + 100);
    await expect(values(open(path))).rejects.toThrow('Line 2 of clicks.ndjson is past the limit on record size');
  });
});

describe('a pipe', () => {
  function piped(stream, signal = new AbortController().signal) {
    const file = new OpenFile({ name: 'pipe', path: '-' }, pipe('pipe', stream), signal);
    onTestFinished(() => file.input.close());
    return () => readFile(file, { topic: 'pipe', range: EVERYTHING }, signal);
  }

  it('gives its lines however its bytes are cut up, and gives them again', async () => {
    const bytes = Buffer.from(`\ufeff${A}\r\n\n${B}\n${A}`);
    const property = fc.asyncProperty(fc.uniqueArray(fc.integer({ min: 1, max: bytes.length - 1 })), async (cuts) => {
      const starts = [0, ...cuts.sort((a, b) => a - b)];
      const read = piped(Readable.from(starts.map((at, n) => bytes.subarray(at, starts[n + 1]))));
      read();
      expect(await values(read())).toEqual([A, B, A]);
      expect(await values(read())).toEqual([A, B, A]);
    });
    await fc.assert(property, { seed: 1, numRuns: 50 });
  });

  it('answers polls while it is silent, and stops when told', async () => {
    const stream = new PassThrough();
    const stop = new AbortController();
    stream.write(`${A}\n{"unfinis`);
    const read = piped(stream, stop.signal)();
    expect(recordsIn(await read.poll(NONE_PAUSED))).toMatchObject([{ value: A }]);
    expect(await read.poll(NONE_PAUSED)).toMatchObject([{ count: 0, atEnd: true }]);
    const pending = read.poll(NONE_PAUSED);
    stop.abort();
    await expect(pending).rejects.toThrow(/abort/);
  });
});

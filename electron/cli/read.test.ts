import { spawnSync } from 'node:child_process';
import { closeSync, openSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { tempFolder } from '../system/testing/temp-folder.ts';
import { fileOption, jsonRows, PROGRAM, startRiffle } from './testing/riffle.ts';

const read = (...args) => startRiffle('read', ...args).ended;

it("searches a file's lines, and prints their numbers as written", async () => {
  const file = fileOption('t', ['{"id":9007199254740993,"n":"\\u00c9mile"}', '{"id":2,"n":"Ann"}', 'émile, not JSON']);
  const { status, stdout, stderr } = await read(...file, 't', '--regex', 'émile\\b', '--ignore-case');
  expect(stdout.split('\n')).toEqual([
    '{"partition":0,"offset":0,"timestamp":null,"key":null,"value":{"id":9007199254740993,"n":"\\u00c9mile"},"headers":[],"keyFormat":"null","valueFormat":"json"}',
    '{"partition":0,"offset":2,"timestamp":null,"key":null,"value":"émile, not JSON","headers":[],"keyFormat":"null","valueFormat":"text"}',
    '',
  ]);
  expect([status, stderr]).toEqual([0, expect.stringContaining('3 read, 2 matched')]);
});

it('prints a record that is not of the format chosen, lists it, and fails', async () => {
  const { status, stdout, stderr } = await read(...fileOption('t', ['[1]', '{"a":']), 't', '--value-format', 'json');
  expect(jsonRows(stdout)).toMatchObject([
    { value: [1] },
    { value: '{"a":', valueError: 'Invalid JSON: it ends too early.' },
  ]);
  expect([status, stderr]).toEqual([1, expect.stringMatching(/^undecodable: .*line 2: Value: Invalid JSON/)]);
});

it("decodes by a schema file's message", async () => {
  const schema = join(tempFolder(), 'shop.proto');
  writeFileSync(schema, 'syntax = "proto3"; package shop; message Other {} message Order { int32 total = 5; }');
  const options = [...fileOption('t', ['(A']), '--value-format', `${schema}#shop.Order`];
  expect(jsonRows((await read(...options, 't')).stdout)).toMatchObject([
    { value: { total: 65 }, valueFormat: 'protobuf' },
  ]);
});

it('writes every line to a file, in order', () => {
  const lines = Array.from({ length: 30_000 }, (_, id) => JSON.stringify({ id, padding: '.'.repeat(100) }));
  const path = join(tempFolder(), 'out.ndjson');
  const file = openSync(path, 'w');
  spawnSync(process.execPath, [PROGRAM, 'read', ...fileOption('t', lines), 't'], { stdio: ['ignore', file, 'ignore'] });
  closeSync(file);
  expect(jsonRows(readFileSync(path, 'utf8')).map(({ value }) => value.id)).toEqual([...lines.keys()]);
});

it('follows the Sandbox from its newest records until it is interrupted', async () => {
  const { child, prints, ended } = startRiffle('read', 'orders', '--newest', '5', '--follow');
  await prints('"headers":[["trace-id"');
  child.kill('SIGINT');
  const { status, stdout } = await ended;
  expect([status, jsonRows(stdout).length >= 5]).toEqual([0, true]);
});

it.each([
  [['order'], 1, 'Did you mean "orders"?'],
  [['orders', '--value-format', 'avro'], 2, 'a schema file'],
  [['orders', '--newest', '5', '--from', 'end'], 2, 'cannot be used with'],
])('refuses %j', async (args, status, message) => {
  expect(await read(...args)).toMatchObject({ status, stdout: '', stderr: expect.stringContaining(message) });
});

import { readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { fileOption, jsonRows, riffleQuery } from './testing/riffle.ts';

const fluent = (...args) => riffleQuery('--lang', 'fluent', ...args);

describe('riffle query --lang fluent', () => {
  it('prints the ksql', async () => {
    expect(
      await fluent('--print', "from('tweets').where(t => t.id === 1).select(t => ({ id: t.id })).take(2)"),
    ).toEqual({
      status: 0,
      stdout: 'SELECT id\nFROM tweets\nWHERE id = 1\nEMIT CHANGES\nLIMIT 2;\n',
      stderr: '',
    });
  });

  it('prints the form that the records need, or says that there are none to go by', async () => {
    const text = "from('t').select(t => ({ a: t.tags.length, b: t.name.length }))";
    const [known, unknown] = await Promise.all([
      fluent('--print', ...fileOption('t', ['{"tags":["x"],"name":"y"}']), text),
      fluent('--print', text),
    ]);
    expect(known).toMatchObject({ stdout: expect.stringContaining('ARRAY_LENGTH(tags) AS a, LEN(name)'), stderr: '' });
    expect(unknown).toMatchObject({ stderr: expect.stringContaining('the ksql is for a text'), status: 0 });
  });

  it('runs the movies example', async () => {
    const { stdout, status } = await fluent(
      readFileSync(new URL('../../examples/movies.fluent', import.meta.url), 'utf8'),
    );
    expect(Object.fromEntries(jsonRows(stdout).map(Object.values))).toEqual({ Drama: 1, Crime: 4 });
    expect(status).toBe(0);
  });

  it('takes variables', async () => {
    const text = `from('orders').select(o => ({ n: dynamic('\${n}') })).take(1)`;
    expect((await fluent('--variable', 'n=7', text)).stdout).toBe('{"N":7}\n');
  });

  it('shows the line of Fluent that is wrong', async () => {
    const { stderr, status } = await fluent("from('orders')\n  .where(o => o.total++ > 1)");
    expect(stderr).toContain('  |   .where(o => o.total++ > 1)\n  |               ^^^^^^^^^\n');
    expect(status).toBe(1);
  });
});

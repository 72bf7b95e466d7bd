// biome-ignore-all lint/suspicious/noTemplateCurlyInString: these strings hold Fluent, which has templates of its own.
import fc from 'fast-check';
import { expect, it } from 'vitest';
import { parseStatement } from '../../../shared/ksql/parser.ts';
import { printStatement } from '../../../shared/ksql/printer.ts';
import { fuzzing } from '../../../shared/testing/fuzz.ts';
import { mutationsOf, unlessClearlyRefused } from '../../../shared/testing/mutations.ts';
import * as editor from '../../language/fluent/service.ts';
import { expectEditorToAnswer, RECORDS } from '../testing/fuzzing.ts';
import { compile, run } from './testing/fluent.ts';

const SAMPLES = [
  "from('t').where(r => r.s.startsWith('R') && ![1, 2].includes(r.n) || r.nil === null).select(r => ({ ...r, m: r.n / 2n })).take(2)",
  "from('t').select(({ n, x, o }) => ({ a: n < 2 ? 'low' : `${x} of ${o?.w ?? 0}`, b: Math.max(n, -x) ** 2, c: n as string }))",
  "from('t').select(r => [r.tags[0], r.tags.at(-1), r.s.slice(1, 3), r.s.split(' ').join('-'), r.s.padStart(9, '0').replaceAll('a', 'b')])",
  "from('t').select(r => ({ a: r.nums.map(e => e * r.n).filter(e => e > 1).reduce((p, q) => p + q, 0), b: /^r\\d+/i.test(r.s) }))",
  "from('t').select(r => ({ a: struct({ w: r.n }).w, b: new Map([['p', 1]]), c: cast<decimal<6, 2>>(r.x), d: dynamic('n + 1'), e: explode(r.nums) }))",
  "from('t').windowedBy(hopping(seconds(4), seconds(2), { grace: hours(2) })).groupBy(r => ({ k: r.k })).having(g => g.count() > 0).select(g => ({ ...g.key, at: g.windowStart, v: g.sum(r => r.n) })).emitFinal()",
  "from('t').leftJoin('u', a => a.k, b => b.k, (a, b) => ({ n: a.n, s: b.s }), { within: [seconds(1), seconds(2)] })",
  "const LEAST = 2, big = r => r.n > LEAST; const some = from('t').where(big); some.select(r => { const tip = 2; return r.n + tip })",
  "type K = 'a' | 'b'; interface Base { id: Key<string> } interface Box extends Base { k: K; n?: long; tags: string[]; o: Record<string, int> }\ncreateStream<Box>({ topic: 't' }); insertInto<Box>({ id: 'z', o: { w: 1 } }); from<Box>().select(b => b.tags.length)",
  "createTable('c', { valueFormat: 'JSON' }).as(from('t').groupBy(r => r.k).select(g => ({ k: g.key, n: g.count() }))); describe('c'); explain(pull('c')); dropTable('c', { ifExists: true })",
  "set('auto.offset.reset', 'earliest'); ksql('SELECT n FROM t;')",
];
const ODDITIES = [
  ...[
    'null',
    'undefined',
    'true',
    'NaN',
    'Infinity',
    '0',
    '-0',
    '0.1',
    '1e999',
    '1e-999',
    '0xff',
    '99999999999999999999n',
    '1_0',
  ],
  ...[
    "''",
    "'\\ud800'",
    "'`'",
    "'${v}'",
    "'__proto__'",
    '``',
    '[]',
    '[,]',
    '{}',
    '()',
    '/(/',
    '/a/g',
    '() => {}',
    '...',
    '!',
    '?.',
  ],
  ...[
    '__proto__',
    'constructor',
    'toString',
    'valueOf',
    'length',
    'this',
    'typeof',
    'async',
    'new',
    'Object',
    'JSON',
    'Date',
    'param',
  ],
  ...['`', '/*', '//', '\n', '\0', '#', '@', '<', 'satisfies', 'keyof', 'never'],
];

it('runs or clearly refuses a damaged script, and makes only ksql that parses', async () => {
  const property = fc.asyncProperty(mutationsOf(SAMPLES, ODDITIES), fc.nat(), async (text, place) => {
    await unlessClearlyRefused(text, () => run(text, RECORDS, { written: [] }));
    await expectEditorToAnswer(editor, text, place);
    for (const statement of (await unlessClearlyRefused(text, () => compile(text))) ?? []) {
      const printed = printStatement(statement);
      // In ksql, this names a variable.
      if (!printed.includes('${')) expect(printStatement(parseStatement(printed))).toBe(printed);
    }
  });
  await fc.assert(property, fuzzing(300));
});

it.each(SAMPLES)('starts from a script that runs: %#', async (text) => {
  await run(text, RECORDS, { written: [] });
});

import { expect, it } from 'vitest';
import { splitFluent, textToRun } from './script.ts';

it.each([
  [["from('a')\n  .take(1)", "from('b');", "from('c')"]],
  [['interface A {\nid: int\n}', 'type B = Key<int>', 'const c =\nd >\ne', "from('a')"]],
  [["from('a').where(a => a.x === ';\\'' || /[/;]'/.test(`;\n`))", "from('b')"]],
  [["createStream('a').as(\nfrom('b')\n)", "from('a')"]],
  [["from('a').where(a => ({\n  x: a.", "from('b').take(1)"]],
])('splits %j', (statements) => {
  for (const gap of ['\n', '\r\n// note;\r\n']) {
    const text = statements.join(gap);
    expect(splitFluent(text).map(({ start, end }) => text.slice(start, end))).toEqual(statements);
  }
});

it('keeps only what a statement rests on, each in its place', () => {
  const lines = [
    'const a = 1',
    'const unused = (',
    'const { b } = a',
    "from('x').where(",
    'createStream<T>()',
    "from('y').take(b)",
    "from('z')",
    'interface T {}',
  ];
  const text = lines.join('\n');
  const start = text.indexOf("from('y')");
  const kept = textToRun(text, { start, end: start + lines[5].length });
  expect(lines.filter((line) => kept.startsWith(line, text.indexOf(line)))).toEqual(
    [0, 2, 4, 5, 7].map((index) => lines[index]),
  );
});

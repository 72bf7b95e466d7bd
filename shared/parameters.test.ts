// biome-ignore-all lint/suspicious/noTemplateCurlyInString: ksql's variables
import { expect, it } from 'vitest';
import { parametersOf } from './parameters.ts';

it.each([
  ['ksql', "SELECT * FROM ${topic} WHERE a = '${Who}' AND b = '${who} $${not}' -- ${nor}", ['topic', 'Who']],
  ['ksql', "DEFINE a = 'x${b}'; SELECT '${a}', ${c} FROM t;", ['b', 'c']],
  ['sql', "SELECT '${a}', $$${not}$$, ${b} /* ${nor} */", ['a', 'b']],
  ['datalog', '[:find ?e :where [?e :a "${a}"] [?e :b ${b}]] ; ${not}', ['a', 'b']],
  ['fluent', "f(param('a'), param<number>(\"b\"), dynamic('${c}'), '${not}', `${x}`) // param('nor')", ['a', 'b', 'c']],
])('finds the parameters of %s: %s', (language, text, names) => {
  expect(parametersOf(text, language)).toEqual(names);
});

// biome-ignore-all lint/suspicious/noTemplateCurlyInString: ksql's variables
import { expect, it } from 'vitest';
import { withVariables } from '../feldera/listen/variables.ts';
import { fileOption, jsonRows, riffleQuery } from './testing/riffle.ts';

const AWKWARD = `O'Neil "\\" \`x\`' OR '1'='1 --\n"]] \${least} $& ;`;
const RECORDS = [
  { id: 1, who: AWKWARD, n: -5 },
  { id: 2, who: AWKWARD, n: -1 },
  { id: 3, who: 'other', n: 0 },
];

it.each([
  ['ksql', "SELECT id FROM t WHERE who = '${who}' AND n > ${least};"],
  ['sql', "SELECT id FROM t WHERE who = '${who}' AND n > ${least}"],
  [
    'fluent',
    "from('t').where(r => r.who === param('who') && r.n > param<number>('least')).select(r => ({ id: r.id }))",
  ],
  [
    'datalog',
    '[:find ?id :keys id :where [?e :who "${who}"] [?e :who ${who}] [?e :n ?n] [(> ?n ${least})] [?e :id ?id]]',
  ],
])('keeps a value a value in %s, whatever it holds', async (language, text) => {
  const file = fileOption(
    't',
    RECORDS.map((record) => JSON.stringify(record)),
  );
  const variables = ['--variable', `who=${AWKWARD}`, '--variable', 'least=-2'];
  const { stdout, stderr } = await riffleQuery('--lang', language, '--format', 'jsonl', ...file, ...variables, text);
  expect(jsonRows(stdout), stderr).toEqual([{ id: 2 }]);
});

it('refuses text where Fluent asks for a number', async () => {
  const text = "from('t').where(r => r.n > param<number>('n'))";
  const { stderr } = await riffleQuery('--lang', 'fluent', '--print', '--variable', 'n=1 OR true', text);
  expect(stderr).toContain('The value of "n" is not a number.');
});

it("keeps a value a value in Feldera's ad-hoc SQL", () => {
  const request = { text: "SELECT '${a}', 1-${n} -- ${a}", variables: { a: "'; DELETE", n: '-1' } };
  expect(withVariables(request)).toBe("SELECT '''; DELETE', 1- -1  -- ${a}");
});

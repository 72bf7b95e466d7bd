import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { addExamplePipeline } from '../e2e/doubles/feldera/example.ts';
import { startFelderaDouble } from '../e2e/doubles/feldera.ts';
import { addExample } from '../e2e/doubles/ksqldb/example.ts';
import { startKsqlDbDouble } from '../e2e/doubles/ksqldb.ts';
import { startRiffle } from '../electron/cli/testing/riffle.ts';
import { tempFolder } from '../electron/system/testing/temp-folder.ts';
import { ROOT } from './root.mjs';

const PAGES = ['README.md', 'CHANGELOG.md', ...readdirSync(join(ROOT, 'docs')).map((name) => `docs/${name}`)]
  .filter((page) => page.endsWith('.md'))
  .map((page) => ({ page, text: readFileSync(join(ROOT, page), 'utf8').replaceAll('\r', '') }));

/** The reader's own files, as the examples imagine them. */
const FILES = {
  'clicks.ndjson.gz': gzipSync('{"page":"/","ts":1700000000000}\n'),
  'sales.csv': 'region,total\nnorth,1.50\n',
  'scans.csv': 'id,depot\n1,North\n',
  'staff.ndjson': '{"id":"e7","manager":"e1"}\n{"id":"e1","name":"Manager A"}\n',
};
/** These need a shell, the internet or the reader's secrets, or never end. */
const TEMPLATE = /…|https:|\$\(|--follow|--connection|--config|\.riffle\b|^riffle$/;
/** How a page's blocks of each language are run. Fluent's have a test of their own. */
const QUERY_OPTIONS = {
  'docs/ksql.md sql': ['--from', '5m'],
  'docs/promote.md sql': ['--from', '5m'],
  'docs/sql.md sql': [
    '--lang',
    'sql',
    '--file',
    'students=examples/students.csv',
    '--file',
    'grades=examples/grades.csv',
  ],
  'docs/feldera.md sql': ['--feldera', 'http://localhost:8080', '--pipeline', 'parcels'],
  'docs/datalog.md clojure': ['--lang', 'datalog'],
};

function commandsIn(script) {
  const commands = script.replaceAll('\\\n', ' ').match(/(?:"[^"]*"|'[^']*'|[^\n])+/g) ?? [];
  return commands
    .map((command) => command.replace(/^npm run -s riffle --/, 'riffle').replace(/\s+#[^"']*$/, ''))
    .filter((command) => command.startsWith('riffle') && !TEMPLATE.test(command))
    .map((command) =>
      [...command.matchAll(/"([^"]*)"|'([^']*)'|\S+/g)].map((word) => word[1] ?? word[2] ?? word[0]).slice(1),
    );
}

function examplesOf({ page, text }) {
  return [...text.matchAll(/^```(\w+)\n(.*?)^```/gms)].flatMap(([, language, block]) => {
    if (language === 'sh') return commandsIn(block);
    if (language === 'json' || page === 'docs/fluent.md' || TEMPLATE.test(block) || block.includes('Events/'))
      return [];
    const options = QUERY_OPTIONS[`${page} ${language}`];
    if (!options) throw new Error(`Nothing runs the ${language} example in ${page}.`);
    const source =
      language !== 'clojure' ? [] : block.includes(':rules') ? ['--file', 'staff=staff.ndjson'] : ['--from', '1m'];
    return [['query', ...options, ...source, block]];
  });
}

describe("the manual's examples", () => {
  const examples = PAGES.flatMap((each) => examplesOf(each).map((args) => [each.page, args]));
  const servers = new Map();
  beforeAll(async () => {
    servers.set('http://localhost:8088', await startKsqlDbDouble());
    servers.set('http://localhost:8080', await startFelderaDouble({ apiKey: false }));
    await addExample(servers.get('http://localhost:8088'));
    await addExamplePipeline(servers.get('http://localhost:8080'));
  });
  afterAll(() => Promise.all([...servers.values()].map((server) => server.stop())));

  /** Doubles stand in for the servers, and the Sandbox's last minutes for a cluster. */
  function local(args) {
    const folder = tempFolder();
    for (const [name, content] of Object.entries(FILES)) writeFileSync(join(folder, name), content);
    const placed = args.map((arg) => {
      const [, name = '', path] = /^(\w+=)?([\w./-]+)$/.exec(arg) ?? [];
      if (path in FILES) return name + join(folder, path);
      return path?.startsWith('examples/') ? name + join(ROOT, path) : (servers.get(arg)?.url ?? arg);
    });
    const cluster = args.indexOf('--kafka');
    return cluster < 0 ? placed : placed.toSpliced(cluster, 2, '--from', '2m');
  }

  it('are found', () => expect(examples.length).toBeGreaterThan(15));

  it.each(examples)('run, in %s: %j', async (_, args) => {
    const { status, stdout, stderr } = await startRiffle(...local(args)).ended;
    expect(status, stderr).toBe(0);
    if (!args.includes('--contains')) expect(stdout).not.toBe('');
  });
});

it.each(PAGES)('has links that lead somewhere in $page', ({ page, text }) => {
  const anchorsOf = (path) =>
    [...readFileSync(path, 'utf8').matchAll(/^#+ (.*)/gm)].map(([, heading]) =>
      heading
        .toLowerCase()
        .replace(/[^\w -]/g, '')
        .replaceAll(' ', '-'),
    );
  const prose = text.replace(/^```.*?^```|`[^`\n]*`/gms, '');
  const broken = [...prose.matchAll(/\]\((?!http)([^)#]*)#?([^)]*)\)/g)].filter(([, file, anchor]) => {
    const path = file ? join(ROOT, dirname(page), file) : join(ROOT, page);
    return !existsSync(path) || (anchor && !anchorsOf(path).includes(anchor));
  });
  expect(broken.map(([link]) => link)).toEqual([]);
});

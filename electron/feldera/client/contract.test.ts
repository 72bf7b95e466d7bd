import { afterAll, beforeAll, describe, expect, it, vi } from 'vitest';
import { type FelderaDouble, startFelderaDouble } from '../../../e2e/doubles/feldera.ts';
import { tearDown, untilCompiled, untilDeployed } from '../lifecycle.ts';
import type { FelderaServer } from '../server.ts';
import { checkFeldera } from './check.ts';
import { openFeldera } from './open.ts';

const REAL = process.env.RIFFLE_TEST_FELDERA;
/** A real server takes minutes to compile. */
const SUITE = REAL ? { timeout: 900_000 } : {};
const signal = new AbortController().signal;
const PROGRAM = `CREATE TABLE Scans (id BIGINT NOT NULL, depot VARCHAR);
CREATE MATERIALIZED VIEW "PerDepot" AS SELECT depot, MAX(id) AS top FROM scans GROUP BY depot;`;

const SERVERS = [
  { name: 'the double, in small chunks', options: { chunkBytes: 61 } },
  ...(REAL ? [{ name: 'the real server', options: undefined }] : []),
];

// Only the client is used here, so that a real server can stand in. Each test goes on from the one before.
describe.each(SERVERS)('a Feldera client on $name', SUITE, ({ options }) => {
  const name = `contract-${crypto.randomUUID()}`;
  let double: FelderaDouble | undefined;
  let access;
  let server: FelderaServer;
  let pipeline;

  const push = (lines: string) => server.push(name, pipeline.tables[0], Buffer.from(lines), 'raw', signal);
  const processed = ({ token }) => vi.waitUntil(() => server.isComplete(name, token, signal), { timeout: 20_000 });
  const view = () => pipeline.views.find((each) => each.name === 'PerDepot');

  beforeAll(async () => {
    double = options && (await startFelderaDouble(options));
    const key = double?.apiKey ?? process.env.RIFFLE_FELDERA_API_KEY;
    access = { kind: 'feldera', url: double?.url ?? REAL, auth: key && { kind: 'bearer' }, secrets: { server: key } };
    server = openFeldera(access);
  });
  afterAll(() => tearDown(server, name, { signal }).finally(() => double?.stop()));

  it('checks the connection', async () => {
    expect(await checkFeldera(access, signal)).toMatchObject({ summary: expect.stringMatching(/^Feldera \d/) });
  });

  it('has bad SQL accepted, and then refused at its place', async () => {
    const code = PROGRAM.replace('MAX(id)', 'MAX(idd)');
    await server.create(name, code, '', signal);
    const start = code.indexOf('idd');
    await expect(untilCompiled(server, name, { signal })).rejects.toMatchObject({
      code: 'INVALID_QUERY',
      span: { start, end: start + 3 },
    });
    await expect(server.act(name, 'start', signal)).rejects.toMatchObject({
      reason: 'CannotStartWithCompilationError',
    });
    await expect(server.create(name, code, '', signal)).rejects.toMatchObject({ reason: 'DuplicateName' });
  });

  it('waits through the compilation for a start that came before its end', async () => {
    await server.update(name, PROGRAM, signal);
    await server.act(name, 'startPaused', signal);
    const onStage = vi.fn();
    await untilDeployed(server, name, 'Paused', { signal, onStage });
    expect(onStage).toHaveBeenLastCalledWith('Paused');
    pipeline = await untilCompiled(server, name, { signal });
    expect(pipeline.tables).toMatchObject([{ name: 'scans', columns: [{ nullable: false }, { typeText: 'VARCHAR' }] }]);
    expect(await server.pipelines(signal)).toContainEqual(expect.objectContaining({ name, deployment: 'Paused' }));
  });

  it('pushes to a paused pipeline, and hears every digit', async () => {
    const chunks = await server.listen(name, view(), { snapshot: false }, signal);
    await processed(await push('{"id":9007199254740993,"depot":"Oslo"}\n'));
    const { connectors } = await server.stats(name, signal);
    expect(connectors.filter(({ direction }) => direction === 'output')).toMatchObject([
      { name: expect.stringContaining('.api-'), relation: 'PerDepot', records: 1 },
    ]);
    let heard = '';
    for await (const chunk of chunks) {
      heard = chunk.toString();
      if (heard.includes('insert')) break;
    }
    expect(heard).toContain('[{"insert":{"depot":"Oslo","top":9007199254740993}}]');
  });

  it('tells of rejected rows, whose neighbours are kept', async () => {
    expect(await push('{"depot":"no id"}\n{"id":2,"depot":"Bergen"}\n')).toMatchObject({ kind: 'partly', rejected: 1 });
    await processed(await push(''));
    let rows = '';
    for await (const lines of server.query(name, 'SELECT depot FROM "PerDepot" ORDER BY depot', signal)) rows += lines;
    expect(rows).toBe('{"depot":"Bergen"}\n{"depot":"Oslo"}\n');
  });

  it("gives the server's reason for a refusal", async () => {
    const refused = (work, reason) => expect(work).rejects.toMatchObject({ code: 'FELDERA', reason });
    await refused(server.update(name, `${PROGRAM} `, signal), 'UpdateRestrictedToStopped');
    await refused(server.act(name, 'delete', signal), 'DeleteRestrictedToFullyStopped');
    await refused(server.query(name, 'SELECT * FROM scans', signal).next(), 'AdHocQueryError');
  });

  it('tears a running pipeline down', async () => {
    await server.act(name, 'resume', signal);
    await untilDeployed(server, name, 'Running', { signal });
    await tearDown(server, name, { signal });
    await expect(server.status(name, signal)).rejects.toMatchObject({ code: 'UNKNOWN_PIPELINE' });
  });
});

it("stops waiting for a pipeline that has crashed, with the server's message", async ({ onTestFinished }) => {
  const double = await startFelderaDouble({ apiKey: false });
  onTestFinished(() => double.stop());
  await double.define('p', PROGRAM, 'Paused');
  const waiting = untilDeployed(openFeldera({ kind: 'feldera', url: double.url }), 'p', 'Running', { signal });
  double.crash('p', 'Out of memory');
  await expect(waiting).rejects.toThrow('Out of memory');
});

import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { type RegistryDouble, startRegistryDouble } from '../../e2e/doubles/registry.ts';
import { clientOf, testSignal } from './testing/double.ts';

const REAL = process.env.RIFFLE_TEST_REGISTRY;

const SERVERS: { name: string; major?: 7 | 8 }[] = [
  { name: 'the double as 7.x', major: 7 },
  { name: 'the double as 8.x', major: 8 },
  ...(REAL ? [{ name: 'the real server' }] : []),
];

// Only the REST API is used here, so that a real server can stand in. It is left with the subjects made.
describe.each(SERVERS)('a registry client on $name', ({ major }) => {
  const run = `t${crypto.randomUUID().slice(0, 8)}`;
  let double: RegistryDouble | undefined;
  let url = REAL ?? '';

  beforeAll(async () => {
    double = major && (await startRegistryDouble({ major }));
    url = double?.url ?? url;
  });
  afterAll(() => double?.stop());

  async function rest(method: string, path: string, body?: object) {
    const headers = { 'content-type': 'application/vnd.schemaregistry.v1+json' };
    const response = await fetch(url + path, { method, headers, body: body && JSON.stringify(body) });
    return { status: response.status, body: await response.json() };
  }
  const at = (subject: string) => `/subjects/${encodeURIComponent(subject)}`;
  async function register(subject: string, schema: string | object, more = {}): Promise<number> {
    const text = typeof schema === 'string' ? schema : JSON.stringify(schema);
    const { status, body } = await rest('POST', `${at(subject)}/versions`, { schema: text, ...more });
    expect(status, body.message).toBe(200);
    return body.id;
  }
  const record = (name: string, ...fields: object[]) => ({ type: 'record', name, namespace: run, fields });
  const optional = (name: string) => ({ name, type: 'string', default: '' });
  const proto = (body: string) => `syntax = "proto3";\npackage ${run};\n${body}\n`;

  it('finds a schema by its id, which subjects share and a second registration keeps', async () => {
    const schema = record('Shared', optional('a'));
    const id = await register(`${run}-a-value`, schema);
    expect(await register(`${run}-a-value`, schema)).toBe(id);
    expect(await register(`${run}-b-value`, schema)).toBe(id);

    const registry = clientOf({ url });
    const found = await registry.schema(id, `${run}-unrelated-value`, testSignal());
    expect({ ...found, text: JSON.parse(found.text) }).toEqual({ type: 'AVRO', text: schema, references: [] });
    expect((await registry.subjectsOf(id, undefined, testSignal())).toSorted()).toEqual([
      `${run}-a-value`,
      `${run}-b-value`,
    ]);
  });

  it('lists subjects and versions, with holes, and finds a version by its GUID where it has one', async () => {
    const subject = `${run}-holes-value`;
    const ids = [];
    for (const name of ['a', 'b', 'c']) ids.push(await register(subject, record('Holes', optional(name))));
    await rest('DELETE', `${at(subject)}/versions/2`);

    const registry = clientOf({ url });
    expect(await registry.subjects(testSignal())).toContain(subject);
    expect(await registry.versions(subject, testSignal())).toEqual([1, 3]);
    const latest = await registry.version(subject, 'latest', testSignal());
    expect(latest).toMatchObject({ subject, version: 3, id: ids[2] });
    if (major) expect(latest.guid !== undefined).toBe(major === 8);
    expect(await registry.schema(latest.guid ?? latest.id, subject, testSignal())).toEqual(latest.schema);
    expect(await registry.entry(subject, 2, testSignal())).toMatchObject({ id: ids[1], type: 'AVRO' });
  });

  it('hides a soft-deleted subject while its id resolves', async () => {
    const subject = `${run}-gone-value`;
    const id = await register(subject, record('Gone'));
    await rest('DELETE', at(subject));

    const registry = clientOf({ url });
    expect(await registry.subjects(testSignal())).not.toContain(subject);
    await expect(registry.versions(subject, testSignal())).rejects.toMatchObject({ code: 'UNKNOWN_SCHEMA' });
    expect((await registry.schema(id, subject, testSignal())).text).toContain('Gone');
    await rest('DELETE', `${at(subject)}?permanent=true`);
    await expect(clientOf({ url }).schema(id, subject, testSignal())).rejects.toMatchObject({ code: 'UNKNOWN_SCHEMA' });
  });

  it('follows nested references whose subjects hold a slash, each once and after what it needs', async () => {
    const [unit, point] = [`${run}/unit.proto`, `${run}/geo/point.proto`];
    const importing = (...names: string[]) => ({
      schemaType: 'PROTOBUF',
      references: names.map((name) => ({ name, subject: name, version: 1 })),
    });
    await register(unit, proto('message Unit { string name = 1; }'), importing());
    await register(point, proto(`import "${unit}";\nmessage Point { Unit unit = 1; }`), importing(unit));
    const imports = `import "${point}";\nimport "${unit}";\nimport "google/protobuf/timestamp.proto";`;
    const scan = 'message Scan { Point at = 1; Unit unit = 2; google.protobuf.Timestamp time = 3; }';
    const id = await register(`${run}-scans-value`, proto(`${imports}\n${scan}`), importing(point, unit));

    const found = await clientOf({ url }).schema(id, `${run}-scans-value`, testSignal());
    expect(found.type).toBe('PROTOBUF');
    expect(found.references).toEqual([
      { name: unit, text: expect.stringContaining('message Unit') },
      { name: point, text: expect.stringContaining('message Point') },
    ]);
    expect(await rest('GET', `/subjects/${point}/versions/1`)).toMatchObject({
      status: 404,
      body: { error_code: 404 },
    });
  });

  it('keeps the ids and references of a context apart from the default one', async () => {
    const context = `:.${run}:`;
    const references = [{ name: `${run}.Part`, subject: `${run}-part`, version: 1 }];
    await register(`${run}-part`, record('Part', optional('outside')));
    await register(`${context}${run}-part`, record('Part', optional('inside')));
    const whole = record('Whole', { name: 'part', type: `${run}.Part` });
    const id = await register(`${context}${run}-whole-value`, whole, { references });

    for (const [base, subject] of [
      [url, `${context}${run}-whole-value`],
      [url, `${run}-whole-value`],
      [`${url}/contexts/.${run}/`, `${run}-whole-value`],
    ]) {
      const found = await clientOf({ url: base }).schema(id, subject, testSignal());
      expect(found.references).toEqual([{ name: `${run}.Part`, text: expect.stringContaining('inside') }]);
    }
  });

  it('tells a missing subject, version and id apart', async () => {
    const subject = `${run}-one-value`;
    await register(subject, record('One'));
    const codeOf = async (path: string) => (await rest('GET', path)).body.error_code;
    expect(await codeOf(`${at(`${run}-none`)}/versions/1`)).toBe(40401);
    expect(await codeOf(`${at(subject)}/versions/9`)).toBe(40402);
    expect(await codeOf('/schemas/ids/2000000000')).toBe(40403);

    const registry = clientOf({ url });
    await expect(registry.version(`${run}-none`, 'latest', testSignal())).rejects.toThrow(
      `has no subject "${run}-none"`,
    );
    await expect(registry.version(subject, 9, testSignal())).rejects.toThrow('has no version 9 of the subject');
    await expect(registry.schema(2e9, subject, testSignal())).rejects.toThrow('has no schema with the id 2000000000');
  });

  it('refuses a schema that is invalid or cannot read the last one', async () => {
    const path = `${at(`${run}-strict-value`)}/versions`;
    await register(`${run}-strict-value`, record('Strict', optional('a')));
    const next = JSON.stringify(record('Strict', optional('a'), { name: 'b', type: 'int' }));
    const refused = await rest('POST', path, { schema: next });
    expect(refused.status).toBe(409);
    expect(major === undefined ? [409, 40901] : [major === 7 ? 409 : 40901]).toContain(refused.body.error_code);
    expect(await rest('POST', path, { schema: '{' })).toMatchObject({ status: 422, body: { error_code: 42201 } });
  });
});

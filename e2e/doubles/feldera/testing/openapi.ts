import { existsSync, readFileSync } from 'node:fs';
import { Ajv } from 'ajv';
import { expect } from 'vitest';

/** Feldera's `openapi.json`, which is no part of the project. */
const FILE = new URL('../../../../../shared/protocols/feldera-openapi.json', import.meta.url);

/** OpenAPI 3.0 has `nullable` where JSON Schema has a union. */
function toJsonSchema(_, value) {
  if (value?.nullable !== true) return value;
  const { nullable, ...schema } = value;
  return { anyOf: [{ type: 'null' }, schema] };
}

const description = existsSync(FILE) ? JSON.parse(readFileSync(FILE, 'utf8'), toJsonSchema) : undefined;
const ajv = new Ajv({ strict: false, validateFormats: false, validateSchema: false, code: { optimize: false } });
if (description) ajv.addSchema({ components: description.components }, 'feldera');

/** Where the server differs from its description, and the double follows the server. */
const EXCEPTIONS = {
  'A wrong key gets 401, with no details': ({ status, body }) => status === 401 && !('details' in body),
  'Pausing or resuming what is not deployed gets 503, not 400': ({ status, path }) =>
    status === 503 && /(pause|resume)$/.test(path),
};

/** The description gives `json_data` as one object, where the server sends an array of them. */
function described({ path, body }) {
  return path.includes('/egress/') && body.json_data ? { ...body, json_data: body.json_data[0] } : body;
}

/** Checks a reply's status and its JSON, wherever the description is present. Egress is checked a chunk at a time. */
export function expectDescribed(reply: { method: string; path: string; status: number; body: unknown }) {
  if (!description || Object.values(EXCEPTIONS).some((applies) => applies(reply))) return;
  const { method, path, status } = reply;
  const template = path.replace(/(?<=pipelines\/)[^/]+/, '{pipeline_name}').replace(/(?<=gress\/).+/, '{table_name}');
  const response = description.paths[template]?.[method.toLowerCase()]?.responses[status];
  expect(response, `${method} ${template} is not described as answering ${status}`).toBeDefined();
  const schema = response.content?.['application/json']?.schema;
  if (!schema) return;
  const validate = ajv.getSchema(`feldera${(schema.items ?? schema).$ref}`);
  for (const item of schema.items ? reply.body : [described(reply)]) {
    expect(validate(item) ? [] : validate.errors, `${method} ${template} ${status}`).toEqual([]);
  }
}

import { unescape as unescapeUrl } from 'node:querystring';
import type { SchemaText } from '../../../shared/decoding.ts';
import { RiffleError } from '../../../shared/errors.ts';
import { type JsonValue, memberOf, parseSchemaJson, textOf } from '../json/tree.ts';

/** Gives relative names something to be relative to. Nothing is ever fetched. */
const BASE = 'schema://riffle/';

export interface SchemaDocument {
  readonly root: JsonValue;
  /** What its `$ref`s are relative to. */
  readonly url: string;
  /** Its `$id`, which may be a URN that nothing can be relative to. */
  readonly id: string;
}

/** A part of a schema, and the document that it is in. */
export interface Located {
  readonly schema: JsonValue | undefined;
  readonly document: SchemaDocument;
}

function resolveUrl(reference: string, base: string): string | undefined {
  const [path = ''] = reference.split('#');
  if (path === '') return base;
  return URL.canParse(path, base) ? new URL(path, base).href : undefined;
}

function parseDocument(text: string, foundAt: string): SchemaDocument {
  const root = parseSchemaJson(text);
  if (!(root instanceof Map) && typeof root !== 'boolean')
    throw new RiffleError('INVALID_SCHEMA', 'A JSON Schema must be an object.', {
      hint: 'Check that it is not of another format.',
    });
  const id = resolveUrl(textOf(root, '$id') ?? textOf(root, 'id') ?? '', foundAt) ?? foundAt;
  return { root, id, url: URL.canParse('sibling', id) ? id : foundAt };
}

function follow(value: JsonValue | undefined, step: string): JsonValue | undefined {
  const name = step.replaceAll('~1', '/').replaceAll('~0', '~');
  return Array.isArray(value) ? value[Number(name)] : memberOf(value, name);
}

/** A schema and those that it refers to. */
export class SchemaDocuments {
  readonly main: SchemaDocument;
  /** A reference's name is as some `$ref` has it, so it may be relative to any of the documents. */
  readonly byUrl = new Map<string, SchemaDocument>();

  constructor({ text, references }: SchemaText) {
    this.main = parseDocument(text, `${BASE}main`);
    this.byUrl.set(this.main.url, this.main).set(this.main.id, this.main);
    const bases = [this.main.url];
    for (const reference of references.toReversed()) {
      const urls = bases.flatMap((base) => resolveUrl(reference.name, base) ?? []);
      const foundAt = urls[0] ?? `${BASE}${bases.length}`;
      const parsed = parseDocument(reference.text, foundAt);
      // Schemas made from one template often share its `$id`.
      const document = this.byUrl.has(parsed.url) ? { ...parsed, url: foundAt } : parsed;
      for (const url of [document.url, document.id, ...urls]) if (!this.byUrl.has(url)) this.byUrl.set(url, document);
      bases.push(document.url);
    }
  }

  /** Follows JSON Pointers only: what an anchor names is not found. */
  resolve(reference: string, from: SchemaDocument): Located {
    const document = this.byUrl.get(resolveUrl(reference, from.url) ?? '');
    const [anchor, ...steps] = (reference.split('#')[1] ?? '').split('/');
    if (!document || anchor !== '') return { schema: undefined, document: from };
    return { schema: steps.map((step) => unescapeUrl(step)).reduce(follow, document.root), document };
  }
}

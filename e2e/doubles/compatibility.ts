import type { NewSchema } from './schema-store.ts';

function avroFields({ schema, schemaType = 'AVRO' }: NewSchema): { name: string; default?: unknown }[] {
  return (schemaType === 'AVRO' ? JSON.parse(schema).fields : undefined) ?? [];
}

/**
 * Why `next` could not read what `previous` wrote. A real registry knows many more rules than these two: a change of
 * format, and a new top-level Avro field with no default.
 */
export function incompatibilities(previous: NewSchema, next: NewSchema): string[] {
  if ((previous.schemaType ?? 'AVRO') !== (next.schemaType ?? 'AVRO')) return ['The schema is of another type.'];
  const known = new Set(avroFields(previous).map(({ name }) => name));
  return avroFields(next)
    .filter((field) => known.size > 0 && !known.has(field.name) && !('default' in field))
    .map(({ name }) => `The new field '${name}' has no default value.`);
}

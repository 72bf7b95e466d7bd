export const schemaCalls = {};

export type SchemaOutputs = {};

import { type ErrorInfo, RiffleError, toErrorInfo } from '../../shared/errors.ts';
import type { Property, Statement } from '../../shared/ksql/ast.ts';
import { Catalog, type Declaration } from '../../shared/ksql/check/catalog.ts';
import { checkSelect } from '../../shared/ksql/check/select.ts';
import { parseStatement } from '../../shared/ksql/parser.ts';
import { splitStatements } from '../../shared/ksql/script.ts';
import { Samples } from '../engine/sample.ts';

/** The checker knows no registry. JSON holds the same columns as the formats that need one. */
export function withoutSchemas<Each extends Statement>(statement: Each): Each {
  if (!('properties' in statement)) return statement;
  const properties = statement.properties.map(({ name, value }): Property => {
    const needsSchema =
      /^(KEY_|VALUE_)?FORMAT$/i.test(name.text) &&
      value.kind === 'string' &&
      /^(AVRO|PROTOBUF|JSON_SR)/i.test(value.value);
    return { name, value: needsSchema ? { ...value, value: 'JSON' } : value };
  });
  return { ...statement, properties };
}

/** Checks by a server's rules, with these declarations already there. */
export function serverCatalog(present: readonly Declaration[] = []): Catalog {
  return new Catalog(new Samples().environment(true), present.map(withoutSchemas));
}

/** The first thing that a server would refuse in the very text that it is to get. */
export function refusalOf(script: string, present: readonly Declaration[] = []): ErrorInfo | undefined {
  const catalog = serverCatalog(present);
  try {
    for (const span of splitStatements(script)) {
      const statement = withoutSchemas(parseStatement(script, span));
      if (statement.kind === 'select') checkSelect(statement, catalog);
      else if ('properties' in statement) catalog.apply(statement);
    }
    return undefined;
  } catch (error) {
    if (error instanceof RiffleError) return toErrorInfo(error);
    throw error;
  }
}

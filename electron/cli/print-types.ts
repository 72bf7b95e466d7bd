import { withoutChoices } from '../../shared/fluent/by-type.ts';
import type { Statement } from '../../shared/ksql/ast.ts';
import { Shape } from '../../shared/ksql/check/shape.ts';
import { savedCatalog } from '../engine/fluent-statements.ts';
import { type RequestText, readStatements } from '../engine/request-statements.ts';
import { sampleTopic } from '../engine/sample-fields.ts';
import { openKsqlDb } from '../ksqldb/client/open.ts';
import { serverAccess } from './cluster-access.ts';
import { connect, namedServer } from './connect.ts';
import { chooseDecoders } from './decoder-options.ts';
import { interruptSignal } from './interrupt.ts';
import type { QueryOptions } from './options.ts';

/** The statements as the connection's schemas or records settle them, such as whether `.length` is of an array. */
export async function withTypes(request: RequestText, options: QueryOptions): Promise<readonly Statement[]> {
  const signal = interruptSignal();
  const server = await namedServer(options);
  if (server?.kind === 'ksqldb') {
    const listed = await openKsqlDb(serverAccess(server)).sources(signal);
    const sources = listed.map(({ name, fields }) => ({ name, columns: fields }));
    return (await readStatements({ ...request, sources })).statements;
  }

  const decoders = options.keyFormat || options.valueFormat ? [await chooseDecoders(options)] : undefined;
  const { source, declarations = [] } = await connect(options);
  const shapes = new Map<string, Shape>();
  const read = async (): Promise<readonly Statement[]> => {
    const sources = savedCatalog(declarations, (topic) => {
      const shape = shapes.get(topic) ?? new Shape();
      shapes.set(topic, shape);
      return shape;
    });
    return (await readStatements({ ...request, declarations, sources })).statements;
  };
  try {
    // The first pass shows which topics the answer rests on.
    const unsampled = await read();
    const listed = new Set((await source.listTopics(signal)).map(({ name }) => name.toUpperCase()));
    const topics: string[] = [];
    for (const topic of shapes.keys())
      if (listed.has(topic.toUpperCase()) || (await source.locate?.(topic, signal))) topics.push(topic);
    if (topics.length === 0) return unsampled;
    for (const topic of topics) shapes.set(topic, (await sampleTopic(topic, source, signal, { decoders })).shape);
    return withoutChoices(await read());
  } finally {
    await source.close();
  }
}

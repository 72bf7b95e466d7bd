import { z } from 'zod';
import { declarationsOf } from '../../../shared/feldera-sql/statements.ts';
import { parseReply } from '../../network/json-reply.ts';

const transportSchema = z.object({
  name: z.string(),
  config: z
    .object({
      follow: z.boolean().optional(),
      mode: z.string().optional(),
      end_version: z.number().nullish(),
      plan: z.array(z.object({ limit: z.number().nullish() })).optional(),
    })
    .catch({}),
});
const connectorsSchema = z.array(z.object({ transport: transportSchema }));

const STREAMS = new Map([
  ['kafka_input', 'Kafka'],
  ['nats_input', 'NATS'],
  ['pub_sub_input', 'Pub/Sub'],
  ['postgres_cdc_input', "a database's changes"],
]);

function endlessSource({ name, config }: z.infer<typeof transportSchema>): string | undefined {
  const { follow, mode, end_version, plan = [{}] } = config;
  if (name === 'file_input' && follow) return 'a file that it follows';
  if (name === 'delta_table_input' && mode !== 'snapshot' && typeof end_version !== 'number')
    return "a Delta table's changes";
  if (name === 'datagen' && plan.some(({ limit }) => typeof limit !== 'number')) return 'a generator with no limit';
  return STREAMS.get(name);
}

/** Says which of a program's inputs never ends, if there is one. */
export function endlessInput(program: string): string | undefined {
  for (const { kind, name, withClause } of declarationsOf(program)) {
    const json = kind === 'table' && withClause?.properties?.find(({ key }) => key === 'connectors')?.value;
    const connectors = json ? connectorsSchema.safeParse(parseReply(Buffer.from(json))).data : undefined;
    const source = connectors?.map(({ transport }) => endlessSource(transport)).find(Boolean);
    if (source) return `The table ${name} reads from ${source}, so its input never ends.`;
  }
  return undefined;
}

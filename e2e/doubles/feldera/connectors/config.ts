import { z } from 'zod';
import { messageOf } from '../refusal.ts';
import type { TableDeclaration, ViewDeclaration } from '../sql/declarations.ts';
import { SqlFault } from '../sql/tokens.ts';

const partSchema = z.object({ name: z.string(), config: z.record(z.string(), z.unknown()).default({}) });
const connectorsSchema = z.array(
  z.object({
    name: z.string().optional(),
    paused: z.boolean().default(false),
    transport: partSchema,
    format: partSchema.optional(),
  }),
);

export type Config = z.infer<typeof partSchema>['config'];
export type Connector = z.infer<typeof connectorsSchema>[number] & { readonly endpoint: string };

export function connectorsOf({ name, properties }: TableDeclaration | ViewDeclaration): Connector[] {
  const token = properties.find(({ key }) => key.value === 'connectors')?.value;
  if (!token) return [];
  try {
    return connectorsSchema
      .parse(JSON.parse(token.value))
      .map((connector, at) => ({ ...connector, endpoint: `${name}.${connector.name ?? `unnamed-${at}`}` }));
  } catch (error) {
    const cause = error instanceof z.ZodError ? z.prettifyError(error) : messageOf(error);
    throw new SqlFault(token, `The connectors of '${name}' are not valid: ${cause}`, 'ConnectorGenerationError');
  }
}

/** A reference is a whole value, never a part of one. The double has no Kubernetes secrets. */
export function resolved(config: Config, env: Readonly<Record<string, string>>): Config {
  const resolve = (value: unknown): unknown => {
    const [reference, kind, name = ''] = (typeof value === 'string' && /^\$\{(env|secret):(.*)\}$/.exec(value)) || [];
    if (!reference) return value;
    if (kind === 'env' && Object.hasOwn(env, name)) return env[name];
    throw new Error(`the reference ${reference} could not be resolved`);
  };
  return Object.fromEntries(Object.entries(config).map(([key, value]) => [key, resolve(value)]));
}

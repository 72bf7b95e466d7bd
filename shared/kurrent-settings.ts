import { z } from 'zod';
import { registrySchema, type Secrets } from './kafka-settings.ts';

export const kurrentSettingsSchema = z.object({
  kind: z.literal('kurrent'),
  /** Comma-separated `host[:port]` addresses, as typed. */
  hosts: z.string().trim().min(1).max(4000),
  /** Asks by gossip which node to use. Several hosts imply it. */
  discover: z.boolean().optional(),
  /** By default the leader. */
  nodePreference: z.enum(['leader', 'follower', 'random', 'readOnlyReplica']).optional(),
  /** Without `tls`, the connection is in plain text. */
  ...registrySchema.pick({ auth: true, tls: true }).shape,
});
export type KurrentSettings = z.infer<typeof kurrentSettingsSchema>;

/** All that it takes to connect. It never goes to the window or the disk. */
export type KurrentAccess = KurrentSettings & { readonly secrets?: Pick<Secrets, 'server' | 'key' | 'trustStore'> };

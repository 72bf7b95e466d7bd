import { z } from 'zod';
import { registrySchema, type Secrets } from './kafka-settings.ts';

/** A server is reached as a registry is: by its URL, with a password or a token, and TLS. */
export const ksqlDbSettingsSchema = registrySchema.extend({ kind: z.literal('ksqldb') });
export type KsqlDbSettings = z.infer<typeof ksqlDbSettingsSchema>;

/** All that it takes to connect. It never goes to the window or the disk. */
export type KsqlDbAccess = KsqlDbSettings & { readonly secrets?: Pick<Secrets, 'server' | 'key' | 'trustStore'> };

import { z } from 'zod';
import { registrySchema, type Secrets } from './kafka-settings.ts';

/** Its API key is the bearer token. */
export const felderaSettingsSchema = registrySchema.extend({ kind: z.literal('feldera') });
export type FelderaSettings = z.infer<typeof felderaSettingsSchema>;

/** All that it takes to connect. It never goes to the window or the disk. */
export type FelderaAccess = FelderaSettings & { readonly secrets?: Pick<Secrets, 'server' | 'key' | 'trustStore'> };

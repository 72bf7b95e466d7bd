import { z } from 'zod';
import { CONNECTION_COLOURS } from './connection-colours.ts';
import { felderaSettingsSchema } from './feldera-settings.ts';
import { kafkaSettingsSchema } from './kafka-settings.ts';
import { ksqlDbSettingsSchema } from './ksqldb-settings.ts';
import { kurrentSettingsSchema } from './kurrent-settings.ts';

const identity = {
  id: z.string().min(1).max(100),
  name: z.string().trim().min(1).max(200),
  colour: z.enum(CONNECTION_COLOURS).optional(),
};

/** A connection that the user adds and the workspace keeps. */
export const savedConnectionSchema = z.discriminatedUnion('kind', [
  kafkaSettingsSchema.extend(identity),
  ksqlDbSettingsSchema.extend(identity),
  kurrentSettingsSchema.extend(identity),
  felderaSettingsSchema.extend(identity),
]);

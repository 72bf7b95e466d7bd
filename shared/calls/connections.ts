import { z } from 'zod';
import type { ConnectionCheck } from '../connection-check.ts';
import { savedConnectionSchema, type TopicInfo } from '../connections.ts';
import { id } from './fields.ts';

export const connectionCalls = {
  'connection.save': savedConnectionSchema,
  'connection.remove': z.object({ connectionId: id }),
  'connection.test': savedConnectionSchema,
  'connection.topics': z.object({ connectionId: id }),
  'connection.allowWrites': z.object({ connectionId: id, allowed: z.boolean() }),
};

export interface ConnectionOutputs {
  'connection.test': ConnectionCheck;
  'connection.topics': readonly TopicInfo[];
}

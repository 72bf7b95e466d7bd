import { z } from 'zod';
import {
  type ConfigEntry,
  type GroupDetail,
  type GroupList,
  newTopicSchema,
  offsetChangeSchema,
  type PartitionDetail,
  type ResetRow,
  resetRequestSchema,
} from '../admin.ts';
import { id } from './fields.ts';

const connection = z.object({ connectionId: id });
const topic = connection.extend({ topic: z.string() });
const group = connection.extend({ group: z.string() });

export const adminCalls = {
  'topic.partitions': topic,
  'topic.configuration': topic,
  'topic.create': connection.extend(newTopicSchema.shape),
  'topic.delete': topic,
  /** Names, states and types alone, which take one request to each broker. */
  'groups.list': connection,
  /** With members and lag. A `topic` keeps only the groups that read it, and only their lag on it. */
  'groups.summarize': topic.partial({ topic: true }),
  'group.describe': group,
  'group.previewReset': connection.extend(resetRequestSchema.shape),
  /** Takes the rows of a preview. */
  'group.reset': group.extend({ changes: z.array(offsetChangeSchema).min(1) }),
};

export interface AdminOutputs {
  'topic.partitions': readonly PartitionDetail[];
  'topic.configuration': readonly ConfigEntry[];
  'groups.list': GroupList;
  'groups.summarize': GroupList;
  'group.describe': GroupDetail;
  'group.previewReset': readonly ResetRow[];
}

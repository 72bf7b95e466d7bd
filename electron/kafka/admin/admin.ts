import type {
  ConfigEntry,
  GroupDetail,
  GroupList,
  NewTopic,
  OffsetChange,
  PartitionDetail,
  ResetRequest,
  ResetRow,
} from '../../../shared/admin.ts';

/** A connection's topics and groups. Whether writes are allowed is for the caller to say; `permit` ends one early. */
export interface Admin {
  partitions(topic: string): Promise<readonly PartitionDetail[]>;
  configuration(topic: string): Promise<readonly ConfigEntry[]>;
  createTopic(topic: NewTopic, permit?: AbortSignal): Promise<void>;
  deleteTopic(topic: string, permit?: AbortSignal): Promise<void>;
  listGroups(): Promise<GroupList>;
  summarizeGroups(topic?: string): Promise<GroupList>;
  describeGroup(group: string): Promise<GroupDetail>;
  previewReset(request: ResetRequest): Promise<readonly ResetRow[]>;
  reset(group: string, changes: readonly OffsetChange[], permit?: AbortSignal): Promise<void>;
}

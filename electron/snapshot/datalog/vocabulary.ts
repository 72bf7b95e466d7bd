export const RECORD_PREFIX = 'kafka.record/';
export const RECORD_PARTS = ['topic', 'partition', 'offset', 'timestamp', 'key', 'value', 'tombstone'] as const;
export type RecordPart = (typeof RECORD_PARTS)[number];
export const RECORD_ATTRIBUTES = RECORD_PARTS.map((part) => RECORD_PREFIX + part);
export const TOPIC = `${RECORD_PREFIX}topic`;
export const TIMESTAMP = `${RECORD_PREFIX}timestamp`;
export const ENTITY_ID = 'db/id';

import { z } from 'zod';
import { savedConnectionSchema } from './connections.ts';
import { readRangeSchema } from './request-schemas.ts';

const queryTabSchema = z.object({
  kind: z.literal('query'),
  id: z.string().min(1),
  title: z.string(),
  /** May name a connection that has since been removed; the tab and its text stay. */
  connectionId: z.string(),
  text: z.string(),
  range: readRangeSchema,
  timeField: z.string().optional(),
});
export type QueryTab = z.infer<typeof queryTabSchema>;

export const tabsSchema = z.object({
  tabs: z.array(z.discriminatedUnion('kind', [queryTabSchema])),
  activeTabId: z.string().optional(),
});
export type Tabs = z.infer<typeof tabsSchema>;

export const workspaceSchema = tabsSchema.extend({ connections: z.array(savedConnectionSchema) });
export type Workspace = z.infer<typeof workspaceSchema>;

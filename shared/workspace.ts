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
  currentState: z.boolean().optional(),
});
export type QueryTab = z.infer<typeof queryTabSchema>;

export const tabsSchema = z.object({
  tabs: z.array(z.discriminatedUnion('kind', [queryTabSchema])),
  activeTabId: z.string().optional(),
});
export type Tabs = z.infer<typeof tabsSchema>;

export const declarationSchema = z.object({
  connectionId: z.string(),
  kind: z.enum(['STREAM', 'TABLE', 'TYPE', 'INSERT']),
  name: z.string(),
  text: z.string(),
});
export type WorkspaceDeclaration = z.infer<typeof declarationSchema>;

export const workspaceSchema = tabsSchema.extend({
  connections: z.array(savedConnectionSchema),
  /** In the order in which they were made. */
  declarations: z.array(declarationSchema).optional(),
});
export type Workspace = z.infer<typeof workspaceSchema>;

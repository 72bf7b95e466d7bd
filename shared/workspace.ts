import { z } from 'zod';
import { searchSchema, topicViewSchema } from './browse.ts';
import { shownSchema } from './calls/profiles.ts';
import { streamQuerySchema } from './calls/streams.ts';
import { chartSettingsSchema } from './chart-settings.ts';
import { savedConnectionSchema } from './connection-schema.ts';
import { fileSourceSchema } from './files.ts';
import { gridSettingsSchema, timeZoneSchema } from './grid-settings.ts';
import { panelSizesSchema } from './layout.ts';
import { readRangeSchema } from './range-schema.ts';
import { relationSchema } from './related-events.ts';
import { listenSchema, queryRequestSchema } from './request-schemas.ts';
import { savedPlaceSchema, streamViewSchema } from './stream-view.ts';

const queryTabSchema = z.object({
  kind: z.literal('query'),
  id: z.string().min(1),
  title: z.string(),
  /** May name a connection that has since been removed; the tab and its text stay. */
  connectionId: z.string(),
  text: z.string(),
  range: readRangeSchema,
  timeField: z.string().optional(),
  panels: panelSizesSchema.optional(),
  grid: gridSettingsSchema.optional(),
  shown: shownSchema.optional(),
  currentState: z.boolean().optional(),
  /** On a Feldera server, the one to query. */
  pipeline: z.string().optional(),
  /** The saved query that Save replaces. */
  savedId: z.string().optional(),
  chart: chartSettingsSchema.optional(),
  ...queryRequestSchema.pick({ language: true, properties: true, variables: true, snapshots: true }).shape,
});
export type QueryTab = z.infer<typeof queryTabSchema>;

/** Its `variables` hold the values that its parameters had last. */
const savedQuerySchema = queryTabSchema.omit({ kind: true, panels: true, savedId: true });
export type SavedQuery = z.infer<typeof savedQuerySchema>;

/** Members of a test file that Riffle has no use for, each with its JSON text, kept for when it is saved. */
const otherMembers = z.array(z.tuple([z.string(), z.string()])).optional();

export const testDraftSchema = z.object({
  cases: z
    .array(
      z.object({
        id: z.string().min(1),
        name: z.string(),
        statements: z.string(),
        /** As typed, a record to a line, like `outputs`. */
        inputs: z.string(),
        outputs: z.string(),
        /** The JSON of `expectedException`. */
        refusal: z.string().optional(),
        others: otherMembers,
      }),
    )
    .min(1),
  others: otherMembers,
});

/** Its connection is only where records are captured from. */
const testTabSchema = queryTabSchema
  .pick({ id: true, title: true, connectionId: true, panels: true })
  .extend({ kind: z.literal('test'), caseId: z.string().optional(), ...testDraftSchema.shape });
export type TestTab = z.infer<typeof testTabSchema>;

const connectionTabSchema = queryTabSchema.pick({ id: true, title: true, connectionId: true, panels: true });

const topicTabSchema = connectionTabSchema.extend({
  kind: z.literal('topic'),
  grid: gridSettingsSchema.optional(),
  shown: shownSchema.optional(),
  topic: z.string(),
  section: z.enum(['Records', 'Partitions', 'Configuration', 'Consumers', 'Schema']),
  range: readRangeSchema,
  /** The user chose where the range starts. Otherwise a search or a filter covers the whole topic. */
  rangeChosen: z.boolean().optional(),
  search: searchSchema.optional(),
  uncommitted: z.boolean().optional(),
});
export type TopicTab = z.infer<typeof topicTabSchema>;

const streamTabSchema = connectionTabSchema.extend({
  kind: z.literal('stream'),
  grid: gridSettingsSchema.optional(),
  shown: shownSchema.optional(),
  ...streamViewSchema.shape,
  layout: z.enum(['Timeline', 'Grid']).optional(),
  /** How far `$all` has been followed. */
  checkpoint: savedPlaceSchema.optional(),
});
export type StreamTab = z.infer<typeof streamTabSchema>;

const relatedTabSchema = connectionTabSchema.extend({ kind: z.literal('related'), relation: relationSchema });
export type RelatedTab = z.infer<typeof relatedTabSchema>;

const streamsTabSchema = connectionTabSchema.extend({
  kind: z.literal('streams'),
  query: streamQuerySchema.optional(),
});
export type StreamsTab = z.infer<typeof streamsTabSchema>;

const groupsTabSchema = connectionTabSchema.extend({ kind: z.literal('groups'), group: z.string().optional() });
export type GroupsTab = z.infer<typeof groupsTabSchema>;

/** Shows one group, the groups of one stream, or every group. */
const subscriptionsTabSchema = connectionTabSchema.extend({
  kind: z.literal('subscriptions'),
  stream: z.string().optional(),
  group: z.string().optional(),
});
export type SubscriptionsTab = z.infer<typeof subscriptionsTabSchema>;

const schemasTabSchema = connectionTabSchema.extend({ kind: z.literal('schemas'), subject: z.string().optional() });
export type SchemasTab = z.infer<typeof schemasTabSchema>;

/** Of a stream, a table or a query on a ksqlDB server. */
const detailsTabSchema = connectionTabSchema.extend({
  kind: z.literal('details'),
  of: z.enum(['source', 'query']),
  name: z.string(),
});
export type DetailsTab = z.infer<typeof detailsTabSchema>;

/** A view of a Feldera pipeline. */
const viewTabSchema = connectionTabSchema.extend({
  kind: z.literal('view'),
  grid: gridSettingsSchema.optional(),
  shown: shownSchema.optional(),
  pipeline: z.string(),
  chart: chartSettingsSchema.optional(),
  ...listenSchema.omit({ start: true }).shape,
});
export type ViewTab = z.infer<typeof viewTabSchema>;

/** A Feldera program. It has no `name` until its pipeline is created. */
const pipelineTabSchema = connectionTabSchema.extend({
  kind: z.literal('pipeline'),
  name: z.string().optional(),
  text: z.string(),
  /** The server's program when it was last loaded or sent, by which someone else's change shows. */
  base: z.string().optional(),
});
export type PipelineTab = z.infer<typeof pipelineTabSchema>;

/** The welcome tab and the query history, whose connection is always the Sandbox. */
const pageTabSchema = connectionTabSchema.extend({ kind: z.enum(['welcome', 'queryLog']) });
export type PageTab = z.infer<typeof pageTabSchema>;

export type Tab =
  | QueryTab
  | TestTab
  | PipelineTab
  | TopicTab
  | ViewTab
  | StreamTab
  | StreamsTab
  | RelatedTab
  | GroupsTab
  | SubscriptionsTab
  | SchemasTab
  | DetailsTab
  | PageTab;

export const tabsSchema = z.object({
  tabs: z.array(
    z.discriminatedUnion('kind', [
      queryTabSchema,
      testTabSchema,
      pipelineTabSchema,
      topicTabSchema,
      viewTabSchema,
      streamTabSchema,
      streamsTabSchema,
      relatedTabSchema,
      groupsTabSchema,
      subscriptionsTabSchema,
      schemasTabSchema,
      detailsTabSchema,
      pageTabSchema,
    ]),
  ),
  activeTabId: z.string().optional(),
  layout: panelSizesSchema.optional(),
  timeZone: timeZoneSchema.optional(),
  /** These outlast their tabs. */
  topicViews: z.array(topicViewSchema.extend({ connectionId: z.string(), topic: z.string() })).optional(),
  savedQueries: z.array(savedQuerySchema).optional(),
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
  files: z.array(fileSourceSchema).optional(),
  /** In the order in which they were made. */
  declarations: z.array(declarationSchema).optional(),
});
export type Workspace = z.infer<typeof workspaceSchema>;

import { z } from 'zod';
import type { ConnectionCheck } from '../connection-check.ts';
import { savedConnectionSchema } from '../connection-schema.ts';
import type { SavedConnection, TopicInfo } from '../connections.ts';
import type { SecretName } from '../kafka-secrets.ts';
import { type KafkaSettings, secretsSchema } from '../kafka-settings.ts';
import { id } from './fields.ts';

const connectionId = z.object({ connectionId: id });

/** `secrets` are those typed in the form. One left out is the imported or the saved one; empty text means none. */
const formSchema = z.object({ connection: savedConnectionSchema, secrets: secretsSchema });
export type ConnectionForm = z.infer<typeof formSchema>;

export const connectionCalls = {
  'connection.save': formSchema,
  'connection.remove': connectionId,
  /** Ends the test before it. */
  'connection.test': formSchema,
  'connection.cancelTest': z.object({}),
  'connection.secrets': connectionId,
  /** Without `text`, main asks for a file. It keeps the config's secrets until the form closes. */
  'connection.importConfig': connectionId.extend({ text: z.string().optional() }),
  'connection.closeForm': z.object({}),
  'connection.chooseFile': z.object({ title: z.string().max(200) }),
  'connection.topics': connectionId,
  'connection.allowWrites': connectionId.extend({ allowed: z.boolean() }),
};

/** All that the window learns of a connection's secrets. */
export interface SecretsStatus {
  readonly saved: readonly SecretName[];
  /** Given once, and to be entered again. */
  readonly lost: readonly SecretName[];
  readonly whyMemoryOnly?: string;
}

/** What a client config asks for that Riffle does not do. */
export interface ConfigProblem {
  readonly message: string;
  /** Without this, the connection is not the one that the config describes. */
  readonly blocking?: boolean;
}

export interface ImportedConfig {
  /** What the config leaves out is empty text: many have no `bootstrap`. */
  readonly settings: KafkaSettings;
  readonly secrets: readonly SecretName[];
  readonly unused: readonly string[];
  readonly problems: readonly ConfigProblem[];
}

export interface ConnectionOutputs {
  /** As it was saved: without any `user:password@`. */
  'connection.save': SavedConnection;
  /** Nothing when it was cancelled. */
  'connection.test': ConnectionCheck | undefined;
  'connection.secrets': SecretsStatus;
  'connection.importConfig': ImportedConfig | undefined;
  'connection.chooseFile': string | undefined;
  'connection.topics': readonly TopicInfo[];
}

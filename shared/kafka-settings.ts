import { z } from 'zod';

const text = z.string().trim().min(1).max(4000);

/** Files are named, not copied, so that a renewed certificate is picked up. */
const tlsSchema = z.object({
  /** PEM or PKCS#12. Without it, the usual public authorities are trusted. */
  caFile: text.optional(),
  /** PEM, with its key unless there is a `keyFile`; or PKCS#12. */
  certificateFile: text.optional(),
  keyFile: text.optional(),
});
export type TlsSettings = z.infer<typeof tlsSchema>;

const saslSchema = z.discriminatedUnion('mechanism', [
  z.object({ mechanism: z.enum(['PLAIN', 'SCRAM-SHA-256', 'SCRAM-SHA-512']), username: text }),
  z.object({
    mechanism: z.literal('OAUTHBEARER'),
    tokenUrl: text,
    clientId: text,
    scope: text.optional(),
    extensions: z.record(z.string(), z.string()).optional(),
  }),
  z.object({ mechanism: z.literal('AWS_MSK_IAM'), region: text, profile: text.optional(), roleArn: text.optional() }),
]);
export type SaslSettings = z.infer<typeof saslSchema>;

export const registrySchema = z.object({
  url: text,
  auth: z
    .discriminatedUnion('kind', [
      z.object({ kind: z.literal('basic'), username: text }),
      z.object({ kind: z.literal('bearer') }),
    ])
    .optional(),
  tls: tlsSchema.optional(),
});
export type RegistrySettings = z.infer<typeof registrySchema>;

export const kafkaSettingsSchema = z.object({
  kind: z.literal('kafka'),
  /** Comma-separated `host:port` addresses, as typed. */
  bootstrap: text,
  maxBytesPerSecond: z.number().positive().optional(),
  tls: tlsSchema.optional(),
  sasl: saslSchema.optional(),
  /** SOCKS5. The registry and the token endpoint are reached through it too. */
  proxy: z.object({ address: text, username: text.optional() }).optional(),
  /** Where to dial in place of the `host:port` that a broker advertises. */
  addressMap: z.array(z.object({ advertised: text, local: text })).optional(),
  registry: registrySchema.optional(),
});
export type KafkaSettings = z.infer<typeof kafkaSettingsSchema>;

export const secretsSchema = z
  .object({
    /** SASL's password, or OAuth's client secret. */
    sasl: z.string(),
    /** The passphrase of the client's key or PKCS#12 file. */
    key: z.string(),
    /** The password of a PKCS#12 `caFile`. */
    trustStore: z.string(),
    proxy: z.string(),
    /** The registry's password or bearer token. */
    registry: z.string(),
    registryKey: z.string(),
    registryTrustStore: z.string(),
    /** A ksqlDB, KurrentDB or Feldera server's password or bearer token. */
    server: z.string(),
  })
  .partial();
export type Secrets = z.infer<typeof secretsSchema>;

/** All that it takes to connect. It goes from main to a run's process, and never to the window or the disk. */
export type KafkaAccess = KafkaSettings & { readonly secrets?: Secrets };

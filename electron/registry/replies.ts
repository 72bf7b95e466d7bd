import { type ZodType, z } from 'zod';
import { RiffleError } from '../../shared/errors.ts';
import { serverSays } from '../network/failures.ts';
import type { HttpResponse } from '../network/http.ts';

export const subjects = z.array(z.string());

export const versions = z.array(z.number());

export const uses = z.array(z.object({ subject: z.string() }));

/** Servers leave out what is empty, and those before 8.0 leave out Avro's type. */
export const schema = z.object({
  schema: z.string(),
  schemaType: z.enum(['AVRO', 'PROTOBUF', 'JSON']).default('AVRO'),
  references: z
    .array(z.object({ name: z.string(), subject: z.string(), version: z.number() }))
    .nullish()
    .transform((references) => references ?? []),
  subject: z.string().optional(),
});

export const version = schema.extend({
  subject: z.string(),
  version: z.number(),
  id: z.number(),
  guid: z.string().optional(),
});

const failure = z.object({ error_code: z.number().optional(), message: z.string().default('') });

const GATEWAY_STATUSES = [408, 429, 502, 503, 504];
const CHECK_URL = 'Check the URL: a registry usually listens on port 8081, with no path.';

interface Asked {
  readonly url: string;
  readonly sought?: string;
  readonly isRecent?: boolean;
  /** A server's words are not quoted if they repeat one. */
  readonly secrets: readonly string[];
}

function parseJson(body: Buffer): unknown {
  try {
    return JSON.parse(body.toString());
  } catch {
    // Proxies answer in HTML, which the caller reports by its status.
    return undefined;
  }
}

function refusal({ status, body }: HttpResponse, { url, sought, isRecent, secrets }: Asked): RiffleError {
  const said = failure.safeParse(parseJson(body)).data;
  const registry = `The Schema Registry at ${url}`;
  const sentence = `${registry} answered ${status}${serverSays(said?.message, secrets)}.`;
  if (status === 401) {
    const hint = "Check the registry's user name and password, or its token. They are not the brokers'.";
    return new RiffleError('AUTHENTICATION', `${registry} wants credentials, or refused these (401).`, { hint });
  }
  if (status === 403) return new RiffleError('FORBIDDEN', sentence, { hint: 'Ask for read access to the subject.' });
  // The bare code 404 is for a path that the server does not know.
  if (status === 404 && said && sought && (said.error_code !== 404 || isRecent)) {
    const hint = 'Check that this is the registry, and the context, that the producers use.';
    return new RiffleError('UNKNOWN_SCHEMA', `${registry} has no ${sought}.`, { hint });
  }
  if (GATEWAY_STATUSES.includes(status)) {
    const hint = status === 429 ? 'It is limiting requests. Try again in a minute.' : 'Try again when it is back.';
    return new RiffleError('UNREACHABLE', sentence, { hint });
  }
  if (status >= 300 && status < 400) {
    const hint = 'Riffle follows no redirect, as it would take the credentials along. Enter the final URL.';
    return new RiffleError('INVALID_SETTINGS', `${registry} redirects elsewhere (${status}).`, { hint });
  }
  return new RiffleError('REGISTRY', sentence, { hint: status < 500 ? CHECK_URL : "See the registry's own log." });
}

export function readReply<Reply>(response: HttpResponse, reply: ZodType<Reply>, asked: Asked): Reply {
  if (response.status !== 200) throw refusal(response, asked);
  const parsed = reply.safeParse(parseJson(response.body));
  if (parsed.success) return parsed.data;
  throw new RiffleError('REGISTRY', `${asked.url} did not answer as a Schema Registry does.`, { hint: CHECK_URL });
}

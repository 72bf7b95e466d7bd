import { z } from 'zod';
import { type LoggedQuery, loggedQuerySchema, type RunEnd, runEndSchema } from '../../shared/calls/query-log.ts';

const VERSION = 1;

/** Each line has its own version, so that an older and a newer Riffle can add to one file. */
const versionSchema = z.object({ version: z.number() });
const endSchema = runEndSchema.extend({ of: z.string() });

interface LogContent {
  /** Oldest first. */
  readonly queries: LoggedQuery[];
  /** Lines that a newer Riffle wrote, to be kept as they are. */
  readonly foreign: string[];
}

/** The line break comes first, so that a line is never joined to one that was torn off. */
export function lineOf(content: LoggedQuery | (RunEnd & { of: string })): string {
  return `\n${JSON.stringify({ version: VERSION, ...content })}`;
}

function jsonOf(line: string): unknown {
  try {
    return JSON.parse(line);
  } catch {
    return undefined;
  }
}

export function parseLog(text: string): LogContent {
  const queries = new Map<string, LoggedQuery>();
  const foreign: string[] = [];
  for (const line of text.split('\n')) {
    const json = jsonOf(line);
    const version = versionSchema.safeParse(json).data?.version;
    if (version === undefined) continue;
    if (version !== VERSION) {
      foreign.push(`\n${line}`);
      continue;
    }
    const { of, ...end } = endSchema.safeParse(json).data ?? {};
    const query = of === undefined ? loggedQuerySchema.safeParse(json).data : queries.get(of);
    if (!query) continue;
    const outcome = query.outcome === 'running' ? 'interrupted' : query.outcome;
    queries.set(query.id, { ...query, outcome, ...end });
  }
  return { queries: [...queries.values()], foreign };
}

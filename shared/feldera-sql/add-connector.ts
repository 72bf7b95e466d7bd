import { z } from 'zod';
import { RiffleError, type Span } from '../errors.ts';
import { freeName } from '../wording.ts';
import { type Connector, type NeededSecret, type Transport, writeConnector } from './connector.ts';
import type { Declaration, Property } from './statements.ts';

/** One insertion, so all other text stays as it is. */
export interface Addition {
  readonly at: number;
  readonly text: string;
  readonly secrets: readonly NeededSecret[];
}

const connectorsSchema = z.array(z.object({ name: z.string().nullish() }));
const DEFAULT_NAMES = { kafka_input: 'kafka-in', kafka_output: 'kafka-out', url_input: 'url-in' };

/** A source fills a table, and a sink takes a view's changes. */
export function takesConnector({ kind, modifier }: Declaration, transport: Transport['name']): boolean {
  return transport === 'kafka_output' ? kind === 'view' && modifier !== 'LOCAL' : kind === 'table';
}

/** What puts the connector into the target's statement, after any that it has. One with no name is given a free one. */
export function connectorAddition(program: string, target: Declaration, connector: Connector): Addition {
  const { withClause, headEnd } = target;
  if (withClause && !withClause.properties)
    throw unreadable(`The WITH clause of ${target.name} is not a list of 'key' = 'value'.`, withClause.span);
  const existing = withClause?.properties?.find(({ key }) => key.toLowerCase() === 'connectors');
  const taken = existing ? connectorNames(existing, target) : [];
  const name = connector.name.trim() || freeName(DEFAULT_NAMES[connector.transport.name], taken, '-');
  if (taken.includes(name)) {
    throw new RiffleError('INVALID_SETTINGS', `${target.name} already has a connector named ${name}.`, {
      hint: 'Give this one another name.',
    });
  }

  const { lines, secrets } = writeConnector({ ...connector, name }, `${target.name} ${name}`);
  const newline = program.includes('\r\n') ? '\r\n' : '\n';
  const json = lines.join(`${newline}  `).replaceAll("'", "''");
  if (existing) {
    const { start, end } = existing.span;
    const at = start + program.slice(start, program.lastIndexOf(']', end - 1)).trimEnd().length;
    return { at, text: taken.length > 0 ? `, ${json}` : json, secrets };
  }
  const property = `${newline}  'connectors' = '[${json}]'`;
  const last = withClause?.properties?.at(-1);
  if (last) return { at: last.span.end, text: `,${property}`, secrets };
  return { at: headEnd, text: ` WITH (${property}${newline})`, secrets };
}

export function withAddition(program: string, { at, text }: Addition): string {
  return program.slice(0, at) + text + program.slice(at);
}

/** An entry for each, which is empty if it has no name. */
function connectorNames({ value, span }: Property, target: Declaration): string[] {
  try {
    return connectorsSchema.parse(JSON.parse(value)).map(({ name }) => name ?? '');
  } catch {
    throw unreadable(`The connectors of ${target.name} are not a JSON array of objects.`, span);
  }
}

function unreadable(message: string, span: Span): RiffleError {
  return new RiffleError('SYNTAX', message, { hint: 'Correct that in the program first.', span });
}

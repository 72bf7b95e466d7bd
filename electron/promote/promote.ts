import type { PromoteRequest, Promotion } from '../../shared/calls/promote.ts';
import { RiffleError } from '../../shared/errors.ts';
import { canonicalName, type Identifier, type Select } from '../../shared/ksql/ast.ts';
import { type Catalog, relationsOf, type Writer } from '../../shared/ksql/check/catalog.ts';
import { invalid } from '../../shared/ksql/check/definitions.ts';
import { parseFieldPath } from '../../shared/ksql/check/properties.ts';
import { checkSelect } from '../../shared/ksql/check/select.ts';
import type { Shape } from '../../shared/ksql/check/shape.ts';
import { build, NOWHERE } from '../../shared/ksql/nodes.ts';
import { printStatement } from '../../shared/ksql/printer.ts';
import { UNIT_MS } from '../../shared/ksql/words.ts';
import type { QueryRequest } from '../../shared/run.ts';
import { FUNCTIONS } from '../engine/functions/catalog.ts';
import { Samples } from '../engine/sample.ts';
import { prepareScript, readScript, type Script } from '../engine/script.ts';
import { realSourcesOf, Topics } from '../engine/topics.ts';
import type { Source } from '../sources/source.ts';
import { typedSourceName } from './names.ts';
import { noteSettings } from './notes.ts';
import type { TopicProfile } from './profile.ts';
import { profileTopic } from './sample-topic.ts';
import { ScriptBuilder, type ServerState } from './script-builder.ts';
import { refusalOf } from './server-check.ts';

export type PromoteJob = PromoteRequest &
  Pick<QueryRequest, 'declarations' | 'decoders'> & { readonly server: ServerState };

/** The query whose rows the statement shows here. */
function queryOf({ last, catalog }: Script): Select {
  if (last.kind === 'select') return last;
  if (last.kind === 'createAs') return last.query;
  if (last.kind === 'insertSelect' && catalog.isDerived(last.target)) return build.selectAll(last.target);
  throw invalid('Only a query can be promoted.', last.span, 'Put the cursor in a SELECT, or in a CREATE … AS SELECT.');
}

function writersUnder(select: Select, catalog: Catalog, found = new Set<Writer>()): Set<Writer> {
  for (const writer of relationsOf(select).flatMap((name) => catalog.writersOf(name))) {
    if (!found.has(writer)) writersUnder(writer.query, catalog, found.add(writer));
  }
  return found;
}

function resultName(text: string, { sources, topics }: ServerState): Identifier {
  const name = typedSourceName(text);
  const canonical = canonicalName(name);
  const holder =
    sources.find((each) => each.name === canonical)?.kind.toLowerCase() ?? (topics.includes(canonical) && 'topic');
  if (holder)
    throw invalid(`The server has a ${holder} named ${canonical} already.`, undefined, 'Choose another name.');
  return name;
}

async function sampleSources(
  script: Script,
  job: PromoteJob,
  profiles: Map<string, TopicProfile>,
  source: Source,
  signal: AbortSignal,
): Promise<void> {
  const { catalog: local } = script;
  const topics = new Topics(source, signal);
  for (const each of realSourcesOf(queryOf(script), local)) {
    const written = local.topicOf(each);
    if (profiles.has(written.text)) continue;
    const topic = await topics.find(written, local.declarationOf(each) ? [] : local.sourceNames);
    if (topics.isUnlisted(topic)) {
      throw new RiffleError('UNSUPPORTED', `A ksqlDB server reads only its own cluster's topics, and not "${topic}".`, {
        span: written.span,
        hint: 'Send it to a topic of that cluster first.',
      });
    }
    const chosen = job.decoders?.find((decoders) => (decoders.topic ?? topic) === topic);
    const profile = await profileTopic(topic, source, signal, chosen);
    if (profile.key.shape.kinds !== 0) profile.value.shape.keys = { shape: profile.key.shape };
    profiles.set(written.text, profile);
  }
  local.forgetChecks();
}

/** The script that gives a query's rows on a ksqlDB server. It only reads. */
export async function promote(job: PromoteJob, source: Source, signal: AbortSignal): Promise<Promotion> {
  const { server, persistAs } = job;
  const name = persistAs === undefined ? undefined : resultName(persistAs, server);
  await prepareScript(job);
  const profiles = new Map<string, TopicProfile>();
  const unsampled = new Samples();
  const shapeOf = (topic: string): Shape => profiles.get(topic)?.value.shape ?? unsampled.of(topic).shape;
  const timeField = job.timeField === undefined ? undefined : parseFieldPath(job.timeField, NOWHERE);
  const environment = { functions: FUNCTIONS, asServer: false, timeField, shapeOf };
  const script = readScript(job, environment);
  try {
    await sampleSources(script, job, profiles, source, signal);
    const { catalog: local, last } = script;
    const select = queryOf(script);
    const plan = checkSelect(select, local, { persistent: last.kind === 'createAs' });
    const below = [...writersUnder(select, local)].map((writer) => ({
      plan: local.query(writer).plan,
      persistent: true,
    }));
    const queries = [{ plan, persistent: name !== undefined }, ...below];
    const graceMs = job.graceHours * UNIT_MS.HOURS;
    const builder = new ScriptBuilder({
      local,
      queries,
      profiles,
      server,
      graceMs,
      reserved: name && canonicalName(name),
    });
    const properties = last.kind === 'createAs' ? last.properties : [];
    builder.add(name ? builder.persistent({ name, properties }, plan) : builder.query(plan, false));

    const { statements, notes, usesGrace, reused } = builder;
    noteSettings(job, notes);
    if (statements.slice(0, -1).some((each) => 'query' in each))
      notes.add(
        'differs',
        'Each CREATE … AS makes a topic, and a query that runs on the server until it is terminated.',
      );
    const text = `${statements.map(printStatement).join('\n\n')}\n`;
    await prepareScript({ text });
    const writes = statements.some(({ kind }) => kind !== 'select');
    return { script: text, writes, usesGrace, notes: notes.all, refusal: refusalOf(text, reused) };
  } catch (error) {
    throw script.locate(error);
  }
}

import { RiffleError, type Span } from '../../shared/errors.ts';
import type { Identifier, Select, Statement } from '../../shared/ksql/ast.ts';
import { relationsOf } from '../../shared/ksql/check/catalog.ts';
import { checkInsertValues } from '../../shared/ksql/check/insert-values.ts';
import { NeedsSample } from '../../shared/ksql/check/scope.ts';
import { checkSelect, expressionsOf, type SelectPlan } from '../../shared/ksql/check/select.ts';
import type { FieldName, Shape } from '../../shared/ksql/check/shape.ts';
import type { Finding } from '../../shared/language.ts';
import { didYouMean } from '../../shared/suggest.ts';
import type { Analysis } from './analysis.ts';
import { unknownNames } from './server-findings.ts';

function queryIn(statement: Statement | Identifier): Select | undefined {
  if (!('kind' in statement)) return undefined;
  if (statement.kind === 'explain') return queryIn(statement.subject);
  return statement.kind === 'select' ? statement : 'query' in statement ? statement.query : undefined;
}

/** A rare field is no mistake, so only one whose name is nearly another's is remarked on. */
function slipIn([name, ...rest]: readonly FieldName[], shape: Shape): Omit<Finding, 'span'> | undefined {
  if (!name) return undefined;
  if (shape.spelling(name) !== undefined) return slipIn(rest, shape.member(name));
  const hint = didYouMean(name.text, shape.members.keys());
  return hint ? { severity: 'warning', message: `No sampled record has a field "${name.text}".`, hint } : undefined;
}

function slips(plan: SelectPlan): Finding[] {
  const found = new Map<number, Finding>();
  for (const expression of expressionsOf(plan)) {
    if (expression.kind !== 'field' || expression.place.in !== 'value') continue;
    const source = plan.sources[expression.source];
    // Its span lies in the source's declaration.
    if (expression === source?.timeField) continue;
    const slip = source?.definition.open && slipIn(expression.place.path, source.definition.open);
    if (slip) found.set(expression.span.start, { ...slip, span: expression.span });
  }
  return [...found.values()];
}

function unknownTopics(query: Select, { catalog, knowledge }: Analysis): Finding[] {
  const topics = knowledge?.topics?.map(({ name }) => name);
  if (!topics) return [];
  const noun = knowledge?.streams?.length ? 'topic or stream' : 'topic';
  return relationsOf(query).flatMap((name): Finding[] => {
    const topic = catalog.topicOf(name);
    const matches = (each: string): boolean =>
      each === topic.text || (!topic.quoted && each.toUpperCase() === topic.text.toUpperCase());
    if (topics.some(matches) || catalog.isDerived(name)) return [];
    // Event streams and the topics of other connections are never listed.
    const isMiscased = topics.some((each) => each.toUpperCase() === topic.text.toUpperCase());
    if (!isMiscased && !knowledge?.lacks(topic.text)) return [];
    const hint = didYouMean(topic.text, [...topics, ...(topic === name ? catalog.sourceNames : [])]);
    return [{ severity: 'warning', message: `There is no ${noun} named "${topic.text}".`, hint, span: name.span }];
  });
}

function asFinding(error: unknown, span: Span, lead = ''): Finding[] {
  if (!(error instanceof RiffleError)) throw error;
  return error instanceof NeedsSample
    ? []
    : [{ severity: 'error', message: lead + error.message, hint: error.hint, span }];
}

/** A fault in a declaration has its place in that text, so it is shown where the query names the source. */
function brokenSources(query: Select, { catalog }: Analysis): Finding[] {
  return relationsOf(query).flatMap((name) => {
    try {
      catalog.source(name);
      return [];
    } catch (error) {
      return asFinding(error, name.span, `In the declaration of ${name.text}: `);
    }
  });
}

/** Checks the statement at `span`, and puts it into force. */
export function findingsIn(parse: () => Statement, span: Span, analysis: Analysis): Finding[] {
  const { catalog, server } = analysis;
  const findings: Finding[] = [];
  try {
    const statement = parse();
    const query = queryIn(statement);
    if (server) {
      if (query) findings.push(...unknownNames(query, server));
      analysis.apply(statement);
      return findings;
    }
    if (query) {
      const broken = brokenSources(query, analysis);
      if (broken.length > 0) return broken;
      findings.push(...unknownTopics(query, analysis));
    }
    analysis.apply(statement);
    if (statement.kind === 'insertSelect') catalog.query(statement);
    if (statement.kind === 'insertValues') checkInsertValues(statement, catalog);
    if (query) findings.push(...slips(checkSelect(query, catalog, { persistent: 'query' in statement })));
  } catch (error) {
    if (server && error instanceof RiffleError) {
      server.isComplete = false;
      return findings;
    }
    const own = error instanceof RiffleError ? error.span : undefined;
    findings.push(...asFinding(error, own && own.start >= span.start && own.start <= span.end ? own : span));
  }
  return findings;
}

import type { Cell } from '../../../shared/cell.ts';
import type { Column, Row } from '../../../shared/result.ts';
import type { Entity } from '../server.ts';
import type { Outcome } from './progress.ts';

type Item = Readonly<Record<string, unknown>>;

/** These are in every entity, and are not its answer. */
const ENVELOPE = ['@type', 'statementText', 'warnings'];
const OUTCOMES = ['currentStatus', 'warning_entity'];

function isItem(value: unknown): value is Item {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

function itemOf(value: unknown): Item {
  return isItem(value) ? value : {};
}

function listOf(value: unknown): readonly unknown[] {
  return Array.isArray(value) ? value : [];
}

function isEmpty(value: unknown): boolean {
  return value === null || value === '' || (typeof value === 'object' && Object.keys(value).length === 0);
}

/** `valueFormat` is VALUE_FORMAT. */
function heading(name: string): string {
  return name.replace(/(?<=[a-z\d])(?=[A-Z])/g, '_').toUpperCase();
}

function typeText(schema: unknown): string {
  const { type, fields, memberSchema, parameters } = itemOf(schema);
  if (type === 'STRUCT') return `STRUCT<${listOf(fields).map(fieldText).join(', ')}>`;
  // A server does not tell the type of a map's keys.
  if (memberSchema) return `${type}<${type === 'MAP' ? '…, ' : ''}${typeText(memberSchema)}>`;
  const { precision, scale } = itemOf(parameters);
  return precision === undefined ? String(type) : `${type}(${precision}, ${scale})`;
}

function fieldText(field: unknown): string {
  const { name, schema, type: role } = itemOf(field);
  return [name, typeText(schema), role].filter(Boolean).join(' ');
}

function linesOf(name: string, value: unknown): readonly unknown[] {
  if (name === 'fields') return listOf(value).map(fieldText);
  if (typeof value !== 'string') return Array.isArray(value) ? value : [value];
  // A plan is indented with tabs, which the grid would show as marks.
  const lines = value.split(/\r?\n/).filter((line) => line.trim());
  return lines.map((line) => line.replace(/^\t+/, (tabs) => ' '.repeat(tabs.length)));
}

/** A row for each property, and for each line or item of a long one. */
function properties(item: Item): Item[] {
  const present = Object.entries(item).filter(([, value]) => !isEmpty(value));
  return present.flatMap(([name, value]) =>
    linesOf(name, value).map((line) => ({ property: heading(name), value: line })),
  );
}

function described(description: Item): Item[] {
  const { fields, ...others } = description;
  const columns = listOf(fields).map(itemOf);
  if (description.extended !== true) {
    return columns.map(({ name, schema, type = null }) => ({ name, type: typeText(schema), role: type }));
  }
  return properties({ name: others.name, fields, ...others });
}

function queryItem({ id, queryType, statusCount, state, sinks, queryString }: Item): Item {
  // `state` says RUNNING of a query that is paused.
  return {
    id,
    type: queryType,
    state: Object.keys(itemOf(statusCount)).join(', ') || state,
    sinks,
    query: queryString,
  };
}

function topicItem({ name, replicaInfo, ...others }: Item): Item {
  const replicas = listOf(replicaInfo);
  return { name, partitions: replicas.length, replicas: [...new Set(replicas)].join(', '), ...others };
}

function itemsOf(entity: Entity): Item[] {
  const answer = Object.entries(entity).filter(([name]) => !ENVELOPE.includes(name));
  const [only] = answer.length === 1 ? answer.map(([, value]) => value) : [];
  const list = listOf(only).map((each) => (isItem(each) ? each : { value: each }));
  switch (entity['@type']) {
    case 'sourceDescription':
      return described(itemOf(entity.sourceDescription));
    case 'queries':
      return list.map(queryItem);
    case 'kafka_topics':
    case 'kafka_topics_extended':
      return list.map(topicItem);
    case 'properties':
      return Array.isArray(entity.properties) ? entity.properties.map(itemOf) : properties(itemOf(entity.properties));
    case 'type_list':
      return Object.entries(itemOf(entity.types)).map(([name, schema]) => ({ name, type: typeText(schema) }));
    default:
      return Array.isArray(only) ? list : properties(isItem(only) ? only : Object.fromEntries(answer));
  }
}

function cellOf(value: unknown): Cell {
  if (typeof value === 'string' || typeof value === 'number' || typeof value === 'boolean') return value;
  return value === null || value === undefined ? null : { kind: 'json', text: JSON.stringify(value) };
}

function columnType(cells: readonly Cell[]): Column['type'] {
  const present = cells.filter((cell) => cell !== null);
  if (present.every((cell) => typeof cell === 'string')) return { kind: 'STRING' };
  if (present.every((cell) => typeof cell === 'boolean')) return { kind: 'BOOLEAN' };
  return { kind: present.every(Number.isInteger) ? 'BIGINT' : 'JSON' };
}

/** A statement's answer as rows, whether or not Riffle knows its kind of entity. */
export function listingOf(entities: readonly Entity[], outcome: Outcome): { columns: Column[]; rows: Row[] } {
  const answers = entities.filter((entity) => !OUTCOMES.includes(entity['@type']));
  const items = answers.length > 0 ? answers.flatMap(itemsOf) : [{ message: outcome.message ?? 'Done.' }];
  const names = [...new Set(items.flatMap(Object.keys))].filter((name) => name !== '@type');
  const rows = items.map((item) => ({ cells: names.map((name) => cellOf(item[name])) }));
  const typeAt = (index: number): Column['type'] => columnType(rows.map(({ cells }) => cells[index]));
  return { columns: names.map((name, index) => ({ name: heading(name), type: typeAt(index) })), rows };
}

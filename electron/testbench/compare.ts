import type { Difference, Piece, RecordPair, TopicDiff } from '../../shared/testbench.ts';
import { parseExact, toDecimal } from '../../shared/values/exact.ts';
import type { JsonNode } from '../serdes/json/node.ts';
import { align } from './align.ts';
import { parseJson } from './json-input.ts';
import { recordFields, type StatedRecord } from './records.ts';

const TOLERANCE = '0.000001';

/** `differences` and `marked` are filled as two records are compared. */
interface Findings {
  readonly differences: Difference[];
  readonly marked: Set<JsonNode>;
}

function sameScalar(expected: JsonNode, actual: JsonNode): boolean {
  if (expected.text === actual.text) return true;
  if (actual.kind !== 'number') return expected.string !== undefined && expected.string === actual.string;
  // A DECIMAL may be expected in quotes.
  if (expected.kind !== 'number') return expected.string === actual.text;
  const [one, other] = [parseExact(expected.text), parseExact(actual.text)];
  return one !== undefined && other !== undefined && toDecimal(one).minus(toDecimal(other)).abs().lt(TOLERANCE);
}

function memberPath(path: string, name: string): string {
  return /^[\p{L}_][\p{L}\d_]*$/u.test(name) ? `${path}.${name}` : `${path}[${JSON.stringify(name)}]`;
}

function compareValues(
  path: string,
  expected: JsonNode | undefined,
  actual: JsonNode | undefined,
  findings: Findings,
): void {
  if (expected?.kind === 'object' && actual?.kind === 'object') {
    const [wanted, unclaimed] = [new Map(expected.children()), new Map(actual.children())];
    for (const [name, value] of wanted) {
      // ksqlDB writes unquoted names in upper case, so an expected name may be in any.
      const upper = name.toUpperCase();
      const spelling = unclaimed.has(name) || wanted.has(upper) ? name : upper;
      compareValues(memberPath(path, name), value, unclaimed.get(spelling), findings);
      unclaimed.delete(spelling);
    }
    for (const [name, value] of unclaimed) compareValues(memberPath(path, name), undefined, value, findings);
  } else if (expected?.kind === 'array' && actual?.kind === 'array') {
    const [wanted, got] = [expected.children(), actual.children()];
    for (let index = 0; index < Math.max(wanted.length, got.length); index++) {
      compareValues(`${path}[${index + 1}]`, wanted[index]?.[1], got[index]?.[1], findings);
    }
  } else if (!expected || !actual || !sameScalar(expected, actual)) {
    findings.differences.push({ path, expected: expected?.text, actual: actual?.text });
    for (const value of [expected, actual]) if (value) findings.marked.add(value);
  }
}

/** Those that are compared. Each is parsed alone, so that a value which is nested to the limit stays within it. */
function fieldsOf(record: StatedRecord): Map<string, JsonNode> {
  return new Map(recordFields({ ...record, headers: undefined }).map(([name, text]) => [name, parseJson(text)]));
}

type Fields = ReturnType<typeof fieldsOf>;

/** Only the fields that the expected record states count. */
function compareRecords(expected: Fields, actual: Fields): Findings {
  const findings: Findings = { differences: [], marked: new Set() };
  for (const [name, value] of expected) compareValues(name, value, actual.get(name), findings);
  return findings;
}

function piecesOf(fields: Fields, marked: ReadonlySet<JsonNode>): Piece[] {
  const pieces: { text: string; differs: boolean }[] = [];
  function add(text: string, differs = false): void {
    const last = pieces.at(-1);
    if (last?.differs === differs) last.text += text;
    else pieces.push({ text, differs });
  }
  function addValue(label: string, value: JsonNode): void {
    const isObject = value.kind === 'object';
    if (marked.has(value) || (!isObject && value.kind !== 'array')) {
      add(label + value.text, marked.has(value));
      return;
    }
    add(label + (isObject ? '{' : '['));
    for (const [index, [name, child]] of value.children().entries()) {
      if (index > 0) add(', ');
      addValue(isObject ? `${JSON.stringify(name)}: ` : '', child);
    }
    add(isObject ? '}' : ']');
  }
  for (const [name, value] of fields) {
    if (pieces.length > 0) add('  ');
    addValue(`${name} `, value);
  }
  return pieces;
}

function comparePairs(expectedRecords: readonly StatedRecord[], actualRecords: readonly StatedRecord[]): RecordPair[] {
  const [wanted, got] = [expectedRecords.map(fieldsOf), actualRecords.map(fieldsOf)];
  function same(one: number, other: number): boolean {
    const [expected, actual] = [wanted[one], got[other]];
    return expected !== undefined && actual !== undefined && compareRecords(expected, actual).differences.length === 0;
  }
  return align(wanted.length, got.length, same).map(([one, other]) => {
    const [expected, actual] = [wanted[one], got[other]];
    const { differences, marked } =
      expected && actual ? compareRecords(expected, actual) : { differences: [], marked: new Set<JsonNode>() };
    return {
      number: (expected ? one : other) + 1,
      expected: expected && piecesOf(expected, marked),
      actual: actual && piecesOf(actual, marked),
      differences,
    };
  });
}

/** Order counts within a topic. The topics in which records are expected come first. */
export function compareTopics(expected: readonly StatedRecord[], actual: readonly StatedRecord[]): TopicDiff[] {
  return [...new Set([...expected, ...actual].map(({ topic }) => topic))].map((topic) => {
    const isHere = (record: StatedRecord): boolean => record.topic === topic;
    return {
      topic,
      checked: expected.length === 0 || expected.some(isHere),
      pairs: comparePairs(expected.filter(isHere), actual.filter(isHere)),
    };
  });
}

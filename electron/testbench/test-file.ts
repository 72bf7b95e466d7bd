import { readFile } from 'node:fs/promises';
import { fileError } from '../system/file-error.ts';
import type { JsonValue } from './json-value.ts';
import { readRecord, type StatedRecord } from './records.ts';

export interface TestCase {
  readonly statements: readonly string[];
  readonly inputs: readonly StatedRecord[];
  /** Absent where the case does not say what it expects. */
  readonly expected?: readonly StatedRecord[] | 'refusal';
}

const LIKE_THIS = 'A test file looks like {"tests": [{"name": "…", "statements": [], "inputs": [], "outputs": []}]}.';

export async function readTestFile(path: string): Promise<string> {
  try {
    return new TextDecoder('utf-8', { fatal: true }).decode(await readFile(path));
  } catch (error) {
    throw fileError(`read ${path}`, error);
  }
}

/** The cases, each still unread, so that a fault in one leaves the others to run. */
export function listCases(file: JsonValue): JsonValue[] {
  const tests = file.members('A test file', LIKE_THIS).get('tests');
  if (!tests) throw file.fault('The file has no "tests".', LIKE_THIS);
  const cases = tests.elements('"tests"', LIKE_THIS);
  if (cases.length === 0) throw tests.fault('"tests" is empty.', LIKE_THIS);
  return cases;
}

export function caseName(entry: JsonValue, index: number): string {
  const name = new Map(entry.children()).get('name');
  return name?.string ?? name?.text ?? `Case ${index + 1}`;
}

export function readCase(entry: JsonValue): TestCase {
  const fields = entry.members('A case', LIKE_THIS);
  const statements = fields.get('statements')?.elements('"statements"', LIKE_THIS);
  if (!statements) throw entry.fault('The case has no "statements".', LIKE_THIS);
  const outputs = fields.get('outputs')?.elements('"outputs"').map(readRecord);
  return {
    statements: statements.map(readStatement),
    inputs: fields.get('inputs')?.elements('"inputs"').map(readRecord) ?? [],
    expected: (fields.get('expectedException')?.text ?? 'null') === 'null' ? outputs : 'refusal',
  };
}

function readStatement(statement: JsonValue): string {
  const text = statement.string;
  if (text === undefined) throw statement.fault('A statement must be a JSON string.');
  return text;
}

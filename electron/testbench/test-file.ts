import { readFile } from 'node:fs/promises';
import { splitStatements } from '../../shared/ksql/script.ts';
import { didYouMean } from '../../shared/suggest.ts';
import { fileError } from '../system/file-error.ts';
import { fileText } from '../system/text-file.ts';
import type { JsonValue } from './json-value.ts';
import { readRecord, type StatedRecord } from './records.ts';

export interface TestCase {
  readonly statements: string;
  readonly inputs: readonly StatedRecord[];
  readonly expected: readonly StatedRecord[];
  readonly expectsRefusal: boolean;
}

const RECORD_LISTS = ['inputs', 'outputs'];
const LIKE_THIS = 'A test file looks like {"tests": [{"name": "…", "statements": [], "inputs": [], "outputs": []}]}.';

export async function readTestFile(path: string): Promise<string> {
  const bytes = await readFile(path).catch((error: unknown) => {
    throw fileError(`read ${path}`, error);
  });
  return fileText(bytes, path);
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

interface CaseParts {
  readonly statements: string;
  readonly inputs: readonly JsonValue[];
  readonly outputs: readonly JsonValue[];
  readonly refusal?: JsonValue;
}

export function caseParts(entry: JsonValue): CaseParts {
  const fields = entry.members('A case', LIKE_THIS);
  const statements = fields.get('statements')?.elements('"statements"', LIKE_THIS);
  if (!statements) throw entry.fault('The case has no "statements".', LIKE_THIS);
  // Other fields, such as comments, are welcome, but a misspelt "inputs" must not pass for one.
  for (const [name, field] of fields) {
    const hint = didYouMean(
      name,
      RECORD_LISTS.filter((known) => !fields.has(known)),
    );
    if (hint) throw field.fault(`A case has no field ${JSON.stringify(name)}.`, hint);
  }
  const refusal = fields.get('expectedException');
  return {
    statements: statements
      .map((statement, index) => readStatement(statement, index === statements.length - 1))
      .join('\n'),
    inputs: fields.get('inputs')?.elements('"inputs"') ?? [],
    outputs: fields.get('outputs')?.elements('"outputs"') ?? [],
    refusal: refusal?.text === 'null' || refusal?.text === 'false' ? undefined : refusal,
  };
}

export function readCase(entry: JsonValue): TestCase {
  const { statements, inputs, outputs, refusal } = caseParts(entry);
  return {
    statements,
    inputs: inputs.map(readRecord),
    expected: outputs.map(readRecord),
    expectsRefusal: refusal !== undefined,
  };
}

/** With the `;` that it may have left out, unless nothing follows. */
function readStatement(statement: JsonValue, isLast: boolean): string {
  const text = statement.string;
  if (text === undefined) throw statement.fault('A statement must be a JSON string.');
  const end = splitStatements(text).at(-1)?.end;
  return isLast || end === undefined || text[end - 1] === ';' ? text : `${text.slice(0, end)};${text.slice(end)}`;
}

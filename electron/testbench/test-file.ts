import { readFile } from 'node:fs/promises';
import { splitStatements } from '../../shared/ksql/script.ts';
import { didYouMean } from '../../shared/suggest.ts';
import type { JsonNode } from '../serdes/json/node.ts';
import { fileError } from '../system/file-error.ts';
import { fileText } from '../system/text-file.ts';
import { elementsOf, faultAt, membersOf } from './json-input.ts';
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
export function listCases(file: JsonNode): JsonNode[] {
  const tests = membersOf(file, 'A test file', LIKE_THIS).get('tests');
  if (!tests) throw faultAt(file, 'The file has no "tests".', LIKE_THIS);
  const cases = elementsOf(tests, '"tests"', LIKE_THIS);
  if (cases.length === 0) throw faultAt(tests, '"tests" is empty.', LIKE_THIS);
  return cases;
}

export function caseName(entry: JsonNode, index: number): string {
  const name = new Map(entry.children()).get('name');
  return name?.string ?? name?.text ?? `Case ${index + 1}`;
}

interface CaseParts {
  readonly statements: string;
  readonly inputs: readonly JsonNode[];
  readonly outputs: readonly JsonNode[];
  readonly refusal?: JsonNode;
}

export function caseParts(entry: JsonNode): CaseParts {
  const fields = membersOf(entry, 'A case', LIKE_THIS);
  const list = (name: string, hint?: string): JsonNode[] | undefined => {
    const field = fields.get(name);
    return field && elementsOf(field, `"${name}"`, hint);
  };
  const statements = list('statements', LIKE_THIS);
  if (!statements) throw faultAt(entry, 'The case has no "statements".', LIKE_THIS);
  // Other fields, such as comments, are welcome, but a misspelt "inputs" must not pass for one.
  for (const [name, field] of fields) {
    const hint = didYouMean(
      name,
      RECORD_LISTS.filter((known) => !fields.has(known)),
    );
    if (hint) throw faultAt(field, `A case has no field ${JSON.stringify(name)}.`, hint);
  }
  const refusal = fields.get('expectedException');
  return {
    statements: statements
      .map((statement, index) => readStatement(statement, index === statements.length - 1))
      .join('\n'),
    inputs: list('inputs') ?? [],
    outputs: list('outputs') ?? [],
    refusal: refusal?.text === 'null' || refusal?.text === 'false' ? undefined : refusal,
  };
}

export function readCase(entry: JsonNode): TestCase {
  const { statements, inputs, outputs, refusal } = caseParts(entry);
  return {
    statements,
    inputs: inputs.map(readRecord),
    expected: outputs.map(readRecord),
    expectsRefusal: refusal !== undefined,
  };
}

/** With the `;` that it may have left out, unless nothing follows. */
function readStatement(statement: JsonNode, isLast: boolean): string {
  const text = statement.string;
  if (text === undefined) throw faultAt(statement, 'A statement must be a JSON string.');
  const end = splitStatements(text).at(-1)?.end;
  return isLast || end === undefined || text[end - 1] === ';' ? text : `${text.slice(0, end)};${text.slice(end)}`;
}

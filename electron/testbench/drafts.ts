import { randomUUID } from 'node:crypto';
import { type ErrorInfo, RiffleError, toErrorInfo } from '../../shared/errors.ts';
import { splitStatements } from '../../shared/ksql/script.ts';
import type { CaseDraft, TestDraft } from '../../shared/testbench.ts';
import type { JsonNode } from '../serdes/json/node.ts';
import { parseJson } from './json-input.ts';
import { readRecord, type StatedRecord } from './records.ts';
import { caseName, caseParts, listCases, type TestCase } from './test-file.ts';

const MARKED_ERRORS = 100;
const CASE_FIELDS = ['name', 'statements', 'inputs', 'outputs', 'expectedException'];

function linesOf(text: string): { line: string; number: number; start: number }[] {
  let next = 0;
  return text.split('\n').flatMap((line, index) => {
    const start = next;
    next += line.length + 1;
    return line.trim() === '' ? [] : [{ line, number: index + 1, start }];
  });
}

/** What is wrong with records that are typed one to a line, with spans in `text`. */
export function recordErrors(text: string): ErrorInfo[] {
  const errors: ErrorInfo[] = [];
  for (const { line, start } of linesOf(text)) {
    try {
      readRecord(parseJson(line));
    } catch (error) {
      const { span = { start: 0, end: line.length }, ...info } = toErrorInfo(error);
      // A line that ends too early has its last character marked.
      const marked = { start: start + Math.min(span.start, line.length - 1), end: start + span.end };
      if (errors.push({ ...info, span: marked }) === MARKED_ERRORS) break;
    }
  }
  return errors;
}

function readLines(text: string, place: string): StatedRecord[] {
  return linesOf(text).map(({ line, number }) => {
    try {
      return readRecord(parseJson(line));
    } catch (error) {
      const { code, message, hint } = toErrorInfo(error);
      throw new RiffleError(code, `Line ${number} of ${place}: ${message}`, { hint });
    }
  });
}

export function readDraft({ name, statements, inputs, outputs, refusal }: CaseDraft): TestCase {
  return {
    statements,
    inputs: readLines(inputs, `the input records of "${name}"`),
    expected: readLines(outputs, `the expected records of "${name}"`),
    expectsRefusal: refusal !== undefined,
  };
}

function othersOf(object: JsonNode, known: readonly string[]): [string, string][] {
  return object
    .children()
    .filter(([name]) => !known.includes(name))
    .map(([name, value]) => [name, value.text]);
}

/** A wrong record is let through, to be marked and mended in the tab. */
export function toDraft(text: string): TestDraft {
  const file = parseJson(text);
  const toLines = (records: readonly JsonNode[]): string => records.map((record) => record.text).join('\n');
  const cases = listCases(file).map((entry, index) => {
    const { statements, inputs, outputs, refusal } = caseParts(entry);
    return {
      id: randomUUID(),
      name: caseName(entry, index),
      statements,
      inputs: toLines(inputs),
      outputs: toLines(outputs),
      refusal: refusal?.text,
      others: othersOf(entry, CASE_FIELDS),
    };
  });
  return { cases, others: othersOf(file, ['tests']) };
}

function block(open: string, items: readonly string[], close: string): string {
  return items.length === 0 ? open + close : `${open}\n  ${items.join(',\n').replaceAll('\n', '\n  ')}\n${close}`;
}

function object(members: readonly (readonly [name: string, json: string])[]): string {
  return block(
    '{',
    members.map(([name, json]) => `${JSON.stringify(name)}: ${json}`),
    '}',
  );
}

/** A statement each, with the comments that lead up to it. Joined by line breaks they give the text back. */
function statementEntries(text: string): string[] {
  const ends = [
    ...splitStatements(text)
      .slice(0, -1)
      .map(({ end }) => end),
    text.length,
  ];
  return ends.map((end, index) =>
    index === 0 ? text.slice(0, end) : text.slice(ends[index - 1], end).replace(/^\n/, ''),
  );
}

function printCase(draft: CaseDraft): string {
  const { name, statements, inputs, outputs, refusal, others = [] } = draft;
  // A wrong line would make a file that cannot be run, or not even opened.
  readDraft(draft);
  const records = (text: string): string =>
    block(
      '[',
      linesOf(text).map(({ line }) => line.trim()),
      ']',
    );
  return object([
    ['name', JSON.stringify(name)],
    ...others,
    [
      'statements',
      block(
        '[',
        statementEntries(statements).map((entry) => JSON.stringify(entry)),
        ']',
      ),
    ],
    ['inputs', records(inputs)],
    ['outputs', records(outputs)],
    ...(refusal === undefined ? [] : [['expectedException', refusal] as const]),
  ]);
}

/** With a record to a line, so that a change to one shows as one line in version control. */
export function printDraft({ cases, others = [] }: TestDraft): string {
  return `${object([...others, ['tests', block('[', cases.map(printCase), ']')]])}\n`;
}

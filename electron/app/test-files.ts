import { stat, writeFile } from 'node:fs/promises';
import { basename } from 'node:path';
import type { BrowserWindow } from 'electron';
import { RiffleError } from '../../shared/errors.ts';
import { LIMITS, limitError } from '../../shared/limits.ts';
import type { OpenedTest, TestDraft } from '../../shared/testbench.ts';
import { lineAndColumn } from '../../shared/wording.ts';
import { fileError } from '../system/file-error.ts';
import { replaceFile } from '../system/replace-file.ts';
import { printDraft, toDraft } from '../testbench/drafts.ts';
import { readTestFile } from '../testbench/test-file.ts';
import { FileChooser, fileStem } from './file-chooser.ts';

const FILTERS = [{ name: 'Riffle test', extensions: ['json'] }];
const EXTENSION = /(\.test)?\.json$/i;

/** Each asks for the path, and gives `undefined` when the user cancels. */
export interface TestFiles {
  open(): Promise<OpenedTest | undefined>;
  save(draft: TestDraft, suggestedName: string): Promise<string | undefined>;
}

async function readOpened(path: string): Promise<OpenedTest> {
  const { size } = await stat(path).catch((error: unknown) => {
    throw fileError(`read ${path}`, error);
  });
  if (size > LIMITS.testSize.max) throw limitError('testSize', path, { hint: 'Run it with: riffle test FILE' });
  const text = await readTestFile(path);
  try {
    return { title: basename(path).replace(EXTENSION, ''), ...toDraft(text) };
  } catch (error) {
    if (!(error instanceof RiffleError && error.span)) throw error;
    const place = `${path}, ${lineAndColumn(text, error.span.start)}`;
    throw new RiffleError(error.code, `${place}: ${error.message}`, { hint: error.hint });
  }
}

export function testFiles(window: BrowserWindow): TestFiles {
  const files = new FileChooser(window, FILTERS);
  return {
    async open() {
      const path = await files.open('Open test');
      return path === undefined ? undefined : readOpened(path);
    },
    async save(draft, suggestedName) {
      const text = printDraft(draft);
      const name = `${fileStem(suggestedName, EXTENSION) || 'query'}.test.json`;
      const filePath = await files.save('Save test', name, 'documents');
      if (filePath === undefined) return undefined;
      return replaceFile(filePath, (temporaryPath) => writeFile(temporaryPath, text).then(() => filePath));
    },
  };
}

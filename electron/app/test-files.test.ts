import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { dialog } from 'electron';
import { expect, it, vi } from 'vitest';
import { LIMITS } from '../../shared/limits.ts';
import { tempFolder } from '../system/testing/temp-folder.ts';
import { testFiles } from './test-files.ts';

vi.mock('electron', () => ({ dialog: { showOpenDialog: vi.fn() } }));

it('refuses a file that is past the limit on test size, and points to the command line', async () => {
  const path = join(tempFolder(), 'large.test.json');
  writeFileSync(path, Buffer.alloc(LIMITS.testSize.max + 1));
  dialog.showOpenDialog.mockResolvedValue({ filePaths: [path] });
  await expect(testFiles().open()).rejects.toMatchObject({
    message: expect.stringContaining('past the limit on test size'),
    hint: 'Run it with: riffle test FILE',
  });
});

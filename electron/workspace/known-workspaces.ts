import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { z } from 'zod';
import { savePrivately } from '../system/save-whole.ts';

const RECENT_COUNT = 10;

const notesSchema = z.object({
  /** The keys of what the file may use of this computer. */
  allowed: z.array(z.string()),
  /** By each connection's id, the key of the settings that the user last had. */
  settings: z.record(z.string(), z.string()),
  activeTabId: z.string().optional(),
});
export type Notes = z.infer<typeof notesSchema>;

const knownSchema = z.object({
  /** Absent for the default workspace. */
  last: z.string().optional(),
  recent: z.array(z.string()),
  notes: z.record(z.string(), notesSchema),
});

/** What this user knows of named workspaces, by their real paths. None of it may come from a file that is shared. */
export class KnownWorkspaces {
  private readonly path: string;
  private known: z.infer<typeof knownSchema> = { recent: [], notes: {} };
  private savedText = this.text;

  private constructor(path: string) {
    this.path = path;
  }

  /** Without this list, a workspace only has to be found and allowed again. */
  static async open(userDataDir: string): Promise<KnownWorkspaces> {
    const list = new KnownWorkspaces(join(userDataDir, 'known-workspaces.json'));
    list.known = await readFile(list.path, 'utf8')
      .then((text) => knownSchema.parse(JSON.parse(text)))
      .catch(() => list.known);
    list.savedText = list.text;
    return list;
  }

  get last(): string | undefined {
    return this.known.last;
  }

  get recent(): readonly string[] {
    return this.known.recent;
  }

  notesOn(path: string): Notes | undefined {
    return this.known.notes[path];
  }

  note(path: string, notes: Notes): void {
    this.known.notes[path] = notes;
  }

  opened(path: string | undefined): void {
    this.known.last = path;
    if (path !== undefined) this.known.recent = [...new Set([path, ...this.recent])].slice(0, RECENT_COUNT);
  }

  unlist(path: string): void {
    this.known.recent = this.recent.filter((each) => each !== path);
  }

  /** What fails to save goes out the next time. */
  async save(): Promise<void> {
    const { text } = this;
    if (text === this.savedText) return;
    this.savedText = await savePrivately(this.path, text).then(
      () => text,
      () => this.savedText,
    );
  }

  private get text(): string {
    return `${JSON.stringify(this.known, null, 2)}\n`;
  }
}

import { z } from 'zod';
import type { ErrorInfo } from '../errors.ts';
import { tabsSchema, type Workspace } from '../workspace.ts';

export const workspaceCalls = {
  'workspace.load': z.object({}),
  'workspace.saveTabs': tabsSchema,
  /** Main asks for the path, here and in the next two. Opening a workspace loads the page anew. */
  'workspace.new': z.object({}),
  'workspace.open': z.object({}),
  'workspace.saveAs': z.object({}),
  /** Without a path, the default workspace. */
  'workspace.openRecent': z.object({ path: z.string().optional() }),
  /** Takes the file as it is on disk, and keeps a copy of any changes that it lacks. */
  'workspace.reload': z.object({}),
  'workspace.allow': z.object({ keys: z.array(z.string()) }),
};

export interface WorkspacePlace {
  readonly name: string;
  /** The default workspace has none. */
  readonly path?: string;
}

/** Something of this computer's that a workspace file names. */
export interface LocalUse {
  /** Changes with anything that decides what is read, and who gets it. */
  readonly key: string;
  /** "Production, at kafka:9093" */
  readonly user: string;
  /** Paths, or "Your AWS credentials". */
  readonly uses: readonly string[];
}

export interface WorkspaceStatus extends WorkspacePlace {
  readonly changedOnDisk: boolean;
  /** By a saved connection's id, a digest of where it leads, and as whom. */
  readonly settingsKeys: Readonly<Record<string, string>>;
  /** What the user has yet to allow. */
  readonly withheld: readonly LocalUse[];
  /** The latest first, and the default workspace last. */
  readonly recent: readonly WorkspacePlace[];
}

export interface WorkspaceOutputs {
  /** `problem` says that a file could not be used, or what else the user should know of this opening. */
  'workspace.load': { workspace: Workspace; status: WorkspaceStatus; problem?: ErrorInfo; saveError?: ErrorInfo };
}

export interface WorkspaceEvents {
  'workspace.status': WorkspaceStatus;
  /** A change to the declarations is in force, but could not be saved. */
  'workspace.saveFailed': { error: ErrorInfo };
  /** Of a file that the system or a native menu asked for. */
  'workspace.openFailed': { error: ErrorInfo };
}

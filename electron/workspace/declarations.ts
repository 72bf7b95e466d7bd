import { toErrorInfo } from '../../shared/errors.ts';
import type { SavedDeclaration } from '../../shared/run.ts';
import type { WorkspaceDeclaration } from '../../shared/workspace.ts';
import type { Notify } from '../runs/run-manager.ts';
import type { WorkspaceStore } from './workspace-store.ts';

type List = readonly SavedDeclaration[];

/** Streams and tables share their names. A stream may have several INSERTs. */
function identityOf({ kind, name, text }: SavedDeclaration): string {
  return kind === 'INSERT' ? `insert ${text}` : `${kind === 'TYPE' ? 'type' : 'source'} ${name}`;
}

function byIdentity(list: List): Map<string, SavedDeclaration> {
  return new Map(list.map((each) => [identityOf(each), each]));
}

/** Makes in `current` the changes that led from `before` to `after`, so that what others did meanwhile stays. */
function rebase(current: List, before: List, after: List): List {
  const [earlier, later, merged] = [byIdentity(before), byIdentity(after), byIdentity(current)];
  if (current.length === before.length && current.every(({ text }, index) => text === before[index]?.text))
    return after;
  for (const identity of earlier.keys()) if (!later.has(identity)) merged.delete(identity);
  for (const [identity, each] of later) if (each.text !== earlier.get(identity)?.text) merged.set(identity, each);
  return [...merged.values()];
}

/** The streams, tables and types that stay declared for each connection. */
export class Declarations {
  private readonly store: WorkspaceStore;
  private readonly notify: Notify;

  constructor(store: WorkspaceStore, notify: Notify) {
    this.store = store;
    this.notify = notify;
  }

  of(connectionId: string): List {
    return this.all.filter((each) => each.connectionId === connectionId);
  }

  statementsOf(connectionId: string): string[] {
    return this.of(connectionId).map(({ text }) => text);
  }

  /** In force at once. If it cannot be saved, the window is told, and it goes out with the next save. */
  async change(connectionId: string, before: List, after: List): Promise<void> {
    const others = this.all.filter((each) => each.connectionId !== connectionId);
    const own = rebase(this.of(connectionId), before, after).map((each) => ({ ...each, connectionId }));
    const saved = this.store.saveDeclarations([...others, ...own]);
    this.notify('declarations.changed', { declarations: this.all });
    await saved.catch((error: unknown) => this.notify('workspace.saveFailed', { error: toErrorInfo(error) }));
  }

  /** For a run that starts now, and reports all that it has in force whenever that changes. */
  follow(connectionId: string): (after: List) => void {
    let before = this.of(connectionId);
    return (after) => {
      void this.change(connectionId, before, after);
      before = after;
    };
  }

  private get all(): WorkspaceDeclaration[] {
    return this.store.workspace.declarations ?? [];
  }
}

import type { WorkspaceDeclaration } from '../../../shared/workspace.ts';
import { useWorkspace } from '../workspace/store.ts';

export function watchDeclarations(): void {
  window.riffle.on('declarations.changed', ({ declarations }) => useWorkspace.setState({ declarations }));
  window.riffle.on('workspace.saveFailed', ({ error }) => useWorkspace.setState({ saveError: error }));
}

export function useDeclarations(connectionId: string): WorkspaceDeclaration[] {
  return useWorkspace((state) => state.declarations)?.filter((each) => each.connectionId === connectionId) ?? [];
}

export function labelOf({ kind, name }: WorkspaceDeclaration): string {
  return kind === 'INSERT' ? `INSERT INTO ${name}` : name;
}

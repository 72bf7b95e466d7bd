import { create } from 'zustand';
import type { SavedConnection } from '../../../shared/connections.ts';
import type { WorkspaceDeclaration } from '../../../shared/workspace.ts';
import type { PipelineDialog } from '../feldera/content.ts';
import type { ServerDialog } from '../ksqldb/content.ts';

type SidebarDialog =
  | ServerDialog
  | PipelineDialog
  | { readonly kind: 'edit'; readonly connection?: SavedConnection; readonly startAs?: SavedConnection['kind'] }
  | { readonly kind: 'remove'; readonly connection: SavedConnection }
  | { readonly kind: 'removeFile'; readonly name: string }
  | { readonly kind: 'drop'; readonly declaration: WorkspaceDeclaration }
  | { readonly kind: 'createTopic'; readonly connectionId: string }
  | { readonly kind: 'produce' | 'deleteTopic'; readonly connectionId: string; readonly topic: string };

/** Kept apart from the rows that open them, which exist only while they are in view. */
export const useDialog = create<{ dialog?: SidebarDialog }>(() => ({}));

export function openDialog(dialog: SidebarDialog): void {
  useDialog.setState({ dialog });
}

export function closeDialog(): void {
  useDialog.setState({ dialog: undefined });
}

import { useConnections } from './store.ts';

export function useConnectionName(connectionId: string): string {
  return useConnections().find(({ id }) => id === connectionId)?.name ?? 'Removed connection';
}

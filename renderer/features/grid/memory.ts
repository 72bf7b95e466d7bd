/** What a run's grid passes on to the one that replaces it when the rows are sorted or filtered. */
export interface GridMemory {
  readonly runId: string;
  /** The width that each column was first given, or has grown to. */
  readonly fitted: Map<string, number>;
  scrollLeft: number;
  /** The column whose header is to get the focus back. */
  header?: string;
}

const memories = new Map<string, GridMemory>();

export function memoryOf(tabId: string, runId: string): GridMemory {
  const kept = memories.get(tabId);
  const memory = kept?.runId === runId ? kept : { runId, fitted: new Map(), scrollLeft: 0 };
  memories.set(tabId, memory);
  return memory;
}

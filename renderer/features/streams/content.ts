/** A row of the sidebar that belongs to an event store. */
export type StoreContent =
  | { readonly kind: 'store'; readonly expanded: boolean }
  | { readonly kind: 'all' | 'subscriptions' }
  /** `name` is what the sidebar is filtered by. */
  | { readonly kind: 'find'; readonly name?: string }
  | { readonly kind: 'stream'; readonly stream: string }
  | { readonly kind: 'caption'; readonly text: string; readonly level: number };

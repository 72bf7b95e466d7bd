/** The `:.staging:` of `:.staging:scans-value`; empty where the subject names no context. */
export function contextOf(subject: string): string {
  return subject.match(/^:\.[^:]*:/)?.[0] ?? '';
}

export function withoutContext(subject: string): string {
  return subject.slice(contextOf(subject).length);
}

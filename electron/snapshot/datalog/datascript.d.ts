declare module 'datascript' {
  const datascript: {
    empty_db(): unknown;
    serializable(database: unknown): object;
    from_serializable(stored: object): unknown;
    q(query: string, ...inputs: unknown[]): number[][];
  };
  export default datascript;
}

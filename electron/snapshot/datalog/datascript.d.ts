declare module 'datascript' {
  const datascript: {
    init_db(datoms: readonly (readonly [entity: number, attribute: number, value: number, tx: number])[]): unknown;
    q(query: string, ...inputs: unknown[]): number[][];
  };
  export default datascript;
}

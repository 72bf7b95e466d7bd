export interface Behaviour {
  /** How long each stage of a compilation lasts. */
  compileMs: number;
  /** How long each of Provisioning, Initializing, Stopping and Clearing lasts, and how late a pause or a resume shows. */
  deployMs: number;
  /** How long rows wait between being received and being processed. */
  stepMs: number;
  heartbeatMs: number;
  /** How long ingress blocks on a paused pipeline before the API server gives up. */
  ingressTimeoutMs: number;
  /** Cuts every body into pieces of this many bytes, and sends each on its own. */
  chunkBytes: number;
  /** The most changes in one chunk of egress. */
  chunkRecords: number;
  /** Leaves NULL columns out of egress and queries, as the format allows and older servers did. */
  omitNulls: boolean;
  /** Sound SQL ends in this failure. */
  compileFailure: { readonly status: 'RustError' | 'SystemError'; readonly message: string } | undefined;
  /** Queries fail under status 200, after this many rows. */
  queryFailure: { readonly afterRows: number; readonly message: string } | undefined;
  /** What `${env:NAME}` in a connector refers to. */
  env: Readonly<Record<string, string>>;
}

export const USUAL_BEHAVIOUR: Behaviour = {
  compileMs: 5,
  deployMs: 5,
  stepMs: 5,
  heartbeatMs: 3000,
  ingressTimeoutMs: 30_000,
  chunkBytes: Infinity,
  chunkRecords: 10_000,
  omitNulls: false,
  compileFailure: undefined,
  queryFailure: undefined,
  env: {},
};

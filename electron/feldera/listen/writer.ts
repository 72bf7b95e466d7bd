/** What a run may change on a server. In the app it is main's, behind "Allow writes". */
export interface PipelineWriter {
  actOnPipeline(pipeline: string, action: 'startPaused' | 'resume'): Promise<void>;
  /** Gives the whole answer, as lines of JSON. */
  writeToPipeline(pipeline: string, sql: string): Promise<Uint8Array>;
}

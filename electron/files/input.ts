/** Bytes that can be read from the start any number of times. */
export interface Input {
  readonly label: string;
  /** As it was at the opening. A pipe has none. */
  readonly size?: number;
  /** Fills the start of `target` and says with how many bytes: 0 at the end. */
  read(target: Buffer, position: number): Promise<number>;
  close(): Promise<void>;
}

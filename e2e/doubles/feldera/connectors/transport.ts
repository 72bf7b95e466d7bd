/** Gives the texts that an input reads, once the pipeline runs. */
export type Texts = () => AsyncIterable<string>;

/** A program from a test or an example may name any host, and nothing should leave the machine for that. */
export function requireLocal(host: string): void {
  if (host !== '127.0.0.1' && host !== 'localhost')
    throw new Error(`the double reaches only this machine, not ${host}`);
}

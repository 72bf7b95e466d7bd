import { setTimeout } from 'node:timers/promises';
import type { Behaviour } from './behaviour.ts';
import { messageOf } from './refusal.ts';
import { type Compilation, compile } from './sql/compiler.ts';

/** One version of a pipeline's SQL, which starts to compile at once. */
export class Program {
  readonly code: string;
  /** Resolves when the compilation has ended, in whatever way. */
  readonly compiled: Promise<void>;
  status = 'Pending';
  compilation: Compilation | undefined;
  /** What the Rust compiler or the system said. */
  failure: string | undefined;
  private readonly abandoning = new AbortController();

  constructor(code: string, behaviour: Behaviour) {
    this.code = code;
    this.compiled = this.compile(behaviour).catch((error: unknown) => {
      this.status = 'SystemError';
      this.failure = messageOf(error);
    });
  }

  get hasFailed(): boolean {
    return this.status.endsWith('Error');
  }

  abandon(): void {
    this.abandoning.abort();
  }

  private async compile(behaviour: Behaviour): Promise<void> {
    const stage = (): Promise<void> => setTimeout(behaviour.compileMs, undefined, { signal: this.abandoning.signal });
    await stage();
    this.status = 'CompilingSql';
    const [compilation] = await Promise.all([compile(this.code), stage()]);
    this.compilation = compilation;
    this.status = compilation.errors.length > 0 ? 'SqlError' : 'SqlCompiled';
    if (this.hasFailed) return;
    await stage();
    this.status = 'CompilingRust';
    await stage();
    this.status = behaviour.compileFailure?.status ?? 'Success';
    this.failure = behaviour.compileFailure?.message;
  }
}

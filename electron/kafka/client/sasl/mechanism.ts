import type { RiffleError } from '../../../../shared/errors.ts';

/** The broker's side of a sign-in. */
export interface Dialogue {
  /** Resolves to the broker's answer, and rejects if that is a refusal. */
  say(message: string): Promise<string>;
  /** The error for a refusal that came as an answer. */
  refusal(words: string): RiffleError;
}

/** One way to sign in, ready for one socket. kafkajs's own spoil a password with = or a comma, and miss a bad token. */
export interface Mechanism {
  readonly name: string;
  /** Completes "The broker refused …". */
  readonly offering: string;
  readonly hint: string;
  /** What no error may repeat. */
  readonly secrets: readonly string[];
  converse(dialogue: Dialogue): Promise<void>;
}

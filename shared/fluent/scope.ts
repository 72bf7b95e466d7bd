import type { Value } from './values.ts';

/** The names in force, innermost first. A function sees only those above it, so none can call itself. */
export type Scope = { readonly name: string; readonly value: Value; readonly outer: Scope } | undefined;

export function* bindingsOf(scope: Scope): Generator<NonNullable<Scope>> {
  for (let binding = scope; binding; binding = binding.outer) yield binding;
}

export function lookUp(scope: Scope, name: string): Value | undefined {
  for (const binding of bindingsOf(scope)) if (binding.name === name) return binding.value;
  return undefined;
}

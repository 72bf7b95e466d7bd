import { canonicalName, type Identifier, type Literal, type Property } from '../../shared/ksql/ast.ts';
import { invalid } from '../../shared/ksql/check/definitions.ts';
import { build } from '../../shared/ksql/nodes.ts';

/** The same name, in backquotes if a server would take it for a keyword. */
export function unreserved(name: Identifier): Identifier {
  const exact = build.exactName(canonicalName(name));
  return exact.quoted || name.quoted ? exact : name;
}

export function property(name: string, value: string | Literal): Property {
  return { name: build.name(name), value: typeof value === 'string' ? build.string(value) : value };
}

export function settingOf(properties: readonly Property[], name: string): string | undefined {
  const value = properties.find((each) => each.name.text.toUpperCase() === name)?.value;
  return value?.kind === 'string' || value?.kind === 'boolean' ? String(value.value) : undefined;
}

export function formatOf(properties: readonly Property[], side: 'KEY' | 'VALUE'): string | undefined {
  return (settingOf(properties, `${side}_FORMAT`) ?? settingOf(properties, 'FORMAT'))?.toUpperCase();
}

export function without(properties: readonly Property[], ...names: string[]): Property[] {
  return properties.filter(({ name }) => !names.includes(name.text.toUpperCase()));
}

/** A stream's name for a topic's: a server takes only letters, digits and `_` without fuss. */
export function sourceNameFor(topic: string): string {
  return topic
    .replace(/\W/g, '_')
    .replace(/^(?=\d)/, '_')
    .toUpperCase();
}

/** Of these, the one that a name means: by its exact spelling first, and then in any case. */
export function findNamed<Named extends { readonly name: string }>(
  all: readonly Named[],
  text: string,
): Named | undefined {
  return all.find(({ name }) => name === text) ?? all.find(({ name }) => name.toUpperCase() === text.toUpperCase());
}

/** A name as a user types it: in backquotes to keep its case, or else bare. */
export function typedName(text: string): Identifier {
  const quoted = /^`((?:[^`]|``)+)`$/.exec(text.trim())?.[1];
  if (quoted !== undefined) return build.exactName(quoted.replaceAll('``', '`'));
  if (/^\w+$/.test(text.trim())) return build.exactName(text.trim().toUpperCase());
  throw invalid(
    text.trim() ? 'A name with other characters than letters, digits and _ needs backquotes.' : 'Enter a name.',
    undefined,
  );
}

export function typedSourceName(text: string): Identifier {
  const name = typedName(text);
  // It is also the name of a topic, or a part of one.
  if (/^[\w.-]+$/.test(name.text)) return name;
  throw invalid('The name of a stream or table has only letters, digits, _, - and dots.', undefined);
}

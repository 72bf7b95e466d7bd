import type { Span } from '../errors.ts';
import { canonicalName, type Identifier, type WrittenType } from '../ksql/ast.ts';
import { invalid } from '../ksql/check/definitions.ts';
import { NOWHERE } from '../ksql/nodes.ts';
import { quoteIdentifier } from '../ksql/quoting.ts';
import { isBareOnServer } from '../ksql/server-names.ts';
import { rewrite } from './trees.ts';

const WORD = /^[A-Za-z_]\w*$/;

/** ksqlDB would put a variable's value there, and its escape holds only while some variable is defined. */
export function refuseVariable(text: string, span: Span): void {
  if (!text.includes('${')) return;
  throw invalid('ksql would read the ${ in this name or option as a variable.', span, 'Choose one without ${.');
}

export function exactName(text: string, span: Span): Identifier {
  if (text === '') throw invalid('A name cannot be empty.', span);
  refuseVariable(text, span);
  return { text, quoted: true, span };
}

export function isPlainName(text: string): boolean {
  return WORD.test(text) && quoteIdentifier(text) === text && isBareOnServer(text.toUpperCase());
}

/** A topic's name has only one case, so a keyword keeps its own. */
export function sourceName(text: string, span: Span): Identifier {
  return isPlainName(text) ? { text, quoted: false, span } : exactName(text, span);
}

/** A keyword is quoted in upper case, so that `end` means just what it would if it could stand bare. */
export function columnName(text: string, span: Span): Identifier {
  return sourceName(WORD.test(text) && !isPlainName(text) ? text.toUpperCase() : text, span);
}

export function declaredName(text: string): string {
  return canonicalName(columnName(text, NOWHERE));
}

/** Finds what a name means among declared ones, and quotes it if only that reaches the declaration. */
export function resolveName<Named extends { readonly name: string }>(
  name: Identifier,
  declared: readonly Named[] = [],
): { name: Identifier; found?: Named } {
  const canonical = canonicalName(name);
  const found = declared.find((each) => each.name === canonical);
  if (found) return { name, found };
  const alike = declared.filter((each) => each.name.toUpperCase() === canonical.toUpperCase());
  const meant = alike.length === 1 ? alike[0] : alike.find((each) => each.name === name.text);
  return meant ? { name: exactName(meant.name, name.span), found: meant } : { name };
}

/** For a type that is only claimed: the numbers may yet be whole, and divide as such. */
export function claimedType(type: WrittenType): WrittenType {
  return rewrite(declaredType(type), (node) =>
    'kind' in node && (node.kind === 'DOUBLE' || node.kind === 'DECIMAL') ? { kind: 'DECIMAL' } : node,
  );
}

/** The type with its fields named as a declaration would keep them. */
export function declaredType(type: WrittenType): WrittenType {
  if (type.kind === 'ARRAY') return { ...type, element: declaredType(type.element) };
  if (type.kind === 'MAP') return { ...type, key: declaredType(type.key), value: declaredType(type.value) };
  if (type.kind !== 'STRUCT') return type;
  return {
    ...type,
    fields: type.fields.map((each) => ({ name: declaredName(each.name), type: declaredType(each.type) })),
  };
}

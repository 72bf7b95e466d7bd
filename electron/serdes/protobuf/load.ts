import protobuf, { type NamespaceBase, type ReflectionObject, type Root, type Type } from 'protobufjs';
import type { SchemaText } from '../../../shared/decoding.ts';
import { RiffleError } from '../../../shared/errors.ts';
import { builtInText } from './built-in.ts';
import { scalarNamed } from './scalars.ts';

/** The built-in files that describe Protobuf itself, which protobufjs ships. */
const REFLECTION_FILE = /^google\/protobuf\/(descriptor|api|type)\.proto$/;

export interface DeclaredMessage {
  readonly type: Type;
  readonly indexes: readonly number[];
}

function invalid(problem: string, hint = 'Check that this is the text of a .proto file.'): RiffleError {
  return new RiffleError('INVALID_SCHEMA', problem, { hint });
}

/** protobufjs reports a fault in a schema as a plain Error. */
function checked<Result>(subject: string, step: () => Result): Result {
  try {
    return step();
  } catch (error) {
    if (error instanceof RiffleError) throw error;
    throw invalid(`${subject} is not valid: ${(error as Error).message}.`);
  }
}

/** Positions count messages as the text declares them: not enums, nor the entries that `map<…>` implies. */
function declaredIn(scope: NamespaceBase, above: readonly number[]): DeclaredMessage[] {
  return scope.nestedArray
    .filter((each) => each instanceof protobuf.Type)
    .flatMap((type, index) => [{ type, indexes: [...above, index] }, ...declaredIn(type, [...above, index])]);
}

/** From the innermost scope outwards. protobufjs would also look into unrelated scopes, and try the outermost early. */
function findType(name: string, from: NamespaceBase): ReflectionObject | undefined {
  const steps = name.replace(/^\./, '').split('.');
  for (let scope: NamespaceBase | null = name.startsWith('.') ? from.root : from; scope; scope = scope.parent) {
    const found = steps.reduce<ReflectionObject | null>(
      (outer, step) => (outer instanceof protobuf.Namespace && outer.nested?.[step]) || null,
      scope,
    );
    if (found instanceof protobuf.Type || found instanceof protobuf.Enum) return found;
  }
  return undefined;
}

/** An import that serves only options or services may be missing, since no payload needs it. */
function resolveTypes(scope: NamespaceBase, missing: readonly string[]): void {
  for (const field of scope instanceof protobuf.Type ? scope.fieldsArray : []) {
    if (scalarNamed(field.type)) continue;
    const found = findType(field.type, field.declaringField?.parent ?? scope);
    if (!found) {
      const hint = missing.length > 0 ? `Supply its imports: ${missing.join(', ')}.` : 'Define it, or import it.';
      throw invalid(`The Protobuf schema uses the type "${field.type}", which it does not define.`, hint);
    }
    field.type = found.fullName;
  }
  for (const inner of [...scope.nestedArray]) {
    const isUnused = inner instanceof protobuf.Field ? !inner.extensionField : inner instanceof protobuf.Service;
    if (isUnused) scope.remove(inner);
    else if (inner instanceof protobuf.Namespace) resolveTypes(inner, missing);
  }
}

async function addReflection(root: Root): Promise<void> {
  const scope = root.define('google.protobuf');
  const files = await Promise.all([
    import('protobufjs/google/protobuf/descriptor.json'),
    import('protobufjs/google/protobuf/type.json'),
    import('protobufjs/google/protobuf/api.json'),
  ]);
  for (const file of files) {
    for (const [name, type] of Object.entries(file.default.nested.google.nested.protobuf.nested))
      if (!scope.get(name)) scope.addJSON({ [name]: type });
  }
}

/** The schema's own messages, with every type that they use resolved. */
export async function loadMessages({ text, references }: SchemaText): Promise<DeclaredMessage[]> {
  const root = new protobuf.Root();
  const parse = (subject: string, source: string): protobuf.IParserResult =>
    checked(subject, () => protobuf.parse(source, root, { keepCase: true }));
  const main = parse('The Protobuf schema', text);
  const messages = declaredIn(main.package ? root.define(main.package) : root, []);
  // A Set's loop also visits what is added during it.
  const imports = new Set([...references.map(({ name }) => name), ...(main.imports ?? [])]);
  const unparsed: string[] = [];
  for (const name of imports) {
    const source = references.find((reference) => reference.name === name)?.text ?? builtInText(name);
    if (source === undefined) unparsed.push(name);
    else for (const next of parse(name, source).imports ?? []) imports.add(next);
  }
  const missing = unparsed.filter((name) => !REFLECTION_FILE.test(name));
  if (missing.length < unparsed.length) await addReflection(root);
  checked('The Protobuf schema', () => {
    resolveTypes(root, missing);
    root.resolveAll();
  });
  return messages;
}

import type { TSType } from '@babel/types';
import { entryOf } from '../entry-of.ts';
import { invalid } from '../ksql/check/definitions.ts';
import { applyArrow } from './functions.ts';
import { callGlobal } from './globals.ts';
import { HELPER_TRANSLATIONS } from './helpers.ts';
import type { Interfaces } from './interfaces.ts';
import { callMethod } from './methods.ts';
import { declaredType } from './names.ts';
import type { TypeArgument } from './sources.ts';
import { addStep, type ScriptContext, STARTER_TRANSLATIONS } from './statements.ts';
import { spanOf, untranslatable } from './syntax.ts';
import { argumentsOf, type Call, expectKind, type Value } from './values.ts';

export interface Script extends ScriptContext {
  readonly interfaces: Interfaces;
}

export interface TypedCall extends Call {
  readonly type?: TSType;
}

function entityArgument({ type }: TypedCall, { interfaces }: Script): TypeArgument | undefined {
  if (!type) return undefined;
  const span = spanOf(type);
  if (type.type !== 'TSTypeReference' || type.typeName.type !== 'Identifier') {
    throw invalid('The name of an interface is needed here.', span, 'Declare one: interface Order { id: int }.');
  }
  const { name } = type.typeName;
  return { name, span, isDeclared: interfaces.names.includes(name), entity: () => interfaces.entity(name, span) };
}

/** `name(…)`, where the script has not defined the name. */
export function callNamed(site: TypedCall, script: Script): Value {
  const starter = entryOf(STARTER_TRANSLATIONS, site.name);
  if (starter) return starter(site, entityArgument(site, script), script);
  const helper = entryOf(HELPER_TRANSLATIONS, site.name);
  const { text, variables, interfaces, functions } = script;
  if (helper)
    return helper(site, { text, variables, type: () => site.type && declaredType(interfaces.type(site.type)) });
  return callGlobal(site) ?? functions.scalar(site, Object.keys({ ...STARTER_TRANSLATIONS, ...HELPER_TRANSLATIONS }));
}

/** `subject.name(…)` */
export function callOn(subject: Value, site: TypedCall, script: Script): Value {
  if (subject.kind === 'query')
    return addStep(subject, site, site.name === 'insertInto' ? entityArgument(site, script) : undefined, script);
  if (subject.kind === 'group') return script.functions.aggregate(subject, site);
  if (subject.kind !== 'statements') return callMethod(subject, site);
  const { as } = subject;
  if (!as || site.name !== 'as') {
    throw untranslatable(
      `.${site.name}() after a statement`,
      "Only a create can go on: createStream('name', { valueFormat: 'JSON' }).as(query).",
      site.nameSpan,
    );
  }
  const query = expectKind(argumentsOf(site, 1)[0], 'query');
  return { kind: 'statements', build: () => [as(query)], span: site.span };
}

/** A call of one of the script's own functions. */
export function callDefined(callee: Value, { args }: Call): Value {
  return applyArrow(expectKind(callee, 'arrow'), args);
}

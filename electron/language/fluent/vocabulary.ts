import {
  fluentName,
  GROUP_MEMBERS,
  HELPERS,
  METHODS,
  STARTERS,
  STEPS,
  type Term,
  TYPE_NAMES,
} from '../../../shared/fluent/vocabulary.ts';
import type { FunctionHelp, Suggestion } from '../../../shared/language.ts';
import { describeFunctions, FUNCTIONS } from '../../engine/functions/catalog.ts';
import { keywords } from '../vocabulary.ts';

type Entries = Readonly<Record<string, Term>>;

function option(label: string, help: FunctionHelp, kind: Suggestion['kind'] = 'function'): Suggestion {
  const [, parameters] = /(\(.*)/.exec(help.signatures[0] ?? '') ?? [];
  return { kind: kind === 'function' && !parameters ? 'column' : kind, label, detail: parameters, help };
}

function options(entries: Entries, kind?: Suggestion['kind']): Suggestion[] {
  return Object.entries(entries).map(([label, { signature, description }]) =>
    option(label, { signatures: [signature], description }, kind),
  );
}

/** An aggregate takes a lambda for each value of a row: `(t => value, k)`. */
function aggregateForms(name: string): string[] {
  const forms = Object.keys(FUNCTIONS.get(name)?.overloads ?? {}).map((signature) => {
    const parameters = [...signature.matchAll(/(?:^\(|, )(const )?((?:\.\.\.)?[a-z]\w*\??) /g)];
    return `(${parameters.map(([, isConstant, each]) => (isConstant ? each : `t => ${each}`)).join(', ')})`;
  });
  return [...new Set(forms)];
}

/** Fluent's own words, then those of the engine's functions that they do not cover. */
function withFunctions(own: Entries, aggregates: boolean): Suggestion[] {
  const functions = describeFunctions().flatMap(({ name, kind, signatures, description }) => {
    const label = fluentName(name);
    if ((kind === 'aggregate') !== aggregates || Object.hasOwn(own, label)) return [];
    const forms = aggregates ? aggregateForms(name) : signatures.map((each) => each.slice(name.length));
    return option(label, { signatures: forms.map((each) => label + each), description });
  });
  return [...options(own), ...functions];
}

export const VOCABULARY = {
  starters: options(STARTERS),
  definitions: keywords(['interface', 'const']),
  steps: options(STEPS),
  group: withFunctions(GROUP_MEMBERS, true),
  methods: options(METHODS),
  helpers: options(HELPERS),
  expressions: [...withFunctions(HELPERS, false), ...keywords(['null', 'true', 'false'])],
  types: options(TYPE_NAMES, 'type'),
};

const CREATE_OPTIONS = [
  'topic',
  'valueFormat',
  'keyFormat',
  'partitions',
  'replicas',
  'timestamp',
  'timestampFormat',
  'ifNotExists',
];

/** The keys of the object of options that a step or a helper takes, as its signature lists them. */
export function optionNames(name: string): Suggestion[] {
  const term = Object.entries({ ...STARTERS, ...STEPS, ...HELPERS }).find(([each]) => each === name)?.[1];
  const listed = /\{(.*)\}/.exec(term?.signature ?? '')?.[1]?.match(/\w+(?=\?)/g) ?? [];
  const keys = name.startsWith('create') ? CREATE_OPTIONS : listed;
  return keys.map((label) => ({ kind: 'column', label }));
}

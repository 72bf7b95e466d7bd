import type { Expression } from '../ksql/ast.ts';
import { compute, string } from './scalars.ts';
import { rewrite, within } from './trees.ts';
import type { Scalar } from './values.ts';

/** Each such choice within another's subject doubles the type checker's work. */
const MOST_NESTED = 4;

type Form = (subject: Scalar) => Scalar;

interface Forms {
  readonly text: Form;
  readonly array?: Form;
  readonly object?: Form;
}

/**
 * Picks the form of `.length` and the like. Where the subject's type is unknown, the tree holds them all, and the
 * engine picks by the records. The one that prints is `usual`, which a server refuses if the type is another.
 */
export function byType(subject: Scalar, forms: Forms, usual: 'text' | 'array' = 'text'): Scalar {
  const { text, array, object } = forms;
  const kind = subject.type?.kind;
  if (kind === 'ARRAY' && array) return array(subject);
  if ((kind === 'MAP' || kind === 'STRUCT') && object) return object(subject);
  if (kind) return text(subject);
  // The engine gives a text function any undeclared value as text, but `+` takes only a text.
  const guarded = text(compute(subject, '+', string('', subject.span), subject.span));
  const otherwise = usual === 'array' && array ? array(subject) : guarded;
  if ([...within(subject.expression)].filter((each) => each.byType).length >= MOST_NESTED) return otherwise;
  const ifText = text(subject);
  const shown = usual === 'array' ? otherwise : ifText;
  const [ifArray, ifObject] = [array?.(subject), object?.(subject)];
  const choices = {
    subject: subject.expression,
    text: ifText.expression,
    onlyText: guarded.expression,
    array: ifArray?.expression,
    object: ifObject?.expression,
    otherwise: otherwise.expression,
  };
  const type = ifArray && ifArray.type?.kind !== shown.type?.kind ? undefined : shown.type;
  return { ...shown, type, expression: { ...shown.expression, byType: choices } };
}

/** Whether the ksql rests on a type that only the records can tell. */
export function isUndecided(tree: unknown): boolean {
  if (typeof tree !== 'object' || tree === null) return false;
  return (tree as Expression).byType !== undefined || Object.values(tree).some(isUndecided);
}

/** Text has no room for a choice, so a declaration or shown ksql gets the form that refuses a value of another type. */
export function withoutChoices<Tree>(tree: Tree): Tree {
  const settled = (node: Expression): Expression => (node.byType ? settled(node.byType.otherwise) : node);
  return rewrite(tree, (node) => settled(node as Expression));
}

import type { FunctionDeclaration } from '../../../shared/ksql/check/functions.ts';
import { excerpt } from '../../../shared/values/cast.ts';
import { isNull, ValueError } from '../../../shared/values/value.ts';
import { scalar } from './declare.ts';

type Text = string | null;

const DEFAULT_MASKS = ['X', 'x', 'n', '-'];
const MASK_PARAMETERS = 'upper STRING, lower STRING, digit STRING, other STRING';
const CLASSES = [/\p{Lu}/u, /\p{Ll}/u, /\p{Nd}/u, /./s];

/** A NULL mask leaves its class of characters as they are. */
function mask(text: string, given: readonly Text[]): string {
  const masks = given.length > 0 ? given : DEFAULT_MASKS;
  const wrong = masks.find((each) => !isNull(each) && each.length !== 1);
  if (!isNull(wrong)) throw new ValueError(`A mask is one character, and "${excerpt(wrong)}" is not`);
  let masked = '';
  for (const character of text) masked += masks[CLASSES.findIndex((each) => each.test(character))] ?? character;
  return masked;
}

function maskAll(text: Text, ...masks: Text[]): Text {
  return isNull(text) ? null : mask(text, masks);
}

/** The count is taken from the `counted` end, and the part on the `masked` side of there is hidden. */
function partMask(
  name: string,
  description: string,
  result: string,
  counted: 'left' | 'right',
  masked: 'left' | 'right',
): FunctionDeclaration {
  const run = (text: Text, count: number | null, ...masks: Text[]): Text => {
    if (isNull(text) || isNull(count)) return null;
    if (count < 0) throw new ValueError(`${name} cannot count ${count} characters`);
    const cut = counted === 'left' ? count : Math.max(text.length - count, 0);
    const [left, right] = [text.slice(0, cut), text.slice(cut)];
    return masked === 'left' ? mask(left, masks) + right : left + mask(right, masks);
  };
  return scalar(name, description, [`${name}('Card 4921', 3)`, result], {
    '(text STRING, count INT) STRING': run,
    [`(text STRING, count INT, ${MASK_PARAMETERS}) STRING`]: { takesNulls: true, run },
  });
}

export const MASK_FUNCTIONS: readonly FunctionDeclaration[] = [
  scalar(
    'MASK',
    'Hides capitals, small letters, digits and the rest behind a character each; NULL leaves that kind showing.',
    ["MASK('Card 4921')", 'Xxxx-nnnn'],
    {
      '(text STRING) STRING': maskAll,
      [`(text STRING, ${MASK_PARAMETERS}) STRING`]: { takesNulls: true, run: maskAll },
    },
  ),
  partMask('MASK_LEFT', 'Masks the first characters.', 'Xxxd 4921', 'left', 'left'),
  partMask('MASK_RIGHT', 'Masks the last characters.', 'Card 4nnn', 'right', 'right'),
  partMask('MASK_KEEP_LEFT', 'Masks all but the first characters.', 'Carx-nnnn', 'left', 'right'),
  partMask('MASK_KEEP_RIGHT', 'Masks all but the last characters.', 'Xxxx-n921', 'right', 'left'),
];

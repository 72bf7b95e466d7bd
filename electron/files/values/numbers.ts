import { isIPv4 } from 'node:net';
import type { DecimalMark } from '../../../shared/file-choices.ts';

/** A number would drop a code's leading zero, a telephone number's plus, or a currency. */
const CODE = /^[(+-]?[0０][\d０-９]|^\+\d[\d ]{6,}$|\p{Sc}/u;
const CURRENCY = /\s?\p{Sc}\s?/u;
const FULL_WIDTH = /[＋-９]/g;
/** As accountants write it. */
const NEGATIVE = /^\((.+)\)$|^(.+)-$/;
const SPELLINGS = {
  '.': /^([+\-−]?)(\d*|[1-9]\d{0,2}([, '’\u00a0\u202f])\d{3}(?:\3\d{3})*)(?:\.(\d+))?([eE][+-]?\d{1,3})?$/,
  ',': /^([+\-−]?)(\d*|[1-9]\d{0,2}([. '’\u00a0\u202f])\d{3}(?:\3\d{3})*)(?:,(\d+))?([eE][+-]?\d{1,3})?$/,
};
const PLAIN = { '.': /^-?(?:0|[1-9]\d*)(?:\.\d+)?$/, ',': /^-?(?:0|[1-9]\d*)(?:,\d+)?$/ };

export const WHOLE_NUMBER = /^-?(?:0|[1-9]\d*)$/;

export function losesAsNumber(text: string): boolean {
  return CODE.test(text);
}

/** 192.168.100.200 and (2) also spell numbers, but not in a column that has only their like. */
export function mayBeLabel(text: string): boolean {
  return isIPv4(text) || /^\(\d+\)$|^\d+-$/.test(text);
}

/** The number as JSON, with all its digits, or `undefined` if the text is none. */
export function numberJson(text: string, mark: DecimalMark): string | undefined {
  if (PLAIN[mark].test(text)) return mark === '.' ? text : text.replace(',', '.');
  const plain = text
    .replace(FULL_WIDTH, (character) => character.normalize('NFKC'))
    .replace(CURRENCY, '')
    .replace(NEGATIVE, '-$1$2');
  const [, sign, whole, , fraction, exponent = ''] = SPELLINGS[mark].exec(plain) ?? [];
  if (!whole && !fraction) return undefined;
  const digits = whole?.replace(/^0+|\D/g, '') || '0';
  return `${sign && sign !== '+' ? '-' : ''}${digits}${fraction ? `.${fraction}` : ''}${exponent}`;
}

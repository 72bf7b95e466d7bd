import type { DecimalMark } from '../../../shared/file-choices.ts';

/** A leading zero makes a code of it, and a plus before many digits a telephone number. */
const CODE = /^[+-]?0\d|^\+\d[\d ]{6,}$/;
const SPELLINGS = {
  '.': /^([+\-−]?)(\d*|[1-9]\d{0,2}([, '’\u00a0\u202f])\d{3}(?:\3\d{3})*)(?:\.(\d+))?([eE][+-]?\d{1,3})?$/,
  ',': /^([+\-−]?)(\d*|[1-9]\d{0,2}([. '’\u00a0\u202f])\d{3}(?:\3\d{3})*)(?:,(\d+))?([eE][+-]?\d{1,3})?$/,
};
const JSON_NUMBER = /^-?(?:0|[1-9]\d*)(?:\.\d+)?$/;

export const WHOLE_NUMBER = /^-?(?:0|[1-9]\d*)$/;

export function isCode(text: string): boolean {
  return CODE.test(text);
}

/** The number as JSON, with all its digits, or `undefined` if the text is none. */
export function numberJson(text: string, mark: DecimalMark): string | undefined {
  if ((mark === '.' ? JSON_NUMBER : WHOLE_NUMBER).test(text)) return text;
  const [, sign, whole, , fraction, exponent = ''] = SPELLINGS[mark].exec(text) ?? [];
  if (!whole && !fraction) return undefined;
  const digits = whole?.replace(/^0+|\D/g, '') || '0';
  return `${sign && sign !== '+' ? '-' : ''}${digits}${fraction ? `.${fraction}` : ''}${exponent}`;
}

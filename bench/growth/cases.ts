import { RECORD_CASES } from './records.ts';
import { TEXT_CASES } from './texts.ts';

export const GROWTH_CASES = { ...TEXT_CASES, ...RECORD_CASES };

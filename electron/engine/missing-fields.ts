import { RiffleError } from '../../shared/errors.ts';
import { namesField, type Shape } from '../../shared/ksql/check/shape.ts';
import type { Field } from '../../shared/ksql/check/typed.ts';
import { didYouMean } from '../../shared/suggest.ts';
import type { RunReport } from '../results/run-report.ts';
import type { FieldTree, ObjectFields } from '../serdes/json/fields.ts';
import { pathText } from './wording.ts';

/** Whether any record has had the field and, if not, the hint of a name like it. */
function lookUp({ place }: Field, tree: FieldTree, sample: Shape): { found: boolean; hint?: string } {
  let scanned: ObjectFields[] = [tree.root];
  let sampled = sample;
  for (const name of place.in === 'value' ? place.path : []) {
    const members = scanned.flatMap((fields) => [...fields.members.values()]);
    const spellings = [...members.map((member) => member.name), ...sampled.members.keys()];
    if (!spellings.some((spelling) => namesField(name, spelling)))
      return { found: false, hint: didYouMean(name.text, spellings) };
    scanned = members.flatMap((member) => (namesField(name, member.name) && member.inside) || []);
    sampled = sampled.member(name);
  }
  return { found: true };
}

/** Watches for fields that a query names and no record has. A rare field may still come, so only the end can tell. */
export class MissingFields {
  private missing: readonly Field[];
  private readonly tree: FieldTree;
  private readonly sample: Shape;

  constructor(fields: readonly Field[], tree: FieldTree, sample: Shape) {
    this.missing = fields;
    this.tree = tree;
    this.sample = sample;
  }

  /** `conclusive` once the range has been read: a field whose name is nearly another's is then an error. */
  review(report: RunReport, conclusive: boolean): void {
    this.missing = this.missing.filter((field) => {
      const { found, hint } = lookUp(field, this.tree, this.sample);
      const message = `No record read has a field "${pathText(field)}".`;
      const isSlip = conclusive && hint !== undefined && field.type.kind === 'JSON';
      report.setNotice(message, found || isSlip ? undefined : [message, hint].join(' ').trim());
      if (isSlip) throw new RiffleError('UNKNOWN_COLUMN', message, { hint, span: spanOf(field) });
      return !found;
    });
  }
}

/** A time field that the picker chose has no place in the text. */
function spanOf({ span }: Field): Field['span'] | undefined {
  return span.end > span.start ? span : undefined;
}

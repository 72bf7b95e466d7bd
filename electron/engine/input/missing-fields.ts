import { RiffleError, type Span } from '../../../shared/errors.ts';
import { type FieldName, namesField, type Shape } from '../../../shared/ksql/check/shape.ts';
import type { Field } from '../../../shared/ksql/check/typed.ts';
import { didYouMean } from '../../../shared/suggest.ts';
import type { RunReport } from '../../results/run-report.ts';
import type { FieldTree, ObjectFields, WantedField } from '../../serdes/json/fields.ts';
import type { JsonScanner } from '../../serdes/json/scanner.ts';
import { pathText } from '../wording.ts';

/** Each search for a like name goes through all that the records have. */
const MOST_HINTS = 100;

function pathOf({ place }: Field): readonly FieldName[] {
  return place.in === 'value' ? place.path : [];
}

/** A notice, or once that is `conclusive` and another name is nearly the same, an error. */
export function reportMissing(
  report: RunReport,
  { path, span, found, hint }: { path: string; span: Span | undefined; found: boolean; hint: string | undefined },
  conclusive: boolean,
): void {
  const message = `No record read has a field "${path}".`;
  const isSlip = conclusive && !found && hint !== undefined;
  report.setNotice(message, found || isSlip ? undefined : [message, hint].join(' ').trim());
  if (isSlip) throw new RiffleError('UNKNOWN_COLUMN', message, { hint, span });
}

/** Watches for fields that a query names and no record has. A rare field may still come, so only the end can tell. */
export class MissingFields {
  /** Absent from the sample, which has a name nearly like it: most likely a slip. */
  readonly suspect: WantedField | undefined;
  private hints = 0;
  private missing: readonly Field[];
  private readonly tree: FieldTree;
  private readonly sample: Shape;

  constructor(fields: readonly Field[], tree: FieldTree, sample: Shape) {
    this.missing = fields;
    this.tree = tree;
    this.sample = sample;
    const suspect = fields.find((field) => field.type.kind === 'JSON' && this.lookUp(field).hint !== undefined);
    this.suspect = suspect && tree.want(pathOf(suspect));
  }

  get allFound(): boolean {
    return this.missing.length === 0;
  }

  /** Whether the scanned record has the suspect field, which the sample then learns. */
  clearsSuspect(scanner: JsonScanner): boolean {
    if (!this.suspect || scanner.find(this.suspect) < 0) return false;
    // With all the others that it has, or the run would start again for each of them.
    const found = this.tree.wanted.filter((field) => scanner.find(field) >= 0);
    for (const { path } of found)
      path.reduce((shape, name) => shape.see(shape.spelling(name) ?? name.text), this.sample);
    return true;
  }

  /** `conclusive` once the range has been read: a field whose name is nearly another's is then an error. */
  review(report: RunReport, conclusive: boolean): void {
    this.hints = 0;
    this.missing = this.missing.filter((field) => {
      const { found, hint } = this.lookUp(field);
      // While no row is made, the other fields have not been looked for in earnest.
      const isQuiet = found || (this.suspect !== undefined && hint === undefined);
      // A time field that the picker chose has no place in the text.
      const span = field.span.end > field.span.start ? field.span : undefined;
      reportMissing(
        report,
        { path: pathText(field), span, found: isQuiet, hint },
        conclusive && field.type.kind === 'JSON',
      );
      return !found;
    });
  }

  private lookUp(field: Field): { found: boolean; hint?: string } {
    let scanned: ObjectFields[] = [this.tree.root];
    let sampled = this.sample;
    for (const name of pathOf(field)) {
      const members = scanned
        .flatMap(({ spellings }) => spellings.like(name.text))
        .filter((member) => namesField(name, member.name));
      if (members.length === 0 && sampled.spelling(name) === undefined) {
        if (this.hints++ >= MOST_HINTS) return { found: false };
        const others = [...scanned, sampled].flatMap((each) => [...each.members.keys()]);
        return { found: false, hint: didYouMean(name.text, others) };
      }
      scanned = members.flatMap(({ inside }) => inside ?? []);
      sampled = sampled.member(name);
    }
    return { found: true };
  }
}

import type { RecordField } from '../../shared/browse.ts';
import type { Cell } from '../../shared/cell.ts';
import { RiffleError } from '../../shared/errors.ts';
import { fieldLabel } from '../../shared/field-label.ts';
import { cellAt, headerCell } from '../browse/fields.ts';
import type { RecordTest } from '../browse/record-test.ts';
import type { DecodedRecord } from '../browse/rows.ts';
import type { Conditions } from '../browse/selection.ts';

function hasKey(key: Buffer): RecordTest {
  return (batch) => (index) => {
    if (batch.keyLength(index) !== key.length) return false;
    const [{ bytes }, start] = [batch, batch.keyStart(index)];
    // From the end, where keys with one prefix differ.
    let at = key.length - 1;
    while (at >= 0 && bytes[start + at] === key[at]) at--;
    return at < 0;
  };
}

/** What picks out a record's versions. There is nothing to go by where it has no key and no field is named. */
export function sameEntity(
  own: DecodedRecord,
  field: RecordField | undefined,
): Pick<Conditions, 'filters' | 'test'> | undefined {
  if (!field) return own.record.key ? { filters: [], test: hasKey(own.record.key) } : undefined;
  const operand =
    field.in === 'header' ? headerCell(own.record.headers, field.name) : cellAt(own[field.in].cell, field.path);
  if (operand === null || operand === undefined) {
    throw new RiffleError('INVALID_RECORD', `This record has no value for ${fieldLabel(field)}.`, {
      hint: 'Choose another field.',
    });
  }
  const isText = (cell: Cell): boolean => typeof cell === 'string';
  // The filter also lets through text that is spelt like the value, and "5" is not 5.
  const test: RecordTest = (batch, decoders) => (index) =>
    field.in === 'header' ||
    isText(cellAt(decoders[field.in].decode(batch, index).cell, field.path)) === isText(operand);
  return { filters: [{ field, test: 'equals', operand }], test };
}

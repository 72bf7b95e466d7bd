import { type JsonValue, wholeOf } from '../json/tree.ts';
import { decimalMeaning } from '../values/decimals.ts';
import type { Meaning } from '../values/logical.ts';
import { DATE, timeOfDay, timestamp } from '../values/times.ts';

/** A struct of `scale` and `value`. */
export const VARIABLE_DECIMAL = 'io.debezium.data.VariableScaleDecimal';

const TIMES = new Map<string | undefined, Meaning>([
  ['org.apache.kafka.connect.data.Date', DATE],
  ['org.apache.kafka.connect.data.Time', timeOfDay(3)],
  ['org.apache.kafka.connect.data.Timestamp', timestamp(3, 'utc')],
  ['io.debezium.time.Date', DATE],
  ['io.debezium.time.Time', timeOfDay(3)],
  ['io.debezium.time.MicroTime', timeOfDay(6)],
  ['io.debezium.time.NanoTime', timeOfDay(9)],
  // These come from columns that have no zone. Debezium writes those with one as text.
  ['io.debezium.time.Timestamp', timestamp(3, 'local')],
  ['io.debezium.time.MicroTimestamp', timestamp(6, 'local')],
  ['io.debezium.time.NanoTimestamp', timestamp(9, 'local')],
]);

/** Of a Connect schema with this name and these parameters. */
export function connectMeaning(name: string | undefined, parameters: JsonValue | undefined): Meaning | undefined {
  if (name !== 'org.apache.kafka.connect.data.Decimal') return TIMES.get(name);
  const scale = wholeOf(parameters, 'scale');
  return scale === undefined ? undefined : decimalMeaning(scale, wholeOf(parameters, 'connect.decimal.precision'));
}

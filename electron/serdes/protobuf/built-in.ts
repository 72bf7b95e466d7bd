/** Fields numbered from 1, in order. */
function message(name: string, fields: string, nested = ''): string {
  const numbered = fields ? fields.split(', ').map((field, index) => `${field} = ${index + 1};`) : [];
  return `message ${name} { ${numbered.join(' ')} ${nested} }`;
}

/** Symbols numbered from 0, in order. */
function enumeration(name: string, symbols: string): string {
  const numbered = symbols.split(' ').map((symbol, number) => `${symbol} = ${number};`);
  return `enum ${name} { ${numbered.join(' ')} }`;
}

function uses(name: string): string {
  return `import "google/protobuf/${name}.proto";`;
}

const WRAPPERS = ['Double', 'Float', 'Int64', 'UInt64', 'Int32', 'UInt32', 'Bool', 'String', 'Bytes'];

const FILES = new Map<string, readonly string[]>([
  ['google/protobuf/any', [message('Any', 'string type_url, bytes value')]],
  ['google/protobuf/duration', [message('Duration', 'int64 seconds, int32 nanos')]],
  ['google/protobuf/empty', [message('Empty', '')]],
  ['google/protobuf/field_mask', [message('FieldMask', 'repeated string paths')]],
  ['google/protobuf/source_context', [message('SourceContext', 'string file_name')]],
  [
    'google/protobuf/struct',
    [
      message('Struct', 'map<string,Value> fields'),
      message('ListValue', 'repeated Value values'),
      enumeration('NullValue', 'NULL_VALUE'),
      `message Value { oneof kind { NullValue null_value = 1; double number_value = 2; string string_value = 3;
        bool bool_value = 4; Struct struct_value = 5; ListValue list_value = 6; } }`,
    ],
  ],
  ['google/protobuf/timestamp', [message('Timestamp', 'int64 seconds, int32 nanos')]],
  ['google/protobuf/wrappers', WRAPPERS.map((name) => message(`${name}Value`, `${name.toLowerCase()} value`))],
  [
    'google/type/calendar_period',
    [enumeration('CalendarPeriod', 'CALENDAR_PERIOD_UNSPECIFIED DAY WEEK FORTNIGHT MONTH QUARTER HALF YEAR')],
  ],
  [
    'google/type/color',
    [uses('wrappers'), message('Color', 'float red, float green, float blue, google.protobuf.FloatValue alpha')],
  ],
  ['google/type/date', [message('Date', 'int32 year, int32 month, int32 day')]],
  [
    'google/type/datetime',
    [
      uses('duration'),
      message(
        'DateTime',
        'int32 year, int32 month, int32 day, int32 hours, int32 minutes, int32 seconds, int32 nanos',
        'oneof time_offset { google.protobuf.Duration utc_offset = 8; TimeZone time_zone = 9; }',
      ),
      message('TimeZone', 'string id, string version'),
    ],
  ],
  [
    'google/type/dayofweek',
    [enumeration('DayOfWeek', 'DAY_OF_WEEK_UNSPECIFIED MONDAY TUESDAY WEDNESDAY THURSDAY FRIDAY SATURDAY SUNDAY')],
  ],
  ['google/type/decimal', [message('Decimal', 'string value')]],
  ['google/type/expr', [message('Expr', 'string expression, string title, string description, string location')]],
  ['google/type/fraction', [message('Fraction', 'int64 numerator, int64 denominator')]],
  [
    'google/type/interval',
    [
      uses('timestamp'),
      message('Interval', 'google.protobuf.Timestamp start_time, google.protobuf.Timestamp end_time'),
    ],
  ],
  ['google/type/latlng', [message('LatLng', 'double latitude, double longitude')]],
  ['google/type/localized_text', [message('LocalizedText', 'string text, string language_code')]],
  ['google/type/money', [message('Money', 'string currency_code, int64 units, int32 nanos')]],
  [
    'google/type/month',
    [
      enumeration(
        'Month',
        'MONTH_UNSPECIFIED JANUARY FEBRUARY MARCH APRIL MAY JUNE JULY AUGUST SEPTEMBER OCTOBER NOVEMBER DECEMBER',
      ),
    ],
  ],
  [
    'google/type/phone_number',
    [
      `message PhoneNumber { ${message('ShortCode', 'string region_code, string number')}
        oneof kind { string e164_number = 1; ShortCode short_code = 2; } string extension = 3; }`,
    ],
  ],
  [
    'google/type/postal_address',
    [
      message(
        'PostalAddress',
        'int32 revision, string region_code, string language_code, string postal_code, string sorting_code, ' +
          'string administrative_area, string locality, string sublocality, repeated string address_lines, ' +
          'repeated string recipients, string organization',
      ),
    ],
  ],
  ['google/type/quaternion', [message('Quaternion', 'double x, double y, double z, double w')]],
  ['google/type/timeofday', [message('TimeOfDay', 'int32 hours, int32 minutes, int32 seconds, int32 nanos')]],
  ['confluent/meta', [message('Meta', 'string doc, map<string,string> params, repeated string tags')]],
  ['confluent/type/decimal', [message('Decimal', 'bytes value, uint32 precision, int32 scale')]],
]);

/** A file that schemas import without naming it as a reference. */
export function builtInText(path: string): string | undefined {
  const declarations = FILES.get(path.replace(/\.proto$/, ''));
  const packageName = path.split('/').slice(0, -1).join('.');
  return declarations && `syntax = "proto3"; package ${packageName}; ${declarations.join(' ')}`;
}

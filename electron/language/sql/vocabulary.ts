import type { Suggestion } from '../../../shared/language.ts';
import { SQL_KEYWORDS, SQL_TYPES } from '../../../shared/sql/words.ts';
import { RECORD_COLUMNS } from '../../snapshot/snapshot.ts';

/** Those of DuckDB's that suit records. It has many more, but asking it would load it into main. */
const FUNCTIONS = `abs(x) any_value(x) approx_count_distinct(x) arg_max(x, by) arg_min(x, by) avg(x) bool_and(x) bool_or(x)
  ceil(x) coalesce(x, …) concat(x, …) contains(within, x) count(x) count_if(test) cume_dist() date_diff(part, start, end)
  date_part(part, time) date_trunc(part, time) dense_rank() ends_with(text, part) epoch(time) epoch_ms(x) first(x)
  first_value(x) floor(x) greatest(x, …) histogram(x) json_extract(json, path) json_extract_string(json, path)
  json_keys(json) lag(x, steps, default) last(x) last_value(x) lead(x, steps, default) least(x, …) len(x) list(x)
  list_contains(list, x) list_filter(list, lambda) list_transform(list, lambda) lower(text) max(x) median(x) min(x) mode(x)
  now() nth_value(x, n) ntile(buckets) nullif(x, y) percent_rank() quantile_cont(x, fraction) rank()
  regexp_extract(text, pattern, group) regexp_matches(text, pattern) regexp_replace(text, pattern, replacement)
  round(x, places) row_number() split_part(text, separator, n) starts_with(text, part) stddev(x) strftime(time, format)
  string_agg(x, separator) string_split(text, separator) strptime(text, format) substring(text, start, length) sum(x)
  time_bucket(width, time) to_json(x) to_timestamp(seconds) trim(text) typeof(x) unnest(list) upper(text)`;

const PHRASES: Readonly<Record<string, string>> = { GROUP: 'GROUP BY', ORDER: 'ORDER BY', PARTITION: 'PARTITION BY' };

export const VOCABULARY: readonly Suggestion[] = [
  ...Array.from(SQL_KEYWORDS, (word): Suggestion => ({ kind: 'keyword', label: PHRASES[word] ?? word })),
  ...Array.from(SQL_TYPES, (label): Suggestion => ({ kind: 'type', label })),
  ...Array.from(
    FUNCTIONS.matchAll(/(\w+)(\(.*?\))/g),
    ([, label = '', detail]): Suggestion => ({ kind: 'function', label, detail }),
  ),
];

export const PSEUDOCOLUMNS = [...RECORD_COLUMNS, 'ROWTOMBSTONE'].map(
  (label): Suggestion => ({ kind: 'pseudocolumn', label }),
);

export const DAY_MS = 86_400_000;

const ISO_TIME =
  /^(\d{4})(?:-(\d\d)(?:-(\d\d)(?:[Tt ](?:(\d\d)(?::(\d\d)(?::(\d\d)(?:[.,](\d+))?)?)?)?)?)?)? ?(?:[Zz]|UTC|([+-])(\d\d)(?::?(\d\d))?)?$/;

function daysInMonth(year: number, month: number): number {
  if (month !== 2) return 30 + ((month + (month >> 3)) & 1);
  return year % 4 === 0 && (year % 100 !== 0 || year % 400 === 0) ? 29 : 28;
}

/**
 * Epoch milliseconds of ISO-8601 text, which may stop after any part. It is UTC unless it has an offset.
 * `Date.parse` would read it in the machine's zone, and take February 30.
 */
export function parseIsoTime(text: string): number | undefined {
  const parts = ISO_TIME.exec(text);
  if (!parts) return undefined;
  const part = (index: number, absent = 0): number => (parts[index] === undefined ? absent : Number(parts[index]));
  const [year, month, day, hour, minute, second] = [part(1), part(2, 1), part(3, 1), part(4), part(5), part(6)];
  if (month < 1 || month > 12 || day < 1 || day > daysInMonth(year, month)) return undefined;
  if (hour > 23 || minute > 59 || second > 60 || part(9) > 18 || part(10) > 59) return undefined;
  const millis = parts[7] === undefined ? 0 : Number(parts[7].slice(0, 3).padEnd(3, '0'));
  const offsetMinutes = (part(9) * 60 + part(10)) * (parts[8] === '-' ? -1 : 1);
  // Date.UTC reads years below 100 as 19xx; the calendar repeats every 400 years, which are 146,097 days.
  return Date.UTC(year + 400, month - 1, day, hour, minute - offsetMinutes, second, millis) - 146_097 * DAY_MS;
}

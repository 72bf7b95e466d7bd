const CAPACITY = 1000;

/** Remembers results by their argument. Records may supply any number of arguments, so a full store starts afresh. */
export function memoized<Key, Result>(compute: (key: Key) => Result): (key: Key) => Result {
  const results = new Map<Key, Result>();
  return (key) => {
    let result = results.get(key);
    if (result === undefined) {
      result = compute(key);
      if (results.size >= CAPACITY) results.clear();
      results.set(key, result);
    }
    return result;
  };
}

/** Remembers results by their argument. Records may supply any number of arguments, so a full store starts afresh. */
export function memoized<Key, Result>(compute: (key: Key) => Result, capacity = 1000): (key: Key) => Result {
  const results = new Map<Key, Result>();
  return (key) => {
    let result = results.get(key);
    if (result === undefined) {
      result = compute(key);
      if (results.size >= capacity) results.clear();
      results.set(key, result);
    }
    return result;
  };
}

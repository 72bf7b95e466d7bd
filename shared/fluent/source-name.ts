import pluralize from 'pluralize';

/** The stream or table that an interface stands for: `Person` gives `People`. */
export function sourceNameOf(typeName: string): string {
  // Only the last word changes, and irregular words are known only on their own.
  return typeName.replace(/[A-Z]?[a-z]+$|[A-Z]+$/, (word) => pluralize(word));
}

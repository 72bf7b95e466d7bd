const MAX_LENGTH = 249;

/** Why Kafka would refuse `name` for a new topic, if it would. */
export function topicNameProblem(name: string): string | undefined {
  if (!/^[\w.-]+$/.test(name))
    return "A topic's name is made of A to Z, a to z, digits, dots, underscores and hyphens.";
  if (name.length > MAX_LENGTH) return `A topic's name has at most ${MAX_LENGTH} characters.`;
  return name === '.' || name === '..' ? `A topic cannot be named "${name}".` : undefined;
}

const MAX_LENGTH = 249;
/** A broker makes these on first need, and lets a client get in ahead of it with settings that harm the cluster. */
const INTERNAL = ['__consumer_offsets', '__transaction_state', '__share_group_state', '__cluster_metadata'];

/** Why `name` will not do for a topic to write to, if it will not. */
export function topicNameProblem(name: string): string | undefined {
  if (!/^[\w.-]+$/.test(name))
    return "A topic's name is made of A to Z, a to z, digits, dots, underscores and hyphens.";
  if (name.length > MAX_LENGTH) return `A topic's name has at most ${MAX_LENGTH} characters.`;
  if (INTERNAL.includes(name)) return "That name is one of Kafka's own.";
  return name === '.' || name === '..' ? `A topic cannot be named "${name}".` : undefined;
}

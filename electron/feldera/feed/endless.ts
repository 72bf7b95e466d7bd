/** Says which of a program's inputs never ends, if one does not. */
export function endlessInput(program: string): string | undefined {
  return /"kafka_input"/.test(program) ? 'The program reads from Kafka, which never ends.' : undefined;
}

import { withoutContext } from '../../../shared/subjects.ts';

const RECORD_NAME = /^[A-Za-z_][\w.]*$/;
const FIRST = ['value', 'key'];

/** The subjects that the TopicName and TopicRecordName strategies give a topic, in any context; its value's first. */
export function subjectsOfTopic(subjects: readonly string[], topic: string): string[] {
  const suffixOf = (subject: string): string => {
    const name = withoutContext(subject);
    return name.startsWith(`${topic}-`) ? name.slice(topic.length + 1) : '';
  };
  const rank = (subject: string): number => {
    const place = FIRST.indexOf(suffixOf(subject));
    return (place < 0 ? FIRST.length : place) + (subject === withoutContext(subject) ? 0 : FIRST.length + 1);
  };
  return subjects
    .filter((subject) => RECORD_NAME.test(suffixOf(subject)))
    .sort()
    .sort((a, b) => rank(a) - rank(b));
}

import { lastOrderId, type Topic } from '../dataset.ts';
import { cell, listMillis, pause, timeClick, withRiffle } from './driving.ts';

/** Opens the topic in the real app, again and again, and times each until its very last order is on screen. */
export function timeNewest(topic: Topic, rounds: number): Promise<string> {
  return withRiffle(async ({ page, sidebar }) => {
    await sidebar.connect(topic.broker);
    await sidebar.filter(topic.name);
    const millis: number[] = [];
    while (millis.length < rounds + 2) {
      await pause();
      millis.push(await timeClick(sidebar.item(topic.name), 'dblclick', cell(lastOrderId(topic))));
      await page.keyboard.press('ControlOrMeta+W');
    }
    return `The newest 100 of ${topic.records.toLocaleString('en')} records showed in the app after ${listMillis(millis)}.`;
  });
}

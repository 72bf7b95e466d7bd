import { firstPassing } from '../../shared/search.ts';

const MOST_IN_CHUNK = 1024;

/** An array that takes an insert anywhere without moving all that follows, as records out of order need. */
export class ChunkedList<Item> {
  length = 0;
  /** The chunk that was last used, its place among the chunks, and the index of its first item. */
  private items: Item[] = [];
  private place = 0;
  private start = 0;
  /** None is empty. Most lists are short, and never have any but `items`. */
  private chunks: Item[][] | undefined = undefined;

  at(index: number): Item {
    if (this.chunks) this.seek(index);
    return this.items[index - this.start]!;
  }

  /** The first index whose item passes, where all that follow it pass too; or else the length. */
  firstPassing(passes: (item: Item) => boolean): number {
    if (this.chunks) this.seekPassing(this.chunks, passes);
    return this.start + firstPassing(this.items, passes);
  }

  insert(index: number, item: Item): void {
    if (this.chunks) this.seek(index);
    // A push would make room for 17.
    if (this.length++ === 0) this.items = [item];
    else if (index - this.start === this.items.length) this.items.push(item);
    else this.items.splice(index - this.start, 0, item);
    if (this.items.length <= MOST_IN_CHUNK) return;
    this.chunks ??= [this.items];
    this.chunks.splice(this.place + 1, 0, this.items.splice(MOST_IN_CHUNK / 2));
  }

  remove(index: number): Item {
    const item = this.at(index);
    const { items, chunks } = this;
    if (index - this.start === items.length - 1) items.pop();
    else if (index === this.start) items.shift();
    else items.splice(index - this.start, 1);
    this.length--;
    if (items.length > 0 || !chunks) return item;
    chunks.splice(this.place, 1);
    if (this.place > 0) this.step(chunks, -1);
    else this.items = chunks[0]!;
    if (chunks.length === 1) this.chunks = undefined;
    return item;
  }

  slice(start = 0, end = this.length): Item[] {
    if (!this.chunks) return this.items.slice(start, end);
    const items: Item[] = [];
    for (let index = start; index < end; index++) items.push(this.at(index));
    return items;
  }

  private seek(index: number): void {
    if (index >= this.start && index < this.start + this.items.length) return;
    const chunks = this.chunks!;
    this.jumpIfNearer(chunks, index, this.start, this.length);
    while (index < this.start) this.step(chunks, -1);
    while (index >= this.start + this.items.length && this.place < chunks.length - 1) this.step(chunks, 1);
  }

  private seekPassing(chunks: readonly Item[][], passes: (item: Item) => boolean): void {
    const first = firstPassing(chunks, (chunk) => passes(chunk[chunk.length - 1]!));
    const place = Math.min(first, chunks.length - 1);
    this.jumpIfNearer(chunks, place, this.place, chunks.length - 1);
    while (place !== this.place) this.step(chunks, place > this.place ? 1 : -1);
  }

  /** To the end that is nearer to `goal` than `current` is, if either. A queue is used at both ends in turn. */
  private jumpIfNearer(chunks: readonly Item[][], goal: number, current: number, end: number): void {
    if (Math.min(goal, end - goal) >= Math.abs(goal - current)) return;
    this.place = goal < current ? 0 : chunks.length - 1;
    this.items = chunks[this.place]!;
    this.start = this.place === 0 ? 0 : this.length - this.items.length;
  }

  private step(chunks: readonly Item[][], direction: 1 | -1): void {
    if (direction > 0) this.start += this.items.length;
    this.place += direction;
    this.items = chunks[this.place]!;
    if (direction < 0) this.start -= this.items.length;
  }
}

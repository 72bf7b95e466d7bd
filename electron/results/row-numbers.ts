/** A list that only grows, at four bytes a row and outside the heap. */
export class RowNumbers {
  length = 0;
  private numbers = new Int32Array(1024);

  push(number: number): void {
    if (this.length === this.numbers.length) {
      const larger = new Int32Array(this.length * 2);
      larger.set(this.numbers);
      this.numbers = larger;
    }
    this.numbers[this.length++] = number;
  }

  get all(): Int32Array {
    return this.numbers.subarray(0, this.length);
  }

  at(index: number): number {
    return this.numbers[index] as number;
  }
}

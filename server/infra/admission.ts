/** Lets work in while its weights fit in a capacity. The rest waits, in order of arrival. */
export class Admission {
  readonly #capacity: number;
  readonly #waiting: { weight: number; admit(): void }[] = [];
  #used = 0;

  constructor(capacity: number) {
    this.#capacity = capacity;
  }

  /** Work with no weight never waits. */
  async during<Result>(asked: number, work: () => Promise<Result>): Promise<Result> {
    if (asked === 0) return work();
    const weight = Math.min(asked, this.#capacity);
    await new Promise<void>((admit) => {
      this.#waiting.push({ weight, admit });
      this.#admitNext();
    });
    try {
      return await work();
    } finally {
      this.#used -= weight;
      this.#admitNext();
    }
  }

  #admitNext(): void {
    for (let [next] = this.#waiting; next && this.#used + next.weight <= this.#capacity; [next] = this.#waiting) {
      this.#used += next.weight;
      this.#waiting.shift();
      next.admit();
    }
  }
}

import { setTimeout as sleep } from 'node:timers/promises';

/** Gives the first truthy result of `probe`. */
export async function eventually<Result>(probe: () => Result | Promise<Result>, timeoutMs = 100_000) {
  const giveUpAt = Date.now() + timeoutMs;
  for (let pause = 20; ; pause = Math.min(pause * 1.5, 250)) {
    const result = await probe();
    if (result) return result as Exclude<Result, false | null | undefined>;
    if (Date.now() > giveUpAt) throw new Error(`Never came true: ${probe}`);
    await sleep(pause);
  }
}

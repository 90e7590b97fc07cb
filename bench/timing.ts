export const percentile = (values: number[], share: number) =>
  values.toSorted((a, b) => a - b)[Math.floor(values.length * share)];

export const median = (values: number[]) => percentile(values, 0.5);

export const ms = (value: number) => `${value.toFixed(1)} ms`;

export async function timed(work: () => unknown): Promise<number> {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

export function report(name: string, ratio: number, target: number, detail: string): void {
  console.log(`${name}: ${ratio.toFixed(2)}x (target: at most ${target}x; ${detail})`);
}

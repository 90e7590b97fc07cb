import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { createMeter, startStep, stepName, watch } from '../../server/infra/cpu/meter.ts';

beforeEach(() => void vi.useFakeTimers());
afterEach(() => void vi.useRealTimers());

test('each step has its own time, and the one that overruns is named', () => {
  const budget = { ms: 1000, bytes: 2 ** 32 };
  const meter = createMeter('primero', budget);
  const onOverrun = vi.fn();
  const stop = watch(meter, onOverrun);
  vi.advanceTimersByTime(900);
  startStep(meter, 'año.pdf', budget);
  vi.advanceTimersByTime(900);
  expect(onOverrun).not.toHaveBeenCalled();
  vi.advanceTimersByTime(200);
  stop();
  expect(onOverrun).toHaveBeenCalled();
  expect(stepName(meter)).toBe('año.pdf');
});

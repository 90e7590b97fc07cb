import { create } from 'zustand';
import type { ClosingClient, TickRequest } from '../../contracts/closing.ts';
import type { TickedStep } from '../../domain/closing-steps.ts';
import type { Period } from '../../domain/period.ts';
import { call } from '../api.ts';
import { useAction } from '../use-action.ts';

const SETTLING_MS = 900;

/** For a moment after a tick, a second click would land on the next step, or on another client's. */
export const useJustTicked = create(() => false);
let settling: ReturnType<typeof setTimeout> | undefined;

export function noteTicked(): void {
  useJustTicked.setState(true);
  clearTimeout(settling);
  settling = setTimeout(() => useJustTicked.setState(false), SETTLING_MS);
}

export const useTick = ({ riskSubjectId: id, toPay, difference }: ClosingClient, period: Period) =>
  useAction(
    ({ step, on, ...body }: TickRequest & { step: TickedStep; on: boolean }) => {
      const params = { id, period, step };
      if (!on) return call('untickStep', { params });
      return call('tickStep', { params, body: { toPay, short: difference?.short, ...body } });
    },
    { onSuccess: noteTicked },
  );

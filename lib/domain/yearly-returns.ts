import { type CalendarDate, periodOf } from './calendar-date.ts';
import { TICKED_STEPS } from './closing-steps.ts';
import { addMonths, periodYear } from './period.ts';

/** Until April ends, the year at hand is the one being declared. */
export const yearAtHand = (today: CalendarDate): number => periodYear(addMonths(periodOf(today), -4));

/** The sworn returns that go before the F22. */
export const SWORN_RETURNS = ['1887', '1879', '1947', '1948'] as const;

export type SwornReturn = (typeof SWORN_RETURNS)[number];

export const SWORN_SUBJECTS: Record<SwornReturn, string> = {
  1887: 'Sueldos',
  1879: 'Honorarios',
  1947: 'Base y PPM de cada dueño',
  1948: 'Retiros y dividendos',
};

/** Where a client stands in a year's Renta, in order. */
export const YEAR_STEP_LABELS = {
  'regime-unknown': 'Falta el régimen',
  'estimate-incomplete': 'Estimación incompleta',
  'no-estimate': 'Se prepara fuera de Sereno',
  ready: 'Listo para revisar',
  reviewed: 'Revisado',
  told: 'Cliente avisado',
  filed: 'F22 presentado',
  paid: 'Pagado o sin pago',
};

export type YearStep = keyof typeof YEAR_STEP_LABELS;

export const YEAR_STEPS = Object.keys(YEAR_STEP_LABELS) as YearStep[];

/** What a person can tick: each sworn return as filed, and the F22's steps. */
export const YEAR_TICKS = [...SWORN_RETURNS, ...TICKED_STEPS] as const;

export type YearTick = (typeof YEAR_TICKS)[number];

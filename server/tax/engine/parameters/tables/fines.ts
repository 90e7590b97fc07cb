/** In percent of the tax with its indexation: `first`, and `perMonth` for each month of delay, up to `cap`. */
interface FineScale {
  first: number;
  perMonth: number;
  cap: number;
}

export type Discovery = 'voluntary' | 'audit';

type ScalesSince = Record<Discovery, FineScale> & { since: string };

/** Código Tributario art. 97 N°11, by the first due month to which each entry applies. The first also serves earlier months. */
export const FINE_SCALES: readonly [ScalesSince, ...ScalesSince[]] = [
  { since: '2000-01', voluntary: { first: 10, perMonth: 2, cap: 30 }, audit: { first: 20, perMonth: 2, cap: 60 } },
];

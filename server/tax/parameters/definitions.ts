import type { ParameterTable } from '../../../lib/contracts/parameters.ts';
import { toPeriod } from '../../../lib/domain/period.ts';
import { HOLIDAYS_BY_YEAR, INTEREST_BY_YEAR, IPC_BY_YEAR, UF_BY_YEAR, UTM_BY_YEAR } from './tables.ts';

export type Entry = readonly [key: string, value: number];

export interface TableDefinition {
  title: string;
  source: string;
  /** Months from one key to the next; null where values come at no fixed pace. */
  step: 1 | 6 | null;
  /** How far an added value may plausibly be from the one before it, as a share of it. */
  drift: number | null;
  range: readonly [lowest: number, highest: number];
  entries: readonly Entry[];
}

const dated = (byYear: Record<number, number[]>, step: number): Entry[] =>
  Object.entries(byYear).flatMap(([year, values]) =>
    values.map((value, index): Entry => [toPeriod(Number(year), 1 + index * step), value]),
  );

export const TABLES: Record<ParameterTable, TableDefinition> = {
  utm: {
    title: 'UTM',
    source: 'SII, Valores y fechas',
    step: 1,
    drift: 0.1,
    range: [20_000, 500_000],
    entries: dated(UTM_BY_YEAR, 1),
  },
  ipc: {
    title: 'IPC (índice, base 2023 = 100)',
    source: 'Instituto Nacional de Estadísticas',
    step: 1,
    drift: 0.1,
    range: [40, 1000],
    entries: dated(IPC_BY_YEAR, 1),
  },
  uf: {
    title: 'UF (último día del mes)',
    source: 'Banco Central de Chile',
    step: 1,
    drift: 0.1,
    range: [15_000, 300_000],
    entries: dated(UF_BY_YEAR, 1),
  },
  interest: {
    title: 'Interés penal (% anual)',
    source: 'SII, tasa de interés penal (Código Tributario art. 53)',
    step: 6,
    drift: null,
    range: [3.5, 40],
    entries: dated(INTEREST_BY_YEAR, 6),
  },
  holidays: {
    title: 'Feriados',
    source: 'Leyes de feriados nacionales',
    step: null,
    drift: null,
    range: [1, 1],
    entries: Object.entries(HOLIDAYS_BY_YEAR).flatMap(([year, days]) =>
      days.split(' ').map((day): Entry => [`${year}-${day}`, 1]),
    ),
  },
  'vat-rate': {
    title: 'Tasa de IVA (%)',
    source: 'DL 825 art. 14',
    step: null,
    drift: null,
    range: [5, 35],
    entries: [['2003-10', 19]],
  },
};

export const TABLE_NAMES = Object.keys(TABLES) as ParameterTable[];

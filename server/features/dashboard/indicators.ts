import type { Indicators } from '../../../lib/contracts/dashboard.ts';
import type { ParameterTable, ParameterValue } from '../../../lib/contracts/parameters.ts';
import { type CalendarDate, formatDateLong, lastDayOf, periodOf } from '../../../lib/domain/calendar-date.ts';
import { addMonths, formatPeriod, formatSemester, type Period, periodMonth } from '../../../lib/domain/period.ts';
import { buildParameters, entryAt, tableStates } from '../../tax/index.ts';

type Indicator = Indicators['indicators'][number];

/** The latest value of each table that is in force today, with its own date. */
export function indicatorsOn(today: CalendarDate, added: readonly ParameterValue[]): Indicator[] {
  const parameters = buildParameters(added);
  const states = tableStates(parameters, today);
  const month = periodOf(today);
  const latest = (table: ParameterTable, upTo: Period) => {
    const [period, value] = entryAt(parameters, table, upTo);
    const state = states.find((each) => each.table === table);
    const origin = added.find((own) => own.table === table && own.key === period) ?? state;
    return {
      period,
      value,
      source:
        table === 'ipc' && parameters.derivedIpc?.includes(period) ? 'Deducido de la UTM' : (origin?.source ?? ''),
      dateLabel: formatPeriod(period),
      // As Parámetros says: a value is missing once it is needed, not as soon as it may be published.
      outdated: Boolean(state?.exhausted || state?.stalled) && period < upTo,
    };
  };
  const utm = { ...latest('utm', month), unit: 'pesos', decimals: 0 } as const;
  const uf = latest('uf', addMonths(month, -1));
  const ipc = latest('ipc', addMonths(month, -1));
  const interest = latest('interest', addMonths(month, -((periodMonth(month) - 1) % 6)));
  return [
    { ...utm, key: 'utm', name: 'UTM' },
    { ...utm, key: 'uta', name: 'UTA', value: utm.value * 12 },
    { ...uf, key: 'uf', name: 'UF', unit: 'pesos', decimals: 2, dateLabel: formatDateLong(lastDayOf(uf.period)) },
    { ...ipc, key: 'ipc', name: 'IPC (2023 = 100)', unit: 'index', decimals: 2 },
    {
      ...interest,
      key: 'interest',
      name: 'Interés penal anual',
      unit: 'percent',
      decimals: 2,
      dateLabel: formatSemester(interest.period),
    },
  ];
}

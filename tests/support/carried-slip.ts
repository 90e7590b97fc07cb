import { addMonths } from '../../lib/domain/period.ts';
import { buildParameters, indexCarriedCredit } from '../../server/tax/index.ts';
import { filesOf, inventTaxpayer } from '../../server/tax/invented/index.ts';
import { csvText, siiDate } from '../../server/tax/invented/register-csv.ts';
import { TODAY } from './clock.ts';

const FIRST = '2025-03';

/**
 * A taxpayer that left sales out of its first return while it had credit to spare. The credit that it then carries is
 * overstated for months, and tax is owed only where it runs out. Its last month has an invoice at a wrong rate.
 */
export function carriedSlip() {
  const last = addMonths(FIRST, 5);
  const taxpayer = inventTaxpayer({
    seed: 8,
    lastPeriod: last,
    months: 6,
    today: TODAY,
    faults: { 'sales-left-out': [FIRST], 'wrong-rate': [last] },
  });
  const ownBalance = ({ f29: { codes } }) => codes[538] - codes[537] + (codes[504] ?? 0);
  const lastsFourMonths = taxpayer.months.slice(0, 4).reduce((total, month) => total + ownBalance(month), 0);
  let carried = lastsFourMonths + Math.round(ownBalance(taxpayer.months[4]) * 0.5);
  for (const month of taxpayer.months) {
    const { codes } = month.f29;
    const broughtIn = month.period === FIRST ? carried : indexCarriedCredit(carried, month.period, buildParameters());
    const balance = ownBalance(month) - broughtIn;
    const toPay = Math.max(0, balance) + codes[62];
    carried = Math.max(0, -balance);
    Object.assign(codes, {
      504: broughtIn,
      537: codes[538] - balance,
      89: Math.max(0, balance),
      77: carried,
      595: toPay,
      547: toPay,
      91: toPay,
    });
  }
  return { ...taxpayer, files: filesOf(taxpayer) };
}

/** Some of a plan's returns as filed today, in an F29 table. */
export function asFiled(rut: string, returns: { period: string; codes: Record<string, number> }[]) {
  const rows = returns.flatMap(({ period, codes }) =>
    Object.entries(codes).map(
      ([code, value]) => `${rut};${period};9${period.replace('-', '')};${siiDate(TODAY)};${code};${value}`,
    ),
  );
  return {
    name: `rectificatorias-${returns[0].period}.csv`,
    bytes: csvText('RUT;Periodo;Folio;Fecha Presentacion;Codigo;Valor', rows),
  };
}

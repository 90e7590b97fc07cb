import { zipSync } from 'fflate';
import { filesOf, inventTaxpayer } from '../../server/tax/invented/index.ts';
import { type Client, succeeded } from './client.ts';
import { monthsAgo, TODAY } from './clock.ts';

export const LAST_MONTH = monthsAgo(1);
export const WAGE_TAX = 210_000;

/** An employer with last month's registers and every return but that month's, which `codes` gives. */
export function monthToDraft(seed: number) {
  const taxpayer = inventTaxpayer({ seed, lastPeriod: LAST_MONTH, months: 4, today: TODAY });
  for (const { f29 } of taxpayer.months) {
    f29.codes[48] = WAGE_TAX;
    for (const total of [595, 547, 91]) f29.codes[total] += WAGE_TAX;
  }
  const last = taxpayer.months.at(-1);
  const { codes } = last.f29;
  const returns = filesOf(taxpayer).at(-1);
  last.f29 = { state: 'unknown' };
  const files = filesOf(taxpayer);
  const isLastMonths = ({ name }) => name.includes(LAST_MONTH.replace('-', ''));
  return {
    ...taxpayer,
    codes,
    returns,
    files,
    registers: files.filter(isLastMonths),
    history: files.filter((file) => !isLastMonths(file)),
  };
}

export async function addWithFiles(user: Client, { rut, name }, files) {
  const subject = await user.addSubject(rut, { name });
  succeeded(
    await user.upload('archivos.zip', zipSync(Object.fromEntries(files.map(({ name, bytes }) => [name, bytes])))),
  );
  return subject;
}

import { type Client, succeeded } from './client.ts';
import { f29Csv, purchasesCsv, purchasesName, salesCsv, salesName } from './small-files.ts';

const CREDIT = 19_000;

const inNovember = (csv: string) => csv.replaceAll('04/05/2026', '04/11/2026');

/** It issues only invoices, so its draft waits for no summary of sales. */
export async function addSeller(user: Client, rut: string, fields = {}) {
  const { id } = await user.addSubject(rut, fields);
  return succeeded(await user.patch('/api/risk-subjects/update', { id, issuesNoReceipts: true }));
}

/** The files of a November with one purchase, one sale of this much IVA, and a PPM of 1%. */
export function monthOfSales(rut: string) {
  function filed(debit: number, { postponed = false, period = '2026-11', wages = 0 } = {}) {
    const [net, iva] = [debit / 0.19, debit - CREDIT];
    const [ppm, due] = [net / 100, postponed ? 0 : iva];
    const total = due + ppm + wages;
    const codes = {
      502: debit,
      538: debit,
      520: CREDIT,
      537: CREDIT,
      89: due,
      755: iva - due,
      563: net,
      115: 1,
      62: ppm,
    };
    const rows = Object.entries({ ...codes, 48: wages, 595: total, 547: total, 91: total });
    return { name: `f29-${period}.csv`, bytes: f29Csv(rows.map(([code, value]) => [rut, period, code, value])) };
  }
  return {
    registers: (debit: number) => [
      { name: salesName(rut, '202611'), bytes: inNovember(salesCsv([{ folio: 1, vat: debit }])) },
      { name: purchasesName(rut, '202611'), bytes: inNovember(purchasesCsv([{ folio: 7, vat: CREDIT }])) },
    ],
    previousReturn: filed(190_000, { period: '2026-10' }),
    /** No record in hand gives November's tax on wages. */
    previousReturnWithWages: filed(190_000, { period: '2026-10', wages: 5000 }),
    filed,
    unfiled: { name: 'f29.csv', bytes: f29Csv([[rut, '2026-11', 'SIN DECLARACION']]) },
  };
}

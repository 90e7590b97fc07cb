import { z } from 'zod';
import { rutBody } from '../domain/rut.ts';
import type { MonthKey } from './calls.ts';
import { SiiFailure } from './failure.ts';
import { addUpTo, type FeesReading, type ListedFee, MOST_FEE_PAGES, ownShortfall } from './fees.ts';
import { tableRows, visibleText } from './page-text.ts';
import type { Read } from './replies.ts';
import { date, failureOf, printedAmount, readPage, rutOf, shaped } from './replies.ts';
import type { Sii } from './transport.ts';

const CELLS = 12;

const printedRut = z
  .string()
  .transform((text) => text.replace(/[.\s]/g, ''))
  .pipe(z.string().regex(/^\d{1,9}-[\dk]$/i))
  .transform((text) => rutOf(Number.parseInt(text, 10), text.at(-1)));

const row = z.object({
  folio: printedAmount,
  state: z.string(),
  date,
  payer: printedRut,
  rut: printedRut,
  name: z.string(),
  gross: printedAmount,
  withheld: printedAmount,
  paid: printedAmount,
});

const totalsRow = z.object({ gross: printedAmount, withheld: printedAmount });

function receiptOf(cells: string[], taxpayer: MonthKey['rut']): ListedFee {
  const [, folio, code, day, issuer, , , rut, name, gross, withheld, paid] = cells;
  const fields = { folio, state: code, date: day, payer: issuer, rut, name, gross, withheld, paid };
  const { state, payer, ...receipt } = shaped(row, fields);
  if (rutBody(payer) !== rutBody(taxpayer)) throw new SiiFailure('other-taxpayer');
  const annulled = /^A?NUL(AD[AO]|[AO])?$/i.test(state);
  return { ...receipt, annulled, unknownState: annulled || /^VIG(ENTE)?$/i.test(state) ? null : state };
}

/** Its totals are those of this page alone. */
async function readPageOf(sii: Sii, { rut, period }: MonthKey, page: number) {
  const reply = await sii.ask({ name: 'third-party-month', rut, period, page });
  const html = readPage(reply, /BTE/i, 'no report');
  const text = visibleText(html);
  const stated = /BTE\S{0,2} EMITIDAS/i.test(text) && /Total Boletas ?: ?([\d.]*\d)/i.exec(text)?.[1];
  if (!stated) throw failureOf(reply, 'no Total Boletas');
  const count = shaped(printedAmount, stated);
  const rows = tableRows(html);
  const receipts = rows
    .filter((cells) => cells.length === CELLS && /^\d/.test(cells[1] ?? ''))
    .map((cells) => receiptOf(cells, rut));
  const sums = rows.findLast(([first]) => /^\W*Totales/i.test(first ?? '')) ?? (count === 0 ? ['0', '0', '0'] : []);
  return { count, receipts, totals: shaped(totalsRow, { gross: sums.at(-3), withheld: sums.at(-2) }) };
}

/** Boletas de terceros that the taxpayer issued, and so withheld on. No cheaper call says whether they changed. */
export const readThirdPartyFees: Read<FeesReading> = async (sii, month) => {
  await sii.ask({ name: 'third-party-form', rut: month.rut });
  const found = new Map<number, ListedFee>();
  const totals = { gross: 0, withheld: 0 };
  let count = 1;
  for (let number = 1; found.size < count && number <= MOST_FEE_PAGES; number++) {
    const page = await readPageOf(sii, month, number);
    if (number === 1) count = page.count;
    else if (page.receipts.every(({ folio }) => found.has(folio))) break;
    for (const receipt of page.receipts) found.set(receipt.folio, receipt);
    totals.gross += page.totals.gross;
    totals.withheld += page.totals.withheld;
  }
  const receipts = [...found.values()];
  const partial = ownShortfall(receipts, count, addUpTo(receipts, totals));
  const fingerprint = count > 0 || partial ? [count, totals.gross, totals.withheld].join() : '';
  return { kind: 'fees', book: 'fees-third-party', fingerprint, receipts, partial };
};

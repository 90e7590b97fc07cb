import { formatDate } from '../../../../lib/domain/calendar-date.ts';
import { formatPesos } from '../../../../lib/domain/pesos.ts';
import { formatRut } from '../../../../lib/domain/rut.ts';
import type { RecordKind, Shown } from '../kind.ts';
import { noAmounts } from '../kind.ts';
import type { FeeAmounts, FeeReceipt, FeesPart } from './part.ts';
import { feeSums, ownWithheldIn } from './part.ts';
import { isFeesHeader, readFeeReport } from './report.ts';

const amountsText = ({ gross, withheld, paid }: FeeAmounts): string =>
  `brutos ${formatPesos(gross)}, retenido ${formatPesos(withheld)}, pagado ${formatPesos(paid)}`;

const lineOf = (receipt: FeeReceipt): string =>
  `Línea ${receipt.line}: boleta ${receipt.folio} del ${formatDate(receipt.date)}${receipt.annulled ? ', anulada' : ''}, ${formatRut(receipt.rut)} ${receipt.name}: ${amountsText(receipt)}`;

function show({ book, receipts, partial }: Omit<FeesPart, 'period'>): Shown {
  const sums = feeSums(receipts);
  const own = book === 'fees-issued' ? { ownWithheld: ownWithheldIn(receipts) } : null;
  return {
    fields: { totals: { ...noAmounts(), total: sums.gross, ...sums, ...own }, partial },
    totals: amountsText(sums) + (own ? `, retención a cargo del emisor ${formatPesos(own.ownWithheld)}` : ''),
    rows: () => receipts.map(({ line: _, ...receipt }) => receipt),
    lines: (withRows) => [...(partial ? [`Incompleto: ${partial}.`] : []), ...(withRows ? receipts.map(lineOf) : [])],
  };
}

export const fees: RecordKind<FeesPart> = {
  files: { recognises: isFeesHeader, read: readFeeReport, placed: 'month', show },
  replaced: 'unless-fewer',
  totals: ({ book, period, receipts }) => ({
    book,
    period,
    documents: receipts.length,
    total: feeSums(receipts).gross,
  }),
};

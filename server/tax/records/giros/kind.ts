import { formatDate } from '../../../../lib/domain/calendar-date.ts';
import { formatPeriod } from '../../../../lib/domain/period.ts';
import { formatPesos } from '../../../../lib/domain/pesos.ts';
import { sum } from '../../rounding.ts';
import type { RecordKind } from '../kind.ts';
import { noAmounts } from '../rcv/amounts.ts';
import { type Giro, type GirosPart, isAnnulled } from './part.ts';
import { isGirosHeader, readGirosTable } from './table.ts';

const balanceOf = (giros: readonly Giro[]): number => sum(giros, (giro) => (isAnnulled(giro) ? 0 : giro.balance));

const lineOf = ({ line, folio, period, dueOn, state, balance }: Giro): string =>
  `Línea ${line}: giro ${folio} de ${formatPeriod(period)}, vence el ${formatDate(dueOn)}, saldo ${formatPesos(balance)} ${state}`;

export const giros: RecordKind<GirosPart> = {
  files: {
    recognises: isGirosHeader,
    read: (header, _name, log) => readGirosTable(header, log),
    placed: 'taxpayer',
    show: ({ giros, partial }) => ({
      fields: { totals: { ...noAmounts(), total: balanceOf(giros) }, partial },
      totals: `saldo ${formatPesos(balanceOf(giros))}`,
      rows: () => giros.map(({ line: _, ...giro }) => giro),
      lines: (withRows) => (withRows ? giros.map(lineOf) : []),
    }),
  },
  replaced: 'never',
  totals: ({ giros }) => ({ documents: giros.length, total: balanceOf(giros) }),
};

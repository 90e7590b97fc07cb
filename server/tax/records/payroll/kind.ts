import { formatPesos } from '../../../../lib/domain/pesos.ts';
import type { RecordKind } from '../kind.ts';
import { noAmounts } from '../rcv/amounts.ts';
import { isPayrollHeader, readPayrollBook } from './book.ts';
import type { PayrollPart } from './part.ts';

export const payroll: RecordKind<PayrollPart> = {
  files: {
    recognises: isPayrollHeader,
    read: readPayrollBook,
    placed: 'month',
    show: ({ tax, loan }) => ({
      fields: { totals: { ...noAmounts(), total: tax + loan, tax, loan } },
      totals: `impuesto único ${formatPesos(tax)}, retención del préstamo ${formatPesos(loan)}`,
      rows: () => [],
      lines: () => [],
    }),
  },
  replaced: 'unless-fewer',
  totals: ({ period, workers, tax, loan }) => ({ period, documents: workers, total: tax + loan }),
};

import { formatPeriod } from '../../../lib/domain/period.ts';
import { formatPesos } from '../../../lib/domain/pesos.ts';
import type { Claim } from '../engine/debts.ts';
import { joined } from '../engine/evidence.ts';
import type { Amendment, Flag } from '../engine/finding.ts';
import { type Line, statedTotal } from '../engine/form.ts';
import { lackIf, NOT_APPLICABLE, resultOf } from '../engine/rule.ts';
import { paragraph, subtraction } from '../engine/wording.ts';
import { taxEvidence } from '../facts/documents/evidence.ts';
import type { Facts } from '../facts/facts.ts';
import { codeEvidence } from '../facts/filings.ts';
import type { Sales } from '../facts/registered.ts';
import { type MonthWith, monthly } from '../facts/scopes.ts';
import { above } from '../rounding.ts';

interface ChargedTax {
  /** For messages. */
  name: string;
  codes: readonly number[];
  line: Line;
  registeredIn(sales: Sales): number;
  /** What the difference leaves owing, and why where that is less. */
  settle(
    amount: number,
    month: MonthWith<'sales' | 'declared'>,
    facts: Facts,
  ): { debt: Claim; amends: Amendment[]; remark?: string | false };
}

/** The check of a tax that sales invoices charge beside their IVA, against the line that hands it over. */
export const chargedOnSales = ({ name, codes, line, registeredIn, settle }: ChargedTax) =>
  monthly(['sales', 'declared'], (month, facts) => {
    const { period, sales, declared, books } = month;
    const [registered, inReturn] = [registeredIn(sales), statedTotal(declared, line)];
    const lacks = lackIf(sales.uncodedTaxes || (inReturn !== 0 && !books.sales.itemised), 'itemised-sales', month);
    if (registered === 0 && lacks.length === 0) return NOT_APPLICABLE;
    const amount = above(registered - inReturn, sales.tolerance);
    if (amount === 0) return resultOf([], lacks);
    const { debt, amends, remark } = settle(amount, month, facts);
    const finding: Flag = {
      period,
      amount,
      message: paragraph(
        `Las ventas de ${formatPeriod(period)} recargan ${formatPesos(registered)} de ${name} y el código ${line.code}`,
        `del F29 declara ${formatPesos(inReturn)}: ${subtraction(registered, inReturn)} sin declarar.`,
        remark,
      ),
      facts: [registered, inReturn],
      evidence: joined(codeEvidence(declared, line), taxEvidence(books.sales, codes)),
      debts: [debt],
      amends,
    };
    return resultOf([finding], lacks);
  });

import { formatPeriod } from '../../../lib/domain/period.ts';
import { formatPesos } from '../../../lib/domain/pesos.ts';
import type { Claim } from '../engine/debts/debts.ts';
import { codeEvidence, joined } from '../engine/evidence/evidence.ts';
import { taxEvidence } from '../engine/evidence/tax-evidence.ts';
import type { Facts } from '../engine/facts/facts.ts';
import type { Sales } from '../engine/facts/registered.ts';
import { lackIf } from '../engine/rules/inputs.ts';
import { type Amendment, type Draft, NOT_APPLICABLE, resultOf } from '../engine/rules/rule.ts';
import { type MonthWith, monthly } from '../engine/rules/scopes.ts';
import { paragraph, subtraction } from '../engine/rules/wording.ts';
import type { Line } from '../forms/f29/line.ts';
import { workedOut } from '../forms/f29/lines.ts';
import type { TaxReturn } from '../records/parts.ts';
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

/** A return's total, or the sum of its terms where a table leaves the total out. */
export const statedTotal = (filed: TaxReturn, line: Line): number => filed.codes[line.code] ?? workedOut(filed, line);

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
    const finding: Draft = {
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

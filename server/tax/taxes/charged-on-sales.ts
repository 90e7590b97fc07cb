import { formatPeriod } from '../../../lib/domain/period.ts';
import { formatPesos } from '../../../lib/domain/pesos.ts';
import type { Claim } from '../engine/debts.ts';
import { joined } from '../engine/evidence.ts';
import type { Amendment, Flag } from '../engine/finding.ts';
import { type Line, statedTotal, valueIn } from '../engine/form.ts';
import type { Filed } from '../engine/period.ts';
import { lackIf, NOT_APPLICABLE, resultOf } from '../engine/rule.ts';
import { paragraph, subtraction } from '../engine/wording.ts';
import { taxEvidence } from '../facts/documents/evidence.ts';
import { type Facts, formContextOf } from '../facts/facts.ts';
import { codeEvidence } from '../facts/filings.ts';
import type { Month } from '../facts/month.ts';
import type { Sales } from '../facts/registered.ts';
import { type MonthWith, monthly } from '../facts/scopes.ts';
import type { F29Line } from '../forms/f29/lines.ts';
import { evaluate } from '../forms/f29/measures.ts';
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

/** What some lines that no rule checks leave out of the sales register. */
export const shortOfSales = (lines: F29Line[], month: Month & { declared: Filed }, facts: Facts): [Line, number][] =>
  lines.flatMap((line): [Line, number][] => {
    const { sales, declared } = month;
    if (!sales?.batches.some(({ taxes }) => taxes.size > 0) || !line.from) return [];
    const registered = evaluate(line.from, sales.batches, formContextOf(month, facts)).pesos;
    return [[line, above(registered - valueIn(declared, line), sales.tolerance)]];
  });

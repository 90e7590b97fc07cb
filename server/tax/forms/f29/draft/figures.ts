import { formatBoxValue } from '../../../../../lib/domain/draft-labels.ts';
import { formatPeriod } from '../../../../../lib/domain/period.ts';
import type { Figure, Figures } from '../../../engine/draft.ts';
import { valueIn } from '../../../engine/form.ts';
import { monthAt } from '../../../facts/facts.ts';
import { codeEvidence } from '../../../facts/filings.ts';
import { type F29Line, f29, LINES, withCount } from '../lines.ts';
import { evaluate, type Source } from '../measures.ts';
import { registerReader, SIDE_NAMES } from './from-registers.ts';
import { blankF29, paysNoVat, type Situation } from './situation.ts';

export const RECEIPT_LINES: readonly F29Line[] = [f29.receipts, f29.vouchers];
const OFTEN_UNREGISTERED: readonly F29Line[] = [f29.imports, f29.importedAssets, f29.advancePaid];
const USED_BY_NEARLY_ALL: readonly F29Line[] = [f29.invoicesIssued, f29.invoicesReceived, f29.ppmBase];

/** Where a return shows only the total, that betrays the box which it comes from. */
const BETRAYED_BY = new Map<F29Line, F29Line>([
  [f29.postpones, f29.postponed],
  [f29.trainingOfMonth, f29.trainingCredit],
]);

const TERMS = new Set(LINES.flatMap(({ terms }) => [...(terms?.adds ?? []), ...(terms?.subtracts ?? [])]));

/** Unknown until it is typed, if one of the last returns had it. */
function askedIfUsual(line: F29Line, { recent }: Situation, why: string): Figure | undefined {
  for (const shown of [line, BETRAYED_BY.get(line) ?? line]) {
    const filed = recent.find((each) => valueIn(each, shown) !== 0);
    if (!filed) continue;
    const value = formatBoxValue(shown.unit, valueIn(filed, shown));
    const had =
      shown.unit === 'tick' ? 'iba marcada' : `${shown === line ? 'fue' : `el código ${shown.code} fue`} ${value}`;
    const how = `${why} En ${formatPeriod(filed.period)} ${had}.`;
    const offers = [{ label: 'No corresponde', value: 0 }];
    return { value: null, asked: true, how, offers, evidence: () => codeEvidence(filed, shown) };
  }
  return undefined;
}

/** Where a whole book may still say nothing of a line. */
function unseen(
  line: F29Line,
  source: Source,
  read: Figure & { value: number },
  situation: Situation,
): Figure | undefined {
  const { month, facts, recent, context } = situation;
  if (RECEIPT_LINES.includes(line) && !month.books.sales.summary && !facts.profile.issuesNoReceipts) {
    const how = 'Las boletas y los pagos con tarjeta solo se ven enteros en el resumen de ventas, que falta.';
    const offers = [{ label: 'No tuvo', value: 0 }];
    return read.value === 0 ? { value: null, asked: true, how, offers } : { ...read, asked: true, how };
  }
  if (source.byTaxCode && (month[source.side]?.uncodedTaxes || !month.books[source.side].itemised)) {
    const how = `El registro de ${SIDE_NAMES[source.side]} no trae el código de sus otros impuestos.`;
    const charged = source.side === 'sales' && month.sales?.uncodedTaxes;
    return (
      askedIfUsual(line, situation, how) ??
      (charged ? { ...read, asked: true, unlikely: read.value === 0, how } : undefined)
    );
  }
  if (read.value !== 0 || !OFTEN_UNREGISTERED.includes(line)) return undefined;
  const declaring = recent.filter((filed) => valueIn(filed, line) !== 0);
  const registers = declaring.flatMap(({ period }) => monthAt(facts, period)?.[source.side] ?? []);
  if (registers.length === 0) return askedIfUsual(line, situation, 'No se ha visto que lo anote en su registro.');
  return registers.some(({ batches }) => evaluate(source, batches, context).pesos === 0)
    ? askedIfUsual(line, situation, 'Lo declara sin anotarlo en su registro.')
    : undefined;
}

function addRegisters(figures: Figures, lines: readonly F29Line[], situation: Situation): void {
  const { month, recent } = situation;
  const read = registerReader(situation);
  for (const line of lines) {
    if (!line.from) continue;
    const reading = read(line, line.from);
    let amount: Figure;
    if (reading) {
      const { value } = reading.amount;
      // The form takes no negative amount, but a term must keep its sign for the total to be right.
      const read = { ...reading.amount, value: TERMS.has(line.code) ? value : Math.max(0, value) };
      amount = unseen(line, line.from, read, situation) ?? read;
    } else {
      const unlikely = !USED_BY_NEARLY_ALL.includes(line) && !recent.some((filed) => valueIn(filed, line));
      amount = {
        value: null,
        unlikely,
        how: `Falta el registro de ${SIDE_NAMES[line.from.side]} completo de ${formatPeriod(month.period)}.`,
      };
    }
    figures.set(line.code, amount);
    if (!line.count) continue;
    const isNothing = amount.value === null && situation.typed[line.code]?.value === 0;
    figures.set(line.count, {
      ...amount,
      // Confirming an amount confirms its count.
      asked: amount.asked && amount.value === null && !isNothing,
      value: isNothing ? 0 : amount.value === null ? null : (reading?.count ?? null),
    });
  }
}

/** What the records say of each box of the month's form. */
export function figuresOf(situation: Situation): Figures {
  const { month, typed, taxes } = situation;
  const { lines } = blankF29(month.period);
  const figures: Figures = new Map();
  if (!paysNoVat(situation)) addRegisters(figures, lines, situation);
  for (const tax of taxes.drafts) tax.fill?.(figures, situation);

  const postponed = typed[f29.postponed.code];
  if (postponed)
    figures.set(f29.postpones.code, { value: Number(postponed.value > 0), how: 'Va marcada si se posterga IVA.' });

  for (const line of lines.flatMap(withCount)) {
    const asked =
      !line.formula && !figures.has(line.code) && askedIfUsual(line, situation, 'No sale de los registros.');
    if (asked) figures.set(line.code, asked);
  }
  // The tick box and the amount say the same, so either may be typed.
  const postpones = figures.get(f29.postpones.code);
  if (postpones?.value === null && !typed[f29.postpones.code])
    figures.set(f29.postponed.code, { ...postpones, asked: false });
  return figures;
}

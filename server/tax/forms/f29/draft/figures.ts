import { formatBoxValue } from '../../../../../lib/domain/draft-labels.ts';
import { formatPeriod } from '../../../../../lib/domain/period.ts';
import type { Figure, Figures } from '../../../engine/draft.ts';
import { valueIn } from '../../../engine/form.ts';
import { monthAt } from '../../../facts/facts.ts';
import { codeEvidence } from '../../../facts/filings.ts';
import { type F29Line, f29, LINES, withCount } from '../lines.ts';
import { evaluate, type Source } from '../measures.ts';
import { registerReader, SIDE_NAMES } from './from-registers.ts';
import { blankF29, type Situation } from './situation.ts';

const RECEIPT_LINES: readonly F29Line[] = [f29.receipts, f29.vouchers];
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
    const how = `${why} En ${formatPeriod(filed.period)} ${had}; si este mes no corresponde, escribe 0.`;
    return { value: null, asked: true, how, evidence: () => codeEvidence(filed, shown) };
  }
  return undefined;
}

/** Why a whole book may still say nothing of a line. */
function blindSpot(line: F29Line, source: Source, pesos: number, situation: Situation): string | null {
  const { month, facts, recent, context } = situation;
  if (RECEIPT_LINES.includes(line) && !month.sales?.receiptsSeen)
    return 'Las boletas solo se ven en el resumen de ventas, que falta.';
  if (source.byTaxCode && (month[source.side]?.uncodedTaxes || !month.books[source.side].itemised))
    return `El registro de ${SIDE_NAMES[source.side]} no trae el código de sus otros impuestos.`;
  const wasDeclaredUnregistered = recent.some((filed) => {
    const batches = monthAt(facts, filed.period)?.[source.side]?.batches;
    return valueIn(filed, line) !== 0 && batches && evaluate(source, batches, context).pesos === 0;
  });
  return OFTEN_UNREGISTERED.includes(line) && pesos === 0 && wasDeclaredUnregistered
    ? 'Lo declara sin anotarlo en su registro.'
    : null;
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
      const why = blindSpot(line, line.from, value, situation);
      const unseen: Figure | undefined =
        why && RECEIPT_LINES.includes(line) && recent.length === 0 ? { value: null, asked: true, how: why } : undefined;
      // The form takes no negative amount, but a term must keep its sign for the total to be right.
      amount = (why && askedIfUsual(line, situation, why)) ||
        unseen || { ...reading.amount, value: TERMS.has(line.code) ? value : Math.max(0, value) };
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
      value: isNothing ? 0 : amount.value === null ? null : (reading?.count ?? null),
    });
  }
}

/** What the records say of each box of the month's form. */
export function figuresOf(situation: Situation): Figures {
  const { month, typed, taxes } = situation;
  const { lines } = blankF29(month.period);
  const figures: Figures = new Map();
  addRegisters(figures, lines, situation);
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

import type { Debt } from '../../../../../lib/contracts/assessment.ts';
import type { Evidence } from '../../../../../lib/contracts/finding.ts';
import { formatDate, periodOf } from '../../../../../lib/domain/calendar-date.ts';
import { formatPeriod } from '../../../../../lib/domain/period.ts';
import { formatPesos } from '../../../../../lib/domain/pesos.ts';
import { TAX_LABELS } from '../../../../../lib/domain/taxes.ts';
import { joined, listed } from '../../../engine/evidence.ts';
import type { Flag } from '../../../engine/finding.ts';
import { CLEAR, lackIf, missingData, NOT_APPLICABLE, type Result, resultOf } from '../../../engine/rule.ts';
import { chargesOf } from '../../../engine/surcharges.ts';
import { derived } from '../../../engine/tax-module.ts';
import { enumerate, paragraph } from '../../../engine/wording.ts';
import { bookEvidence } from '../../../facts/documents/evidence.ts';
import type { Facts } from '../../../facts/facts.ts';
import type { Month } from '../../../facts/month.ts';
import { lacksOf, type ReviewRule } from '../../../facts/scopes.ts';
import { utmOf } from '../../../parameters/parameters.ts';
import { sum } from '../../../rounding.ts';
import { type Figures, replayOf, type Step } from '../../iva/replay/replay.ts';
import { withheldOf } from '../../withholding/facts.ts';

function arithmetic({ debit, credit, carriedIn, net, tax }: Figures, owesOther: boolean): string {
  const terms = `débito ${formatPesos(debit)} − crédito ${formatPesos(credit)} − remanente ${formatPesos(carriedIn)}`;
  const outcome =
    tax > 0 ? ' de IVA por pagar.' : `: no hay IVA por pagar${owesOther ? '' : ', pero la multa es de 1 UTM'}.`;
  return `Según los registros, ${terms} = ${formatPesos(net)}${outcome}`;
}

const FEWEST_SILENT_MONTHS = 3;

const hasDocuments = ({ books, parts }: Month): boolean =>
  Object.values(books).some(({ count, summary }) => count > 0 || summary?.rows.some((row) => row.count > 0)) ||
  parts.some(
    (part) => (part.kind === 'fees' && part.receipts.length > 0) || (part.kind === 'payroll' && part.workers > 0),
  );

/** The missing returns that may follow a término de giro. A source that dates its start would have given its end. */
const silentMonths = derived(({ months, profile }: Facts): Month[] => {
  const lastAlive = months.findLastIndex((month) => month.f29 === 'filed' || hasDocuments(month));
  const silent = months.slice(lastAlive + 1).filter(({ f29 }) => f29 === 'missing');
  return !profile.startOfActivities && !profile.endOfActivities && silent.length >= FEWEST_SILENT_MONTHS ? silent : [];
});

function check({ month, figures }: Step, facts: Facts, debts: readonly Debt[]): Result {
  const { period, absence, sales, purchases, books } = month;
  if (month.f29 === 'filed') return CLEAR;
  if (month.f29 === 'not-required' && !withheldOf(month).ownFees)
    return missingData([{ input: 'fees-issued', period }]);
  if (month.exemptFromFiling) return NOT_APPLICABLE;
  if (month.f29 === 'unknown' || !absence) return missingData(lacksOf(period, ['declared'], facts));
  const mayHaveClosed = silentMonths(facts).includes(month);
  const others = debts.filter(
    (debt) =>
      debt.period === period && debt.dueOn === month.deadline && debt.class === 'determined' && debt.tax !== 'iva',
  );
  const owesOnlyFine = !figures?.tax && others.length === 0;
  const otherTaxes = others.map(({ tax, charges }) => `${formatPesos(charges.tax)} de ${TAX_LABELS[tax]}`);
  const statement: Evidence = {
    kind: 'note',
    file: absence.origin.name,
    line: absence.line || null,
    period,
    text: `No registra declaración al ${formatDate(absence.date)}`,
  };
  const finding: Flag = {
    period,
    class: mayHaveClosed ? 'contingent' : 'determined',
    amount: figures?.tax ?? 0,
    weight: (figures?.tax ?? 0) + sum(others, ({ charges }) => charges.tax),
    quantified: figures !== null,
    message: paragraph(
      `No se presentó el F29 de ${formatPeriod(period)}, que vencía el ${formatDate(month.deadline)}.`,
      mayHaveClosed && 'Desde entonces no hay documentos ni declaraciones: si terminó su giro, indícalo en su ficha.',
      figures
        ? arithmetic(figures, others.length > 0)
        : 'El impuesto no está cuantificado: faltan los registros completos del mes.',
      !figures && owesOnlyFine && 'Mientras tanto se cuenta solo la multa de 1 UTM.',
      figures && !sales?.receiptsSeen && 'Las boletas no están contadas, porque falta el resumen de ventas.',
      others.length > 0 && `Además se adeudan ${enumerate(otherTaxes)}, que sí suman a la exposición.`,
      !facts.profile.paysNoPpm &&
        facts.profile.category === 'first' &&
        sales?.ownSales !== 0 &&
        !debts.some((debt) => debt.period === period && debt.tax === 'ppm') &&
        'El PPM del mes no está cuantificado.',
    ),
    facts: [sales?.debit ?? '', purchases ? purchases.credit + purchases.importsCredit : ''],
    evidence: joined(listed([statement]), bookEvidence(books.sales), bookEvidence(books.purchases)),
    // Código Tributario art. 97 N°2.
    debts: owesOnlyFine
      ? [{ tax: 'late-filing', pesos: 0, penalty: chargesOf(0, 0, 0, utmOf(periodOf(facts.asOf), month.parameters)) }]
      : [],
    correction: { kind: 'difference', excuses: { absence: 1 } },
  };
  return resultOf(
    [finding],
    [
      ...lacksOf(period, ['sales', 'purchases'], facts),
      ...lackIf(!sales?.receiptsSeen, 'sales-summary', month),
      ...lackIf(!!sales?.uncodedTaxes, 'itemised-sales', month),
    ],
  );
}

export const f29Missing: ReviewRule = {
  id: 'f29-missing',
  title: 'F29 no presentado',
  class: 'determined',
  area: 'declaraciones',
  description:
    'Una fuente indica que no se presentó el F29 y su plazo ya venció. El monto es el IVA que resulta de los registros; también se adeudan el ILA y el IVA retenido o anticipado que estos muestren. ' +
    'Es contingente en los últimos tres o más meses, si no tienen documentos y nada indica que sigue activo.',
  forClient: 'La declaración mensual no figura como presentada, y su plazo ya venció.',
  basis: 'DL 825 art. 64; Código Tributario arts. 97 N°2, 97 N°11 y 200',
  innocentCauses: [
    'El mes es anterior al inicio de actividades o posterior al término de giro.',
    'La declaración se presentó después de la fecha de la fuente.',
  ],
  nextStep: 'Confirma en sii.cl que el período sigue sin declarar y presenta el F29: los recargos crecen cada día.',
  gravity: 0.25,
  review: (facts, review) =>
    replayOf(facts, review).map((step) => ({ ...check(step, facts, review.debts), periods: [step.month.period] })),
};

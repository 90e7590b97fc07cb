import type { MissingRecord } from '../../../../../lib/contracts/draft.ts';
import { formatDate, periodOf } from '../../../../../lib/domain/calendar-date.ts';
import { formatBoxValue } from '../../../../../lib/domain/draft-labels.ts';
import { addMonths, formatPeriod } from '../../../../../lib/domain/period.ts';
import { formatCount } from '../../../../../lib/domain/pesos.ts';
import type { FilledForm, Remark } from '../../../engine/draft.ts';
import type { Raised } from '../../../engine/finding.ts';
import { valueIn } from '../../../engine/form.ts';
import { hitEvidence } from '../../../facts/documents/evidence.ts';
import { amountOf, type Hit } from '../../../facts/documents/hits.ts';
import { f29, LINES } from '../lines.ts';
import { RECEIPT_LINES } from './figures.ts';
import { SIDE_NAMES } from './from-registers.ts';
import type { Situation } from './situation.ts';

export const warning = (key: string, title: string, message: string): Remark => ({
  key,
  kind: 'warning',
  title,
  message,
  amount: null,
});

const isMarkedLate = ({ sheet, row }: Hit): boolean => sheet.documents.lateVat[row] !== 0;

/** The register's own mark leaves a note out. One that is late only by its dates may be a discount, and stays. */
function lateNoteRemarks({ key, title, nextStep }: Raised, notes: readonly Hit[]): Remark[] {
  const groups = [
    { kind: 'left-out', hits: notes.filter(isMarkedLate), verdict: 'con IVA fuera de plazo, que no rebaja el débito.' },
    {
      kind: 'doubtful',
      hits: notes.filter((note) => !isMarkedLate(note)),
      verdict: `a más de seis meses de su factura. ${nextStep}`,
    },
  ] as const;
  return groups
    .filter(({ hits }) => hits.length > 0)
    .map(({ kind, hits, verdict }) => ({
      key: `${key}:${kind}`,
      kind,
      title,
      amount: amountOf(hits),
      message: `Hay ${formatCount(hits.length, 'nota de crédito', 'notas de crédito')} ${verdict}`,
      evidence: hitEvidence(hits),
    }));
}

function findingRemarks({ examination, month, leftOut }: Situation): Remark[] {
  return examination.raised
    .filter(({ period, explained }) => period === month.period && !explained)
    .flatMap((finding): Remark[] => {
      const { key, title, amount, message, nextStep, evidence, correction } = finding;
      if (correction?.kind === 'late-notes') return lateNoteRemarks(finding, correction.hits);
      if (leftOut.includes(finding))
        return [
          { key, kind: 'left-out', title, amount, message: `${message} El borrador no usa ese crédito.`, evidence },
        ];
      return [
        {
          key,
          kind: correction ? 'doubtful' : 'warning',
          title,
          amount: amount || null,
          message: `${message} ${nextStep}`,
          evidence,
        },
      ];
    });
}

function limitsOfRecords({ month, recent, facts }: Situation, form: FilledForm): Remark[] {
  const { sales, purchases, exemptShare, deadline, period } = month;
  const obtainedOn = month.books.purchases.sheets.flatMap(({ origin }) => origin.obtainedOn ?? []).sort()[0];
  const closesOn = `${addMonths(period, 1)}-10`;
  return [
    ...(['sales', 'purchases'] as const).map(
      (side) =>
        month.books[side].standsIn &&
        warning(
          `own-book:${side}`,
          `Las ${SIDE_NAMES[side]} salen de su propio libro`,
          'Falta el registro del SII, que es contra lo que el SII compara el F29. Súbelo antes de declarar.',
        ),
    ),
    purchases?.uncodedTaxes &&
      warning(
        'uncoded-taxes',
        'Otros impuestos sin su código',
        'Hay compras con impuestos adicionales que no se pudieron asignar a una línea, y el borrador no los usa como crédito. Sube el registro tal como lo entrega el SII, o escribe esas líneas.',
      ),
    Boolean(purchases?.commonUseVat) &&
      exemptShare?.startsMidway &&
      warning(
        'exempt-share',
        'La proporción de uso común puede ser otra',
        `Se acumula desde enero, y solo están las ventas desde ${formatPeriod(exemptShare.periods[0] ?? period)}. Sube las de los meses anteriores.`,
      ),
    purchases &&
      obtainedOn &&
      obtainedOn < closesOn &&
      warning(
        'early-purchases',
        'Aún podían llegar facturas',
        `El registro de compras es del ${formatDate(obtainedOn)}, y a un mes le siguen llegando facturas hasta el día 10 o después. Actualízalo antes de declarar.`,
      ),
    recent.length === 0 &&
      sales &&
      warning(
        'no-returns',
        'No hay F29 anteriores',
        'No se sabe qué más suele declarar. Si retiene impuestos por sueldos u honorarios, o usa créditos especiales, escribe esas líneas.',
      ),
    facts.asOf > deadline &&
      valueIn(form, f29.toPay) > 0 &&
      !month.exemptFromFiling &&
      warning(
        'overdue',
        'El plazo ya venció',
        'El total no incluye el reajuste, los intereses ni la multa, que el SII agrega al declarar.',
      ),
  ].filter((remark) => !!remark);
}

/** A value typed before the records could give it goes on winning, so their word is put beside it. */
const typedOver = ({ typed, figures, blank }: FilledForm): Remark[] =>
  blank.lines.flatMap(({ code, label, unit }) => {
    const [own, computed] = [typed[code]?.value, figures.get(code)];
    if (own === undefined || computed?.value == null || computed.asked || own === computed.value) return [];
    const message = `${label}: se escribió ${formatBoxValue(unit, own)}, y los registros dan ${formatBoxValue(unit, computed.value)}. Vale lo escrito.`;
    return warning(`typed:${code}`, `El código ${code} no es el calculado`, message);
  });

/** What stands beside the form. */
export const remarksOf = (situation: Situation, form: FilledForm): Remark[] => [
  ...typedOver(form),
  ...limitsOfRecords(situation, form),
  ...situation.taxes.drafts.flatMap((tax) => tax.remarks?.(situation, form) ?? []),
  ...findingRemarks(situation),
];

/** The files that would settle what is unknown. */
export function missingRecords(situation: Situation, form: FilledForm): MissingRecord[] {
  const { month, facts } = situation;
  const { period, books } = month;
  const missing = (['sales', 'purchases'] as const)
    .filter((side) => !month[side] && LINES.some((line) => line.from?.side === side && form.isBlank(line)))
    .map((side): MissingRecord => {
      const files = `el detalle${side === 'sales' ? ' y el resumen' : ''} de ${SIDE_NAMES[side]} de ${formatPeriod(period)}`;
      const when = period < periodOf(facts.asOf) ? 'Descarga' : 'Cuando termine el mes, descarga';
      const state = books[side].inHand ? books[side].flaws.join(' ') : `Falta el registro de ${SIDE_NAMES[side]}.`;
      return {
        input: side,
        period,
        message: `${state} ${when} ${files} desde el Registro de Compras y Ventas del SII.`,
      };
    });
  if (month.sales && !books.sales.summary && RECEIPT_LINES.some(form.isBlank))
    missing.push({
      input: 'sales-summary',
      period,
      message: `Falta el resumen de ventas de ${formatPeriod(period)}, que trae las boletas. Descárgalo desde el Registro de Compras y Ventas del SII. Si nunca emite boletas, indícalo en su ficha.`,
    });
  return [...missing, ...situation.taxes.drafts.flatMap((tax) => tax.missing?.(situation, form) ?? [])];
}

import type {
  Draft,
  DraftBox,
  DraftComparison,
  DraftDifference,
  DraftLine,
  DraftRecord,
  DraftRemark,
  FormDraft,
} from '../contracts/draft.ts';
import { formatDate } from '../domain/calendar-date.ts';
import { formatBoxValue } from '../domain/draft-labels.ts';
import { formatPeriod } from '../domain/period.ts';
import { formatCount, formatPesos } from '../domain/pesos.ts';
import { formatInstant } from '../domain/santiago-time.ts';

/** Another form of the same period, shown beside the draft. */
export interface FormBeside {
  title: string;
  codes: Record<string, number>;
}

/** The draft of any form, as the screen, the PDF, Excel and the terminal show it. */
export interface DraftView {
  draft: FormDraft;
  title: string;
  /** Its number, such as 29. */
  form: number;
  /** Heads the column of its values. */
  column: string;
  period: string;
  /** What it comes to, the main figure first. Null is unknown. */
  results: { title: string; pesos: number | null; caption: string }[];
  /** Read before the form. One with no items is left out. */
  notes: { title: string; items: string[] }[];
  beside: FormBeside[];
  disclaimer: string;
}

export type DraftReport = DraftView & { name: string | null; sample: boolean };

export const REMARK_LABELS: Record<DraftRemark['kind'], string> = {
  warning: 'Ten en cuenta',
  'left-out': 'Quedó fuera',
  doubtful: 'Incluido, con dudas',
  offered: 'Crédito que puedes usar',
};

export const UNKNOWN = 'Falta';

export const linesOf = ({ sections }: Pick<FormDraft, 'sections'>): DraftLine[] =>
  sections.flatMap(({ lines }) => lines);

export const boxesOf = (line: DraftLine): DraftBox[] => (line.count ? [line.count, line] : [line]);

/** The lines that hold something, here or in the forms beside the draft, by section. */
export function sectionsInUse({ draft: { sections }, beside }: DraftView): FormDraft['sections'] {
  const isStated = ({ code }: DraftBox) => beside.some(({ codes }) => codes[code]);
  return sections
    .map(({ title, lines }) => ({ title, lines: lines.filter((line) => line.inUse || boxesOf(line).some(isStated)) }))
    .filter(({ lines }) => lines.length > 0);
}

/** What the analyst is to type. The unlikely ones are codes of which the taxpayer shows no sign. */
export function askedLines(draft: FormDraft): Record<'likely' | 'unlikely', DraftLine[]> {
  const asked = linesOf(draft).filter((line) => line.asked);
  return { likely: asked.filter(({ inUse }) => inUse), unlikely: asked.filter(({ inUse }) => !inUse) };
}

/** The files to get and the codes to type. */
export function stillNeeded(draft: FormDraft): DraftView['notes'][number] {
  const { likely, unlikely } = askedLines(draft);
  const codes = unlikely.map(({ code }) => code).join(', ');
  const items = [
    ...draft.missing.map(({ message }) => message),
    ...likely.map((line) => [`Código ${line.code}, ${line.label}.`, line.how, ...describeMisses(line)].join(' ')),
    ...(codes ? [`Otros códigos, que suelen ser 0: ${codes}.`] : []),
  ];
  return { title: 'Falta para completarlo', items };
}

export const remarksByKind = ({ remarks }: FormDraft) =>
  Object.entries(REMARK_LABELS)
    .map(([kind, title]) => {
      const own = remarks.filter((remark) => remark.kind === kind);
      return { title, remarks: own, items: own.map((remark) => `${remark.title}. ${remark.message}`) };
    })
    .filter(({ items }) => items.length > 0);

/** Null without both registers of the month, or the UTM for its carried credit, when a total would say nothing. */
export const knownToPay = ({ missing, toPay }: Pick<Draft, 'missing' | 'toPay'>): number | null =>
  missing.some(({ input }) => input === 'sales' || input === 'purchases' || input === 'utm') ? null : toPay;

/** How the draft would have done in the taxpayer's own filed months. */
export const describeRecord = ({ matched, months }: DraftRecord): string =>
  months === 0
    ? 'Sin meses anteriores con que probarlo'
    : `Habría coincidido en ${matched} de ${formatCount(months, 'mes', 'meses')}`;

export const describeMisses = ({ misses, unit }: DraftLine): string[] =>
  misses.map(
    ({ period, drafted, filed }) =>
      `En ${formatPeriod(period)} habría puesto ${formatBoxValue(unit, drafted)}, y se declaró ${formatBoxValue(unit, filed)}.`,
  );

/** A line in another form. One that the draft has and that form lacks is a difference, unless it is only a total. */
export function statedBeside({ codes }: FormBeside, { code, unit, value, total }: DraftLine) {
  const stated = codes[code];
  if (stated === undefined) return value && !total ? { text: 'no viene', differs: true } : null;
  return { text: formatBoxValue(unit, stated), differs: value !== null && stated !== value };
}

export function whoTyped({ typed }: DraftBox): string | null {
  if (!typed) return null;
  return typed.by && typed.at ? `Lo escribió ${typed.by} el ${formatInstant(typed.at)}.` : 'Escrito a mano.';
}

/** How a line was got; for a typed one, by whom, and what the records gave. */
export function originOf(line: DraftLine): string {
  const { computed, unit, how } = line;
  if (!line.typed) return line.partial ? `${how} Sin lo que falta.` : how;
  return `${whoTyped(line)}${computed === null ? '' : ` Lo calculado es ${formatBoxValue(unit, computed)}.`}`;
}

/** What a difference, or all of them together, would do. Null where it moves no money. */
export function effectOf({ unpaid, carriedInExcess }: Pick<DraftDifference, 'unpaid' | 'carriedInExcess'>) {
  const effects = [
    unpaid > 0 && `deja sin pagar ${formatPesos(unpaid)}`,
    unpaid < 0 && `paga ${formatPesos(-unpaid)} de más`,
    carriedInExcess > 0 && `arrastra ${formatPesos(carriedInExcess)} de remanente sin respaldo`,
    carriedInExcess < 0 && `pierde ${formatPesos(-carriedInExcess)} de remanente`,
  ].filter(Boolean);
  return effects.length > 0 ? effects.join(' y ') : null;
}

/** What one difference does, even where that is nothing. */
export function priceOf(difference: DraftDifference): string {
  const { drafted, total, unpaid, carriedInExcess } = difference;
  const effect = effectOf(difference);
  if (!effect) return total ? 'Cambia por los códigos que suma' : 'No cambia el pago ni el remanente';
  if (drafted !== null) return effect[0]?.toUpperCase() + effect.slice(1);
  const moves =
    unpaid !== 0
      ? `${unpaid > 0 ? 'baja' : 'sube'} el pago en ${formatPesos(Math.abs(unpaid))}`
      : `mueve el remanente en ${formatPesos(Math.abs(carriedInExcess))}`;
  return `No se pudo comprobar, y ${moves}`;
}

export const describeAssumed = ({ assumed }: DraftComparison): string | null =>
  assumed.length === 0
    ? null
    : `No trae estos códigos, que se supusieron iguales al borrador y no se compararon: ${assumed.map(({ code, unit, value }) => `${code} (${formatBoxValue(unit, value)})`).join(', ')}.`;

export const costOf = ({ cost }: DraftComparison): string | null =>
  cost &&
  `Corregirlo el ${formatDate(cost.on)} costaría ${formatPesos(cost.voluntary.total)} con recargos, o ${formatPesos(cost.audit.total)} si lo detecta el SII.`;

/** Whether the filed return matches, and what changed since. The first sentence is the verdict. */
export function filedVerdict({ filed, asOf, dueOn }: Draft): string[] {
  if (!filed) return [];
  const { filedOn, doubt, matches, earlier, laterDocuments } = filed;
  const subject = `El F29 presentado${filedOn ? ` el ${formatDate(filedOn)}` : ''}`;
  if (doubt) return [`${subject} no se puede comparar con el borrador: ${doubt.replace(/\.$/, '')}.`];
  const effect = effectOf(filed);
  if (matches === null) return [`${subject} no se puede confirmar mientras el borrador esté incompleto.`];
  const since = earlier && `del ${formatInstant(earlier.at)}`;
  return [
    matches
      ? `${subject} coincide con el borrador.`
      : `${subject} no coincide con el borrador${effect ? `: ${effect}` : ''}.`,
    earlier?.beforeFiling && earlier.matches !== matches
      ? `${earlier.matches ? 'Sí coincide' : 'No coincide'} con el borrador ${since}.`
      : null,
    earlier &&
      `Los registros del mes ${earlier.registersChanged ? 'cambiaron' : 'no han cambiado'} desde el borrador ${since}.`,
    laterDocuments > 0
      ? `${formatCount(laterDocuments, 'documento del mes llegó', 'documentos del mes llegaron')} al SII después de presentarlo.`
      : null,
    filed.cost && asOf <= dueOn ? `Hasta el ${formatDate(dueOn)} se rectifica sin recargos.` : null,
    costOf(filed),
    describeAssumed(filed),
  ].filter((sentence) => sentence !== null);
}

export function f29View(draft: Draft): DraftView {
  const { period, complete, filed, proposal, carriedForward } = draft;
  const pesos = knownToPay(draft);
  const differences = (filed?.differences ?? []).flatMap((difference) =>
    effectOf(difference) ? `Código ${difference.code}, ${difference.label}. ${priceOf(difference)}.` : [],
  );
  const caption = complete ? 'Código 91. El borrador está completo.' : 'Borrador incompleto: no incluye lo que falta.';
  return {
    draft,
    title: `Borrador del F29 de ${formatPeriod(period)}`,
    form: 29,
    column: 'Borrador',
    period,
    results: [
      { title: 'Total a pagar', pesos, caption },
      {
        title: 'Remanente',
        pesos: pesos === null ? null : carriedForward,
        caption: 'Código 77, para el mes siguiente.',
      },
    ],
    notes: [
      stillNeeded(draft),
      { title: 'En este cliente', items: [`${describeRecord(draft.record)}.`] },
      { title: 'El F29 presentado', items: [...filedVerdict(draft), ...differences] },
    ],
    beside: [
      { title: 'Presentado', codes: filed?.codes ?? {} },
      { title: 'Propuesta SII', codes: proposal?.codes ?? {} },
    ].filter(({ codes }) => Object.keys(codes).length > 0),
    disclaimer:
      'Es un borrador hecho con los registros del contribuyente. Sereno no declara, guarda ni paga nada en el SII.',
  };
}

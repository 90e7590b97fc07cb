import type { Content } from 'pdfmake/interfaces.js';
import type { Assessment, Charges } from '../../../lib/contracts/assessment.ts';
import { exposureByTax } from '../../../lib/contracts/known-exposure.ts';
import { formatDate, formatDateLong } from '../../../lib/domain/calendar-date.ts';
import { FINDING_CLASSES } from '../../../lib/domain/finding-labels.ts';
import { formatPeriodShort } from '../../../lib/domain/period.ts';
import { formatPesos } from '../../../lib/domain/pesos.ts';
import { TAX_LABELS } from '../../../lib/domain/taxes.ts';
import { CHARGE_PARTS, headlineFigures, UNKNOWN_AMOUNT } from '../narrative/figures.ts';
import { bullets, footnote, paragraph, subheading } from '../pdf/blocks.ts';
import { clip } from '../pdf/printable.ts';
import { dataTable } from '../pdf/table.ts';
import { COLOR } from '../pdf/theme.ts';

const METHODS: Record<keyof Charges, string> = {
  tax: 'El que resulta de los registros, menos el declarado',
  indexation: 'IPC (Código Tributario, art. 53)',
  interest: 'Diarios, a la tasa de cada semestre (art. 53)',
  fines: '10% más 2% al mes, hasta 30%; en fiscalización, de 20% a 60% (art. 97 N° 11)',
  total: '',
};

const MOST_NOTICES = 12;

const MOST_DEBTS = 60;

function byTaxTable({ exposure }: Assessment): Content {
  const taxes = exposureByTax(exposure);
  if (taxes.length === 0) return [];
  return dataTable(
    [
      { title: 'Por impuesto, con recargos', weight: 332 },
      { title: 'Determinada', weight: 92, right: true },
      { title: 'Contingente', weight: 92, right: true },
    ],
    taxes.map(({ label, determined, contingent }) => [
      label,
      ...[determined, contingent].map(({ total }) => (total > 0 ? formatPesos(total) : '—')),
    ]),
    { fontSize: 8.5 },
  );
}

function debtsTable({ debts }: Assessment): Content[] {
  const owed = debts.filter(({ prescribed }) => !prescribed);
  if (owed.length === 0) return [];
  const shown = FINDING_CLASSES.flatMap((wanted) => owed.filter((debt) => debt.class === wanted)).slice(0, MOST_DEBTS);
  const notes = [
    owed.length > shown.length &&
      `Otras ${owed.length - shown.length} deudas, que las cifras sí consideran, están en Sereno.`,
    debts.length > owed.length && `No se incluyen las prescritas: ${debts.length - owed.length}.`,
  ].filter(Boolean);
  return [
    subheading('Las deudas'),
    dataTable(
      [
        { title: 'Deuda', weight: 14 },
        { title: 'Período', weight: 7 },
        { title: 'Vencimiento', weight: 8 },
        ...CHARGE_PARTS.map(([, title]) => ({ title, weight: 10, right: true })),
      ],
      shown.map((debt) => [
        debt.class === 'contingent'
          ? { stack: [TAX_LABELS[debt.tax], { text: 'contingente', fontSize: 6.5, color: COLOR.amber }] }
          : TAX_LABELS[debt.tax],
        formatPeriodShort(debt.period),
        formatDate(debt.dueOn),
        ...CHARGE_PARTS.map(([part]) => formatPesos(debt.charges[part])),
      ]),
      { fontSize: 7.5 },
    ),
    notes.length > 0 ? footnote(notes.join(' ')) : [],
  ];
}

function postponedTable({ payments }: Assessment): Content[] {
  // One whose giro is overdue stands among the debts.
  const unpaid = payments.filter(({ state, giro }) => state !== 'paid' && !giro?.overdue);
  if (unpaid.length === 0) return [];
  return [
    subheading('IVA postergado, aparte de la exposición'),
    dataTable(
      [
        { title: 'Período', weight: 2 },
        { title: 'Se paga hasta el', weight: 2 },
        { title: 'Estado', weight: 4 },
        { title: 'Monto', weight: 2, right: true },
      ],
      unpaid.map(({ period, dueOn, state, amount }) => [
        formatPeriodShort(period),
        formatDate(dueOn),
        state === 'not-due' ? 'Aún no vence' : 'Vencido, sin confirmación de pago',
        formatPesos(amount),
      ]),
    ),
  ];
}

export function exposureSection(assessment: Assessment): Content[] {
  const { notices } = assessment;
  const exposure = assessment.exposure.overall;
  const figures = headlineFigures(assessment);
  const cell = (charges: Charges, known: number | null, part: keyof Charges) =>
    known === null ? UNKNOWN_AMOUNT : formatPesos(charges[part]);
  const charges = dataTable(
    [
      { title: 'Concepto', weight: 55 },
      { title: 'Cómo se calcula', weight: 185 },
      { title: 'Determinada', weight: 92, right: true },
      { title: 'En una fiscalización', weight: 92, right: true },
      { title: 'Contingente', weight: 92, right: true },
    ],
    CHARGE_PARTS.map(([part, title]) => [
      title,
      { text: METHODS[part], fontSize: 7.5 },
      cell(exposure.determined, figures.determined, part),
      cell(exposure.audit, figures.determined, part),
      cell(exposure.contingent, figures.contingent, part),
    ]),
    { total: true, fontSize: 8.5, padding: 4 },
  );
  const unknown = figures.determined === null && figures.contingent === null;
  return [
    paragraph(
      unknown
        ? 'Con los datos disponibles no se puede calcular la exposición. La cobertura indica qué falta.'
        : `Montos como si se pagaran el ${formatDateLong(assessment.asOf)}, antes de cualquier condonación. Las columnas no se suman: la segunda es la misma deuda determinada, si el SII la detecta antes de que se corrija.`,
    ),
    unknown ? [] : charges,
    byTaxTable(assessment),
    figures.overstatedCarryForward
      ? paragraph(
          `Aparte, el remanente está sobrestimado en ${formatPesos(figures.overstatedCarryForward)}. No lleva recargos mientras no se use.`,
        )
      : [],
    notices.length > 0 ? bullets(notices.slice(0, MOST_NOTICES).map((notice) => clip(notice, 600))) : [],
    notices.length > MOST_NOTICES ? footnote(`Otros ${notices.length - MOST_NOTICES} avisos están en Sereno.`) : [],
    debtsTable(assessment),
    postponedTable(assessment),
  ];
}

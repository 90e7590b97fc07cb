import type { Content } from 'pdfmake/interfaces.js';
import type { Assessment, Charges } from '../../../lib/contracts/assessment.ts';
import { formatDateLong } from '../../../lib/domain/calendar-date.ts';
import { formatPesos } from '../../../lib/domain/pesos.ts';
import { CHARGE_PARTS, headlineFigures, openFindings, UNKNOWN_AMOUNT } from '../narrative/figures.ts';
import { briefPeriods, groupFindings, sumOfAmounts } from '../narrative/finding-groups.ts';
import { bullets, footnote, paragraph } from '../pdf/blocks.ts';
import { clip } from '../pdf/printable.ts';
import { dataTable } from '../pdf/table.ts';

const METHODS: Record<keyof Charges, string> = {
  tax: 'IVA recalculado, menos el declarado',
  indexation: 'IPC (Código Tributario, art. 53)',
  interest: 'Diarios, a la tasa de cada semestre (art. 53)',
  fines: '10% más 2% al mes, hasta 30%; en fiscalización, de 20% a 60% (art. 97 N° 11)',
  total: '',
};

const MOST_NOTICES = 12;

const OTHER_OBLIGATIONS = ['ppm-shortfall', 'retained-vat-unpaid', 'f29-late'];

function outsideTheExposure(assessment: Assessment): Content {
  const { other, overstatedCarryForward } = headlineFigures(assessment);
  const obligations = groupFindings(
    openFindings(assessment, 'determined').filter(({ rule }) => OTHER_OBLIGATIONS.includes(rule)),
  );
  const rows = [
    ...obligations.map((group) => [
      group[0].title,
      briefPeriods(group.map(({ period }) => period)),
      formatPesos(sumOfAmounts(group)),
    ]),
    ...(other
      ? [
          [
            { text: 'Otras obligaciones', bold: true },
            'PPM, IVA retenido y atrasos',
            { text: formatPesos(other), bold: true },
          ],
        ]
      : []),
    ...(overstatedCarryForward
      ? [
          [
            { text: 'Remanente sobrestimado', bold: true },
            'Sin recargos, mientras no se use',
            { text: formatPesos(overstatedCarryForward), bold: true },
          ],
        ]
      : []),
  ];
  const columns = [
    { title: 'Aparte de la exposición', weight: 2 },
    { title: '', weight: 2.5 },
    { title: 'Monto', weight: 1, right: true },
  ];
  return rows.length > 0 ? dataTable(columns, rows, { fontSize: 8.5 }) : [];
}

export function exposureSection(assessment: Assessment): Content[] {
  const { exposure, notices } = assessment;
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
    outsideTheExposure(assessment),
    notices.length > 0 ? bullets(notices.slice(0, MOST_NOTICES).map((notice) => clip(notice, 600))) : [],
    notices.length > MOST_NOTICES ? footnote(`Otros ${notices.length - MOST_NOTICES} avisos están en Sereno.`) : [],
  ];
}

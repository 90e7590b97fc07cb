import type { Cell } from 'write-excel-file/node';
import type { DraftBox, DraftLine, DraftRemark } from '../../../lib/contracts/draft.ts';
import { formatRut } from '../../../lib/domain/rut.ts';
import {
  type DraftReport,
  type DraftView,
  originOf,
  REMARK_LABELS,
  sectionsInUse,
  UNKNOWN,
} from '../../../lib/views/draft-reading.ts';
import type { Drafted } from '../../tax/engine/index.ts';
import { SAMPLE_LABEL } from '../narrative/caveats.ts';
import { fairShare } from '../narrative/finding-groups.ts';
import { evidenceColumns, withRestNoted } from '../spreadsheets/evidence-columns.ts';
import { MOST_EVIDENCE_ROWS } from '../spreadsheets/evidence-limit.ts';
import {
  boxCell,
  dateCell,
  type Fact,
  factSheet,
  numberCell,
  pesosCell,
  type SheetColumn,
  tableSheet,
  textCell,
  textFacts,
  writeWorkbook,
  yesNoCell,
} from '../spreadsheets/workbook.ts';

type FormRow = DraftLine & { section: string };

const valueCell = ({ unit, value }: DraftBox): Cell => (value === null ? textCell(UNKNOWN) : boxCell(unit, value));

const formColumns = ({ beside, column }: DraftView): SheetColumn<FormRow>[] => [
  { title: 'Sección', width: 26, cell: ({ section }) => textCell(section) },
  { title: 'Código', width: 8, cell: ({ code }) => numberCell(Number(code)) },
  { title: 'Línea', width: 52, cell: ({ label, subtracts }) => textCell(subtracts ? `${label} (resta)` : label) },
  { title: column, width: 17, cell: valueCell },
  { title: 'Código de cantidad', width: 10, cell: ({ count }) => numberCell(count && Number(count.code)) },
  { title: 'Cantidad', width: 10, cell: ({ count }) => count && valueCell(count) },
  ...beside.map(({ title, codes }) => ({
    title,
    width: 17,
    cell: ({ unit, code }: FormRow) => boxCell(unit, codes[code]),
  })),
  { title: 'De dónde sale', width: 90, cell: (line) => textCell(originOf(line)) },
];

const REMARK_COLUMNS: SheetColumn<DraftRemark>[] = [
  { title: 'Tipo', width: 20, cell: ({ kind }) => textCell(REMARK_LABELS[kind]) },
  { title: 'Observación', width: 40, cell: ({ title }) => textCell(title) },
  { title: 'Monto', width: 17, cell: ({ amount }) => pesosCell(amount) },
  { title: 'Detalle', width: 120, cell: ({ message }) => textCell(message) },
];

const summaryFacts = ({ draft, period, results, notes, disclaimer, name, sample }: DraftReport): Fact[] => [
  ['Contribuyente', textCell(name)],
  ['RUT', textCell(formatRut(draft.rut))],
  ['Período', textCell(period)],
  ['Preparado el', dateCell(draft.asOf)],
  ['Vence el', dateCell(draft.dueOn)],
  ...results.map(({ title, pesos }): Fact => [title, pesosCell(pesos)]),
  ['Completo', yesNoCell(draft.complete)],
  ...notes.flatMap(({ title, items }) => textFacts(title, items)),
  ...textFacts('Aviso', sample ? [SAMPLE_LABEL, disclaimer] : [disclaimer]),
];

export function draftXlsx(report: DraftReport, evidenceOf: Drafted['evidenceOf']) {
  const { draft } = report;
  const lines = sectionsInUse(report).flatMap(({ title, lines }) => lines.map((line) => ({ ...line, section: title })));
  const backed = [
    ...lines.map(({ code, label, evidenceCount }) => ({ key: code, code, title: label, evidenceCount })),
    ...draft.remarks.map(({ key, kind, title, evidenceCount }) => ({
      key,
      code: null,
      title: `${REMARK_LABELS[kind]}: ${title}`,
      evidenceCount,
    })),
  ];
  const each = fairShare(
    backed.map(({ evidenceCount }) => evidenceCount),
    MOST_EVIDENCE_ROWS,
  );
  const evidence = backed.flatMap((of) =>
    withRestNoted(evidenceOf(of.key).slice(0, each), of.evidenceCount, report.period).map((item) => ({ of, item })),
  );
  return writeWorkbook([
    factSheet('Resumen', summaryFacts(report)),
    tableSheet(`F${report.form}`, formColumns(report), lines),
    tableSheet('Observaciones', REMARK_COLUMNS, draft.remarks),
    tableSheet<(typeof evidence)[number]>(
      'Respaldos',
      [
        { title: 'Código', width: 8, cell: ({ of }) => numberCell(of.code === null ? null : Number(of.code)) },
        { title: 'Línea u observación', width: 44, cell: ({ of }) => textCell(of.title) },
        ...evidenceColumns('Aporta'),
      ],
      evidence,
    ),
  ]);
}

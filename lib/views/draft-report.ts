import type { DraftBox, DraftLine, DraftRemark } from '../contracts/draft.ts';
import type { Evidence } from '../contracts/finding.ts';
import {
  type DraftReport,
  type DraftView,
  linesOf,
  originOf,
  REMARK_LABELS,
  remarksByKind,
  sectionsInUse,
  statedBeside,
  UNKNOWN,
} from './draft-reading.ts';
import { evidenceColumns, MOST_EVIDENCE_ROWS, withRestNoted } from './evidence-sheet.ts';
import { fairShare } from './findings.ts';
import {
  blocks,
  boxCell,
  type Cell,
  type Column,
  dateCell,
  type Fact,
  figures,
  list,
  note,
  numberCell,
  pesosCell,
  type Report,
  rich,
  type Table,
  table,
} from './model.ts';

type FormRow = DraftLine & { section: string };

const valueCell = ({ unit, value }: DraftBox): Cell =>
  value === null ? { text: UNKNOWN, tone: 'warning' } : boxCell(unit, value);

const COUNT_COLUMNS: Column<FormRow>[] = [
  {
    title: 'Código de cantidad',
    width: 10,
    numeric: true,
    cell: ({ count }) => numberCell(count && Number(count.code)),
  },
  { title: 'Cantidad', width: 10, numeric: true, cell: ({ count }) => count && valueCell(count) },
];

const formColumns = ({ draft, beside, column }: DraftView): Column<FormRow>[] => [
  { title: 'Sección', width: 26, sheetOnly: true, cell: ({ section }) => section },
  { title: 'Código', width: 8, cell: ({ code }) => numberCell(Number(code)) },
  {
    title: 'Línea',
    width: 60,
    cell: (line) => ({ text: line.subtracts ? `${line.label} (resta)` : line.label, note: originOf(line) }),
  },
  ...(linesOf(draft).some(({ count }) => count) ? COUNT_COLUMNS : []),
  { title: column, width: 15, numeric: true, cell: valueCell },
  ...beside.map((form) => ({
    title: form.title,
    width: 15,
    numeric: true,
    cell(line: FormRow): Cell {
      const [stated, shown] = [form.codes[line.code], statedBeside(form, line)];
      return {
        ...rich(stated === undefined ? shown?.text : boxCell(line.unit, stated)),
        tone: shown?.differs ? 'warning' : 'muted',
      };
    },
  })),
  { title: 'De dónde sale', width: 90, sheetOnly: true, cell: originOf },
];

const REMARK_COLUMNS: Column<DraftRemark>[] = [
  { title: 'Tipo', width: 20, cell: ({ kind }) => REMARK_LABELS[kind] },
  { title: 'Observación', width: 40, cell: ({ title }) => title },
  { title: 'Monto', width: 17, cell: ({ amount }) => pesosCell(amount) },
  { title: 'Detalle', width: 120, cell: ({ message }) => message },
];

type EvidenceOf = (key: string) => { slice(from: number, to: number): Evidence[] };

function evidenceSheet({ draft, period }: DraftView, lines: DraftLine[], evidenceOf: EvidenceOf): Table {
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
    withRestNoted(evidenceOf(of.key).slice(0, each), of.evidenceCount, period).map((item) => ({ of, item })),
  );
  return table<(typeof evidence)[number]>('Respaldos', evidence, [
    { title: 'Código', width: 8, cell: ({ of }) => numberCell(of.code === null ? null : Number(of.code)) },
    { title: 'Línea u observación', width: 44, cell: ({ of }) => of.title },
    ...evidenceColumns('Aporta'),
  ]);
}

/** The draft of any form. Only a workbook needs `evidenceOf`. */
export function draftReport(view: DraftReport, evidenceOf?: EvidenceOf): Report {
  const { draft, title, name, sample, results, notes } = view;
  const lines = sectionsInUse(view).flatMap(({ title, lines }) => lines.map((line) => ({ ...line, section: title })));
  const form = table(`F${view.form}`, lines, formColumns(view), {
    isTotal: ({ total }) => total,
    groupOf: ({ section }) => section,
  });
  return {
    title,
    rut: draft.rut,
    name,
    sample,
    date: draft.asOf,
    summary: blocks(
      figures([
        ...results.map(
          ({ title, pesos, caption }): Fact => [
            title,
            { ...pesosCell(pesos), note: caption, tone: !draft.complete && 'warning' },
          ],
        ),
        [draft.dueOn < draft.asOf ? 'Venció el' : 'Vence el', dateCell(draft.dueOn)],
      ]),
      ...notes.map(({ title, items }) => list(title, items)),
      note(view.disclaimer),
    ),
    detail: blocks(form, ...remarksByKind(draft).map(({ title, items }) => list(title, items))),
    sheets: [
      form,
      table('Observaciones', draft.remarks, REMARK_COLUMNS),
      ...(evidenceOf ? [evidenceSheet(view, lines, evidenceOf)] : []),
    ],
  };
}

import type { Content, TableCell } from 'pdfmake/interfaces.js';
import type { Evidence } from '../../../lib/contracts/finding.ts';
import { formatCodeValue } from '../../../lib/domain/assessment-labels.ts';
import { formatDate } from '../../../lib/domain/calendar-date.ts';
import { documentTypeName } from '../../../lib/domain/document-types.ts';
import { formatPeriodShort } from '../../../lib/domain/period.ts';
import { formatPesos } from '../../../lib/domain/pesos.ts';
import { formatRut } from '../../../lib/domain/rut.ts';
import { clip } from '../pdf/printable.ts';
import { dataTable, spanning } from '../pdf/table.ts';
import { COLOR } from '../pdf/theme.ts';

const aside = (text: string) => ({ text, color: COLOR.muted, fontSize: 6.5 });

function evidenceCells(item: Evidence): TableCell[] {
  if (item.kind === 'note')
    return [...spanning(3, { text: clip(item.text, 400) }), item.amount === undefined ? '' : formatPesos(item.amount)];
  if (item.kind === 'f29-code')
    return [
      `F29, código ${item.code}`,
      item.period ? formatPeriodShort(item.period) : '',
      item.label,
      formatCodeValue(item),
    ];
  const remarks = [
    item.note && clip(item.note, 160),
    item.amount !== undefined && Math.abs(item.amount) !== item.vat && `IVA del documento: ${formatPesos(item.vat)}`,
  ].filter(Boolean);
  return [
    `${documentTypeName(item.type).replace(' electrónica', '')} ${item.folio}`,
    formatDate(item.date),
    {
      stack: [
        { text: [clip(item.name, 80), aside(`  ${formatRut(item.rut)}`)] },
        remarks.length > 0 ? aside(remarks.join(' · ')) : [],
      ],
    },
    formatPesos(item.amount ?? item.vat),
  ];
}

/** Each run of rows from one file stands under that file's name. */
export function evidenceTable(evidence: readonly Evidence[], width: number): Content {
  const rows = evidence.flatMap((item, index) => {
    const row = [...evidenceCells(item), aside(item.line ? String(item.line) : '')];
    if (item.file === evidence[index - 1]?.file) return [row];
    return [spanning(5, { ...aside(clip(item.file.split(/[\\/]/).at(-1) ?? '', 120)), italics: true }), row];
  });
  return dataTable(
    [
      { title: 'Respaldo', weight: 92 },
      { title: 'Fecha', weight: 48 },
      { title: 'Detalle', weight: 196 },
      { title: 'IVA o monto', weight: 72, right: true },
      { title: 'Línea', weight: 32, right: true },
    ],
    rows,
    { width, fontSize: 7.2, padding: 2.8 },
  );
}

import type { Content } from 'pdfmake/interfaces.js';
import type { Assessment } from '../../../lib/contracts/assessment.ts';
import { FINDING_CLASSES, OUTCOME_LABELS } from '../../../lib/domain/finding-labels.ts';
import { isOpen } from '../../../lib/domain/open-finding.ts';
import { formatCount } from '../../../lib/domain/pesos.ts';
import { hasGaps } from '../../../lib/views/not-checked.ts';
import { padded } from '../pdf/blocks.ts';
import { CLASS_COLORS, COLOR, CONTENT_WIDTH } from '../pdf/theme.ts';

function areaState(assessment: Assessment, { area, outcome }: Assessment['areas'][number]): [string, string] {
  const { checks, findings } = assessment;
  const open = findings.filter((finding) => finding.area === area && isOpen(finding));
  const worst = FINDING_CLASSES.find((findingClass) => open.some((finding) => finding.class === findingClass));
  if (worst === 'signal') return [formatCount(open.length, 'señal', 'señales'), CLASS_COLORS.signal];
  if (worst) return [formatCount(open.length, 'hallazgo'), CLASS_COLORS[worst]];
  if (hasGaps(assessment, area)) {
    const anyRan = checks.some((check) => check.area === area && check.clear.length + check.flagged.length > 0);
    return [anyRan ? 'Revisión parcial' : OUTCOME_LABELS['missing-data'], COLOR.muted];
  }
  if (outcome === 'flagged') return ['Nada pendiente', COLOR.green];
  return [OUTCOME_LABELS[outcome], outcome === 'clear' ? COLOR.green : COLOR.muted];
}

export function areaStrip(assessment: Assessment): Content[] {
  const { areas } = assessment;
  const width = (CONTENT_WIDTH - 3 * (areas.length - 1)) / areas.length;
  const tiles = areas.map((area) => {
    const { title } = area;
    const [state, color] = areaState(assessment, area);
    const stack = [
      { text: title, fontSize: 6.8, noWrap: true },
      { text: state, bold: true, fontSize: 8, color },
    ];
    return {
      width,
      table: { widths: [width - 10], body: [[{ stack, fillColor: COLOR.tint }]] },
      layout: padded(5, 6, 4),
    };
  });
  return [{ columns: tiles, columnGap: 3, margin: [0, 0, 0, 8] }];
}

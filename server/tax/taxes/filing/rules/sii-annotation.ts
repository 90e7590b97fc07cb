import { formatDate } from '../../../../../lib/domain/calendar-date.ts';
import { listed } from '../../../engine/evidence.ts';
import type { Flag } from '../../../engine/finding.ts';
import { digest } from '../../../engine/hashing.ts';
import { missingData, resultOf } from '../../../engine/rule.ts';
import type { RecordsRule } from '../../../facts/scopes.ts';
import type { Annotation, Origin } from '../../../records/parts.ts';

function findingOf({ date, title, text }: Annotation, origin: Origin): Flag {
  const verbatim = [title, text].filter(Boolean).join(': ');
  return {
    period: null,
    subject: digest(`${date} ${verbatim}`),
    amount: 0,
    message: `El SII mantiene esta anotación${date ? `, del ${formatDate(date)}` : ''}: «${verbatim}»`,
    facts: [],
    evidence: listed([{ kind: 'note', file: origin.name, line: null, period: null, text: verbatim }]),
  };
}

export const siiAnnotation: RecordsRule = {
  id: 'sii-annotation',
  title: 'Anotación del SII',
  class: 'signal',
  area: 'patrones',
  obligation: 'notices',
  description: 'El SII mantiene una anotación sobre el contribuyente. Se muestra tal como la escribió.',
  forClient: 'El SII mantiene una anotación en sus antecedentes.',
  basis: 'Código Tributario arts. 8 ter y 59 bis',
  innocentCauses: ['La situación ya se resolvió y el SII aún no levanta la anotación.'],
  nextStep: 'Revisa la anotación en Mi SII y presenta los antecedentes para levantarla: puede restringir el timbraje.',
  gravity: 0.15,
  check({ parts, months }) {
    const part = parts.find((each) => each.kind === 'annotations');
    const periods = months.map(({ period }) => period);
    if (!part) return [{ ...missingData([{ input: 'annotations', period: null }]), periods }];
    const findings = part.annotations.map((annotation) => findingOf(annotation, part.origin));
    const distinct = new Map(findings.map((finding) => [finding.subject, finding]));
    return [{ ...resultOf([...distinct.values()]), periods }];
  },
};

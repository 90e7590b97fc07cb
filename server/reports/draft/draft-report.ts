import type { Draft, DraftLine, DraftRemark } from '../../../lib/contracts/draft.ts';
import { formatBoxValue } from '../../../lib/domain/draft-labels.ts';
import { askedLines, effectOf, filedVerdict, whoTyped } from '../../../lib/views/draft-reading.ts';

export interface DraftReport {
  draft: Draft;
  name: string | null;
  sample: boolean;
}

export const UNKNOWN = 'Falta';

export const boxText = ({ unit, value }: Pick<DraftLine, 'unit' | 'value'>): string =>
  value === null ? UNKNOWN : formatBoxValue(unit, value);

/** How a line was got; for a typed one, by whom, and what the records gave. */
export function originOf(line: DraftLine): string {
  const { computed, unit, how } = line;
  if (!line.typed) return line.partial ? `${how} Sin lo que falta.` : how;
  return `${whoTyped(line)}${computed === null ? '' : ` Lo calculado es ${formatBoxValue(unit, computed)}.`}`;
}

/** The files to get and the codes to type. */
export function stillNeeded(draft: Draft): string[] {
  const { likely, unlikely } = askedLines(draft);
  const codes = unlikely.map(({ code }) => code).join(', ');
  return [
    ...draft.missing.map(({ message }) => message),
    ...likely.map(({ code, label, how }) => `Código ${code}, ${label}. ${how}`),
    ...(codes ? [`Otros remanentes del mes anterior, que suelen ser 0: códigos ${codes}.`] : []),
  ];
}

/** The verdict on the filed return, and each difference that moves money. */
export const filedNotes = (draft: Draft): string[] => [
  ...filedVerdict(draft),
  ...(draft.filed?.differences ?? []).flatMap((difference) => {
    const effect = effectOf(difference);
    return effect ? `Código ${difference.code}, ${difference.label}: ${effect}.` : [];
  }),
];

export const remarksOf = ({ remarks }: Draft, kind: DraftRemark['kind']): string[] =>
  remarks.filter((remark) => remark.kind === kind).map(({ title, message }) => `${title}. ${message}`);

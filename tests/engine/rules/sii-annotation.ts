import { f29, MAY, origin } from '../records.ts';
import type { RuleCases } from '../rule-cases.ts';

const noted = (...titles: string[]) => [
  f29(MAY),
  {
    kind: 'annotations' as const,
    annotations: titles.map((title) => ({ date: '2026-02-03', title, text: 'Debe concurrir' })),
    origin: origin('carpeta.pdf'),
  },
];

export const cases: RuleCases = {
  clear: { 'lifted in a later reading': { parts: [...noted('No ubicado'), ...noted()] } },
  flagged: {
    verbatim: { parts: noted('No ubicado', 'Inconcurrente'), amount: 0, says: '«Inconcurrente: Debe concurrir»' },
  },
  threshold: { 'the first one': [{ parts: noted() }, { parts: noted('No ubicado'), amount: 0 }] },
  missingData: { 'never read': { parts: [f29(MAY)] } },
};

import { expect, test } from 'vitest';
import { abridge, lacksFindings } from '../../lib/contracts/abridged.ts';

function assessmentWith(count: number) {
  const findings = Array.from({ length: count }, (_, index) => ({
    id: String(index),
    rule: 'supplier-not-active',
    area: 'proveedores',
    class: 'contingent',
    period: `2026-0${1 + (index % 9)}`,
    quantified: index !== 3000,
    explained: index === 4000 ? { note: 'Revisado' } : null,
    scoreContribution: index === 4500 ? 9 : 0,
    evidence: [{ kind: 'note' }],
  }));
  return { findings, areas: [{ area: 'proveedores', findingCount: count }] };
}

test('an ordinary run is left whole', () => {
  const assessment = assessmentWith(150);
  expect([abridge(assessment), lacksFindings(assessment)]).toEqual([assessment, false]);
});

test('of 5,000 findings, the leading ones stay, and any that is the only one of its kind', () => {
  const abridged = abridge(assessmentWith(5000));
  expect(abridged.findings.map(({ id }) => Number(id))).toEqual([...Array(20).keys(), 3000, 4000, 4500]);
  expect([abridged.findings.flatMap(({ evidence }) => evidence), lacksFindings(abridged)]).toEqual([[], true]);
});

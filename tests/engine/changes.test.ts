import { expect, test } from 'vitest';
import { CHANGE_GROUPS, changeCauses } from '../../components/assessment/change-causes.ts';
import { laidOut } from '../../lib/views/model.ts';
import { replayBlocks } from '../../lib/views/replay.ts';
import { compareAssessments } from '../../server/tax/index.ts';
import { APRIL, doc, f29, JUNE, MAY, month, run, sales } from './records.ts';

const partsDeclaring = (...debits: number[]) =>
  debits.flatMap((debit, index) => month([APRIL, MAY, JUNE][index], 9000, 0, { 502: debit, 563: 900_000 }));

const parts = partsDeclaring(1000, 9000);
const owing = run(parts);
const explained = run({
  parts,
  explained: owing.findings.filter(({ rule }) => rule === 'debit-underdeclared').map(({ id }) => id),
});

/** The groups of findings that a screen would show, and its sentences. */
function told(...compared: Parameters<typeof compareAssessments>) {
  const changes = compareAssessments(...compared);
  return {
    groups: CHANGE_GROUPS.map(([group]) => group).filter((group) => changes[group].length > 0),
    text: changeCauses(changes).join(' '),
  };
}

test('new, resolved and changed findings, and the pesos', () => {
  const [earlier, later] = [run(partsDeclaring(1000, 2000, 9000)), run(partsDeclaring(9000, 3000, 4000))];
  expect(compareAssessments(earlier, later)).toMatchObject({
    new: [{ period: JUNE, amount: 5000 }],
    resolved: [{ period: APRIL, amount: 8000 }],
    changed: [{ period: MAY, amount: 6000, previousAmount: 7000 }],
    determinedChange: later.exposure.overall.determined.total - earlier.exposure.overall.determined.total,
  });
  expect(told(later, later)).toEqual({ groups: [], text: 'Los hallazgos son los mismos.' });
});

test('a debt that went with its register is no longer checkable, and the date is not blamed', () => {
  const later = run(parts.filter((part) => part.book !== 'sales' || part.period !== APRIL));
  expect(told(owing, later)).toEqual({
    groups: ['uncheckable'],
    text: 'Entre ambas cambiaron sus datos. Ya no se puede comparar: abr 2026.',
  });
  expect(compareAssessments(owing, run([sales(APRIL, doc(9000))]))).toMatchObject({
    resolved: [],
    determinedChange: null,
    scoreChange: null,
  });
});

test('an explanation given, withdrawn, and lapsed', () => {
  expect(told(owing, explained, ['explanations'])).toEqual({ groups: ['explained'], text: '' });
  expect(told(explained, owing).groups).toEqual(['withdrawn']);
  expect(told(explained, run(partsDeclaring(2000, 9000))).groups).toEqual(['changed', 'lapsed']);
});

test('the date, and what prescribes with it', () => {
  expect(told(owing, run({ parts, asOf: '2027-03-01' }))).toEqual({
    groups: [],
    text: 'Los hallazgos son los mismos. La fecha de corte pasó del 15-12-2026 al 01-03-2027, y los recargos dependen de ella.',
  });
  const prescribed = run({ parts, asOf: '2035-01-01' });
  expect([told(owing, prescribed).groups, told(prescribed, owing).groups]).toEqual([['prescribed'], ['unprescribed']]);
});

test('a false alarm that a new version of the rules no longer raises was not resolved', () => {
  const clean = run(partsDeclaring(9000, 9000));
  const earlier = { ...clean, rulesVersion: '2026.1.1', findings: owing.findings };
  expect(told(earlier, clean)).toEqual({
    groups: ['goneByRules'],
    text: `Las reglas pasaron de la versión 2026.1.1 a la ${clean.rulesVersion}.`,
  });
});

test('a parameter is named when nothing else differs', () => {
  expect(told(owing, owing, ['parameters']).text).toContain('cambiaron los parámetros');
});

test('a month that was not compared shows no debt of $0', () => {
  const blocks = replayBlocks(run([...month(APRIL, 9000, 0), f29(MAY)]));
  const { rows } = laidOut(blocks.find(({ kind }) => kind === 'table'));
  expect(rows.map(({ cells }) => cells.at(-1).text)).toEqual(['$0', 'Sin comparar']);
});

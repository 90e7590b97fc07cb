import { expect, test } from 'vitest';
import {
  inSendingOrder,
  mergeResults,
  ownerOfFolder,
  sortResults,
  withoutSubjects,
} from '../../lib/client/intake/intake-results.ts';

const result = (fileName: string, outcome: string, riskSubjectId = null) => ({
  fileName,
  outcome,
  riskSubjectId,
  problems: [],
});
const outcomes = (results) => results.map(({ outcome }) => outcome);

test('an archive sent again keeps counting what it stored the first time', () => {
  const first = [result('a', 'stored'), result('b', 'needs-period'), result('c', 'unchanged')];
  const second = [result('a', 'unchanged'), result('b', 'stored'), result('c', 'unchanged')];
  expect(outcomes(mergeResults(first, second))).toEqual(['stored', 'stored', 'unchanged']);
  expect(outcomes(mergeResults(first, [result('x.zip', 'unsent')]))).toEqual(['stored', 'unsent']);
});

test('an archive sent again does not repeat a question that was declined', () => {
  const again = [result('a', 'needs-confirmation'), result('b', 'needs-confirmation')];
  expect(outcomes(mergeResults([result('a', 'declined')], again))).toEqual(['declined', 'needs-confirmation']);
});

test('downloads of one name go one after another, oldest first', () => {
  const upload = (name: string, lastModified: number) => ({ file: { name, lastModified } });
  const groups = inSendingOrder([upload('V_05 (1).csv', 3), upload('V_06.csv', 2), upload('v_05.csv.gz', 1)]);
  expect(groups.map((group) => group.map(({ file }) => file.name))).toEqual([
    ['v_05.csv.gz', 'V_05 (1).csv'],
    ['V_06.csv'],
  ]);
});

test('only taxpayers with an accepted file are offered for evaluation', () => {
  const results = [result('a', 'stored', 'one'), result('b', 'unchanged', 'one'), result('c', 'needs-period', 'two')];
  expect(sortResults([{ id: 'u', results }]).touchedSubjectIds).toEqual(['one']);
});

test("a deleted taxpayer's files leave the drop, and no answer names it any more", () => {
  const uploads = withoutSubjects(
    [
      {
        answers: { a: { riskSubjectId: 'gone' } },
        results: [result('a', 'stored', 'gone'), result('b', 'stored', 'kept')],
      },
      { answers: {}, results: [result('c', 'stored', 'gone')] },
      { answers: {}, results: [] },
    ],
    new Set(['gone']),
  );
  expect(uploads.map(({ results }) => results.length)).toEqual([1, 0]);
  expect([sortResults(uploads).touchedSubjectIds, uploads[0].answers]).toEqual([['kept'], { a: {} }]);
});

test('a file that names nobody is offered to the only taxpayer of its folder', () => {
  const member = (fileName: string, rut: string | null) => ({
    fileName,
    rut,
    riskSubjectId: rut && `id ${rut}`,
    member: {},
    problems: [],
  });
  const results = [
    member('a/x.csv', null),
    member('a/1.csv', 'A'),
    member('b/x.csv', null),
    member('b/1.csv', 'A'),
    member('b/2.csv', 'B'),
  ];
  const { all } = sortResults([{ id: '1', file: new File([], 'todo.zip'), answers: {}, results }]);
  expect([all[0], all[2]].map((file) => ownerOfFolder(file, all))).toEqual([{ id: 'id A', rut: 'A' }, null]);
});

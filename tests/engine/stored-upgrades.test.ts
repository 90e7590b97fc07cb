import { readFileSync } from 'node:fs';
import { gzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { assessment as contract } from '../../lib/contracts/assessment.ts';
import { areasOf, notCheckedSentence } from '../../lib/views/not-checked.ts';
import { patchBetween, unpackAssessment } from '../../server/tax/stored/assessment.ts';
import { MAY, month, run } from './records.ts';

function storedBy(release: string) {
  const { replies, runId } = JSON.parse(readFileSync(`tests/fixtures/releases/${release}.json`, 'utf8'));
  return replies[`/api/pipelines/${runId}`].riskAssessment;
}

const packed = (value) => gzipSync(JSON.stringify(value));
const totalOf = (parts) => parts.reduce((sum, { total }) => sum + total, 0);

test.each(['schema-3', 'schema-4', 'schema-16'])("%s is read in today's shape, with its figures", (release) => {
  const old = storedBy(release);
  const read = unpackAssessment({ body: packed(old) });
  expect(contract.parse(read)).toEqual(read);
  const { determined, contingent, audit } = old.exposure;
  expect(read.exposure.overall).toEqual({ determined, contingent, audit });
  expect(read).toMatchObject({ score: old.score, findings: old.findings });
  expect(totalOf(read.debts.map(({ charges }) => charges))).toBe(determined.total + contingent.total);
});

test('what the first rules never looked at is not checked', () => {
  const read = unpackAssessment({ body: packed(storedBy('schema-4')) });
  expect(notCheckedSentence(read)).toMatch(/retenciones.*pagos/);
  expect(areasOf({ ...read, areas: [{ area: 'ppm-y-retenciones', outcome: 'clear' }] })[0].outcome).toBe(
    'missing-data',
  );
  expect(read.obligations.filter(({ state }) => state !== 'not-checked')).toMatchObject([{ obligation: 'iva' }]);
});

test('the taxes that the first rules kept as one sum are named, and count in the total', () => {
  const old = storedBy('schema-4');
  old.findings.push({ ...old.findings[0], id: 'ppm', rule: 'ppm-shortfall', amount: 2482 });
  old.exposure.other = 2482;
  const { exposure, debts } = unpackAssessment({ body: packed(old) });
  expect(exposure.overall.determined.total).toBe(old.exposure.determined.total + 2482);
  expect(exposure.byTax).toMatchObject([{ tax: 'iva' }, { tax: 'ppm', determined: { total: 2482 } }]);
  expect(totalOf(debts.map(({ charges }) => charges))).toBe(exposure.overall.determined.total);
});

test('a run kept as a patch opens whole, whichever release wrote it and its base', () => {
  const body = packed(storedBy('schema-16'));
  const later = { ...storedBy('schema-16'), asOf: '2026-12-30' };
  const opened = (value) => unpackAssessment({ body, patch: patchBetween(body, packed(value)) });
  expect(opened(later)).toEqual(unpackAssessment({ body: packed(later) }));
  const today = run([month(MAY, 9000, 0, { 502: 0 })]);
  expect(opened(today)).toEqual(today);
});

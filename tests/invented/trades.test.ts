import { expect, test } from 'vitest';
import { TRADES } from '../../server/tax/invented/index.ts';
import { assessInvented } from '../support/assess-invented.ts';

const assessed = async (recipe) =>
  (await assessInvented({ seed: 5, lastPeriod: '2026-10', months: 11, ...recipe }, '2026-12-15')).assessment;

test.each(Object.keys(TRADES))(
  'an honest %s, read from its files, raises nothing but its own reminders',
  async (trade) => {
    const { findings, level, coverage } = await assessed({ trades: [trade] });
    const reminders = trade === 'postponer' ? ['postponed-vat-unconfirmed'] : [];
    expect([...new Set(findings.map(({ rule }) => rule))]).toEqual(reminders);
    expect([level, coverage.every(({ reconciled }) => reconciled)]).toEqual(['low', true]);
  },
);

test.each([
  ['drinks', 'ila-undeclared', 'additional-tax-underdeclared', ['ila']],
  ['mill', 'advance-undeclared', 'advance-vat-unpaid', ['advance-iva']],
  ['foreign-services', 'retention-undeclared', 'retained-vat-unpaid', ['retained-iva']],
  ['importer', 'imports-unbacked', 'credit-without-documents', []],
])('a %s with the fault %s raises %s', async (trade, fault, rule, taxes) => {
  const { findings, debts } = await assessed({ trades: [trade], faults: { [fault]: ['2026-08'] } });
  expect(findings.map((finding) => finding.rule)).toEqual([rule]);
  expect(debts.map(({ tax }) => tax)).toEqual(taxes);
});

import { existsSync, readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { describe, expect, test } from 'vitest';
import { readSlot } from '../../lib/sii/slots.ts';
import { readPaths } from '../../server/cli/read-paths.ts';
import { contentOf } from '../../server/features/sii/sync/pack-readings.ts';
import { assess, buildParameters } from '../../server/tax/index.ts';
import { currentParts } from '../../server/tax/records/current-parts.ts';
import { documentAt } from '../../server/tax/records/rcv/document-rows.ts';
import { simulatorForTests } from '../sii-simulator/for-tests.ts';

const SCENARIOS = fileURLToPath(new URL('../../../shared/scenarios/', import.meta.url));

/** A scenario's files, as the months that the simulator serves. */
function monthsOf(parts) {
  const periods = [...new Set<string>(parts.map(({ period }) => period))].sort();
  return periods.map((period) => {
    const of = (kind: string) => parts.filter((part) => part.period === period && part.kind === kind);
    const rowsOf = ({ documents }) => Array.from({ length: documents.count }, (_, row) => documentAt(documents, row));
    const [original, correction] = of('filing').flatMap(({ returns }) => returns);
    return {
      period,
      books: Object.fromEntries(of('register').map((register) => [register.book, rowsOf(register)])),
      receipts: of('summary').flatMap(({ rows }) => rows.filter(({ type }) => type === 39 || type === 48)),
      f29: original ? { state: 'filed', ...original } : { state: 'missing' },
      correction,
    };
  });
}

/** The Export call sends the very files that a person downloads. */
const csvsOf = (parts) =>
  Object.fromEntries(
    parts
      .filter(({ kind }) => kind === 'register')
      .map(({ period, book, origin }) => [`${period} ${book}`, readFileSync(origin.id, 'utf8')]),
  );

describe.skipIf(!existsSync(SCENARIOS))('a scenario served by the simulator', () => {
  const { simulator, signedIn } = simulatorForTests();

  // Left out: those that lack files, and the one whose return does not add up, which from a PDF raises no debt.
  test.each([
    '01-honest',
    '02-sales-left-out',
    '03-credit-overclaimed',
    '04-tax-arises-later',
    '05-never-falls-due',
    '07-doubtful-invoices',
    '12-untidy-but-paid',
  ])('%s gives its expected exposure', async (name) => {
    const { asOf, documents, exposure } = JSON.parse(readFileSync(`${SCENARIOS}${name}/expected.json`, 'utf8'));
    const { records } = await readPaths([`${SCENARIOS}${name}/files`]);
    const months = monthsOf(currentParts(records.parts));
    const corrections = Object.fromEntries(
      months.flatMap(({ period, correction }) => (correction ? [[period, correction]] : [])),
    );
    const taxpayer = simulator.add({ seed: 1 }, { rut: records.rut, months, corrections, csvs: csvsOf(records.parts) });

    const origin = { id: 'sii', name: 'SII', channel: 'sii', obtainedOn: asOf };
    const parts = [];
    await signedIn(taxpayer, async (sii) => {
      for (const { period } of months)
        for (const slot of ['sales', 'purchases', 'purchases-claimed', 'f29'] as const) {
          const month = { rut: records.rut, period, open: false };
          const { parts: fetched } = await contentOf(month, await readSlot(sii, month, { slot, known: null }));
          parts.push(...fetched.map((part) => ({ ...part, origin })));
        }
    });
    expect(assess({ ...records, parts }, asOf, buildParameters()).assessment).toMatchObject({ documents, exposure });
  });
});

import { existsSync, readdirSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { assessment } from '../../lib/contracts/assessment.ts';
import { ruleCatalogue as catalogueContract } from '../../lib/contracts/finding.ts';
import { ruleCatalogue } from '../../server/tax/index.ts';
import { findingsOf, MAY, run } from './records.ts';
import type { Case, FlaggedCase, RuleCases } from './rule-cases.ts';

const { risks } = ruleCatalogue();
const casesFile = (id: string) => new URL(`./rules/${id}.ts`, import.meta.url);

function outcomeOf(rule: string, given: Case) {
  const result = run(given);
  assessment.parse(result);
  const check = result.checks.find((each) => each.rule === rule);
  const outcomes = (['clear', 'flagged', 'notApplicable', 'missingData'] as const).filter((outcome) =>
    check?.[outcome].includes(given.period ?? MAY),
  );
  return { outcomes, findings: findingsOf(result, rule) };
}

function expectFlagged(rule: string, usualClass: string, given: FlaggedCase) {
  const { outcomes, findings } = outcomeOf(rule, given);
  expect(outcomes).toEqual(['flagged']);
  expect(findings.reduce((total, { amount }) => total + amount, 0)).toBe(given.amount);
  expect(findings.map(({ message }) => message).join(' ')).toContain(given.says ?? '');
  for (const finding of findings) {
    expect(finding.class).toBe(given.class ?? usualClass);
    expect(finding.evidenceCount).toBeGreaterThan(0);
    expect(finding.message).not.toMatch(/undefined|NaN|null|false|[Ff]raud|falsific|evasi| {2}/);
  }
}

test('the catalogue holds every rule file, each described in full', () => {
  const files = readdirSync(new URL('../../server/tax/taxes', import.meta.url), { recursive: true }).flatMap(
    (path) => /[\\/]rules[\\/](.+)$/.exec(path)?.[1] ?? [],
  );
  expect(risks.map(({ id }) => `${id}.ts`).sort()).toEqual(files.sort());
  catalogueContract.parse(ruleCatalogue());
  for (const rule of risks) for (const field of Object.values(rule)) expect(field.length).toBeGreaterThan(0);
});

for (const { id, class: usualClass } of risks) {
  const cases: RuleCases | null = existsSync(casesFile(id)) ? (await import(`./rules/${id}.ts`)).cases : null;
  describe(id, () => {
    test('has cases for clear, flagged, the threshold and missing data', () => {
      for (const kind of ['clear', 'flagged', 'threshold', 'missingData'] as const)
        expect(Object.keys(cases?.[kind] ?? {}), kind).not.toHaveLength(0);
    });
    for (const kind of ['clear', 'missingData', 'notApplicable'] as const)
      for (const [name, given] of Object.entries(cases?.[kind] ?? {}))
        test(`${kind}: ${name}`, () => expect(outcomeOf(id, given)).toEqual({ outcomes: [kind], findings: [] }));
    for (const [name, given] of Object.entries(cases?.flagged ?? {}))
      test(`flagged: ${name}`, () => expectFlagged(id, usualClass, given));
    for (const [name, [at, past]] of Object.entries(cases?.threshold ?? {}))
      test(`threshold: ${name}`, () => {
        expect(outcomeOf(id, at).findings).toEqual([]);
        expectFlagged(id, usualClass, past);
      });
  });
}

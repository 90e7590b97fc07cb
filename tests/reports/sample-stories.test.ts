import { describe, expect, it } from 'vitest';
import { sampleRecipe } from '../../server/features/dashboard/samples/sample-files.ts';
import { STORIES } from '../../server/features/dashboard/samples/stories.ts';
import { buildParameters } from '../../server/tax/index.ts';
import { inventTaxpayer } from '../../server/tax/invented/index.ts';
import { assessInvented } from '../support/assess-invented.ts';

const recipesOn = (today: string) => STORIES.map((story) => sampleRecipe(story, today, buildParameters()));

describe('the sample portfolio', () => {
  it.each(['2026-12-01', '2026-12-21', '2026-12-22', '2027-01-01', '2028-02-29', '2033-07-15'])(
    'tells the same varied story on %s',
    async (today) => {
      const assessments = [];
      for (const recipe of recipesOn(today)) assessments.push((await assessInvented(recipe, today)).assessment);
      const classesOf = ({ findings }) => [...new Set(findings.map((finding) => finding.class))].join();
      expect(new Set(assessments.map(({ level }) => level))).toEqual(
        new Set(['low', 'medium', 'high', 'critical', 'unknown']),
      );
      expect(assessments.filter((one) => one.level === 'low' && one.findings.length === 0)).toHaveLength(4);
      expect(assessments.map(classesOf)).toEqual(expect.arrayContaining(['determined', 'contingent', 'signal']));
      expect(assessments.flatMap(({ findings }) => findings).filter(({ rule }) => rule === 'f29-missing')).toHaveLength(
        2,
      );
      expect(assessments[0].exposure.overall.determined.total).toBeGreaterThan(1e9);
    },
  );

  it('has the F29 now due filed, pending and unknown, and nothing dated after today', () => {
    const lastMonths = recipesOn('2026-12-03').map((recipe) => inventTaxpayer(recipe).months.at(-1));
    expect(new Set(lastMonths.map(({ f29 }) => f29.state))).toEqual(new Set(['filed', 'missing', 'unknown']));
    for (const { period, f29 } of lastMonths) {
      expect(period).toBe('2026-11');
      expect((f29.filedOn ?? '') <= '2026-12-03').toBe(true);
    }
  });
});

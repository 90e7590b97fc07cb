import { type CalendarDate, periodOf } from '../../../../lib/domain/calendar-date.ts';
import { addMonths, monthsBetween, toPeriod } from '../../../../lib/domain/period.ts';
import { rutFromBody } from '../../../../lib/domain/rut.ts';
import { yearAtHand } from '../../../../lib/domain/yearly-returns.ts';
import { f29Deadline, type Parameters } from '../../../tax/index.ts';
import { type Faults, type InventedFile, inventFiles, type TaxpayerRecipe } from '../../../tax/invented/index.ts';
import type { Story } from './stories.ts';

/** The story, told so that it ends with the last whole month before today. */
export function sampleRecipe(story: Story, today: CalendarDate, parameters: Parameters): TaxpayerRecipe {
  const lastPeriod = addMonths(periodOf(today), -1);
  const faults: Faults = Object.fromEntries(
    Object.entries(story.faults ?? {}).map(([fault, ago]) => [
      fault,
      ago === 'always' ? ago : ago.map((months) => addMonths(lastPeriod, -months)),
    ]),
  );
  if (story.dueF29) {
    const isPending = story.dueF29 === 'pending' && today <= f29Deadline(lastPeriod, true, parameters);
    const fault = isPending ? 'return-missing' : 'return-not-given';
    const earlier = faults[fault] ?? [];
    faults[fault] = earlier === 'always' ? earlier : [...earlier, lastPeriod];
  }
  const whole = story.yearlyWages && { months: monthsBetween(toPeriod(yearAtHand(today) - 1, 1), lastPeriod) + 1 };
  return {
    ...story,
    ...whole,
    seed: story.rutBody,
    rut: rutFromBody(story.rutBody),
    lastPeriod,
    faults,
    today,
    parameters,
  };
}

interface SampleRequest {
  stories: Story[];
  today: CalendarDate;
  parameters: Parameters;
}

/** Runs on the CPU pool. The summaries of purchases would add nothing but a longer history of uploads. */
export const sampleFiles = ({ stories, today, parameters }: SampleRequest): InventedFile[] =>
  stories
    .flatMap((story) => {
      const recipe = sampleRecipe(story, today, parameters);
      const lastPurchases = new RegExp(`^RCV_COMPRA.*_${recipe.lastPeriod.replace('-', '')}`);
      return [...inventFiles(recipe)].filter(({ name }) => !(story.lacksPurchases && lastPurchases.test(name)));
    })
    .filter(({ name }) => !name.startsWith('RCV_RESUMEN_COMPRA'));

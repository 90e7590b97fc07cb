import { Fragment } from 'react';
import type { ReturnsSummary } from '@/lib/contracts/returns-summary';
import { describeReturns } from '@/lib/views/returns-wording';

export function ReturnsFacts({ summary }: { summary: ReturnsSummary }) {
  return (
    <dl className="grid grid-cols-1 gap-x-4 text-[13px] sm:grid-cols-[auto_1fr] sm:gap-y-1.5">
      {describeReturns(summary).map(([topic, text]) => (
        <Fragment key={topic}>
          <dt className="font-medium max-sm:not-first:mt-1.5">{topic}</dt>
          <dd className="wrap-anywhere">{text}</dd>
        </Fragment>
      ))}
    </dl>
  );
}

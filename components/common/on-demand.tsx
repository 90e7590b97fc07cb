import { type ReactNode, Suspense, useDeferredValue } from 'react';

/** Shows a lazy dialog for `value`. Deferring it spares the pause that React imposes after showing a fallback. */
export function OnDemand<Value>({ value, children }: { value: Value | null; children(value: Value): ReactNode }) {
  const loaded = useDeferredValue(value);
  return <Suspense>{value !== null && loaded !== null && children(loaded)}</Suspense>;
}

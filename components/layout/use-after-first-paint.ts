import { useEffect, useState } from 'react';
import { afterRepaint } from './scrolling';

/** Holds back what the first screen can do without. */
export function useAfterFirstPaint({ holdsBack = true } = {}): boolean {
  const [painted, setPainted] = useState(!holdsBack);
  useEffect(() => {
    void afterRepaint().then(() => setPainted(true));
  }, []);
  return painted;
}

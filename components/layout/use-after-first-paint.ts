import { useEffect, useState } from 'react';
import { afterRepaint } from './scrolling';

/** Holds back what the first screen can do without. */
export function useAfterFirstPaint(): boolean {
  const [painted, setPainted] = useState(false);
  useEffect(() => {
    void afterRepaint().then(() => setPainted(true));
  }, []);
  return painted;
}

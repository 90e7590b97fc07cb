import { useSearchParams } from 'react-router';

/** The open tab lives in the address, so that a link can name it. The first of `tabs` is the default. */
export function useTab(tabs: Record<string, string>): { value: string; onValueChange(tab: string): void } {
  const [params, setParams] = useSearchParams();
  const names = Object.keys(tabs);
  return {
    value: names.find((name) => name === params.get('tab')) ?? names[0] ?? '',
    onValueChange: (tab) => setParams({ tab }, { replace: true }),
  };
}

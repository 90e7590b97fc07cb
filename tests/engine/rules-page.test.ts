import { readFileSync } from 'node:fs';
import { expect, test, vi } from 'vitest';

test('docs/rules.md is what `npm run docs:rules` writes', async () => {
  const log = vi.spyOn(console, 'log').mockImplementation(() => {});
  await import('../../scripts/rules-page.ts');
  const printed = `${log.mock.calls.join('\n')}\n`;
  log.mockRestore();
  expect(readFileSync(new URL('../../docs/rules.md', import.meta.url), 'utf8').replaceAll('\r\n', '\n')).toBe(printed);
});

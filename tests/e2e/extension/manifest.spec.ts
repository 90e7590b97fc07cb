import { existsSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from '@playwright/test';
import { BUILT_EXTENSION } from '../support/extension-browser.ts';

const built = (path: string) => join(BUILT_EXTENSION, path);
const manifest = () => JSON.parse(readFileSync(built('manifest.json'), 'utf8'));

test('asks for these permissions and no others', () => {
  const { permissions, host_permissions, optional_host_permissions, content_scripts, ...rest } = manifest();
  expect(permissions.sort()).toEqual(['alarms', 'contextMenus', 'notifications', 'scripting', 'sidePanel', 'storage']);
  expect(host_permissions).toEqual(['https://*.sii.cl/*', 'http://127.0.0.1/*', 'http://localhost/*']);
  expect(optional_host_permissions).toEqual(['https://*/*', 'http://*/*']);
  expect(content_scripts).toEqual([
    {
      matches: ['https://*.sii.cl/*'],
      exclude_matches: ['https://www2.sii.cl/oauthsii-v1*', 'https://zeusr.sii.cl/*'],
      all_frames: true,
      match_about_blank: true,
      js: ['content-scripts/sii.js'],
    },
  ]);
  for (const key of ['optional_permissions', 'web_accessible_resources', 'externally_connectable'])
    expect(rest).not.toHaveProperty(key);
});

test('the privacy page gives a reason for each', () => {
  const { permissions, host_permissions, optional_host_permissions } = manifest();
  const page = readFileSync(join(import.meta.dirname, '../../../docs/privacy.md'), 'utf8');
  for (const permission of [...permissions, ...host_permissions, ...optional_host_permissions])
    expect(page).toContain(`\`${permission}\``);
});

test('the content script is at most 30 kB', () => {
  expect(statSync(built('content-scripts/sii.js')).size).toBeLessThanOrEqual(30_000);
});

test('has the icons that the stores ask for', () => {
  for (const size of [16, 32, 48, 128]) expect(existsSync(built(manifest().icons[size]))).toBe(true);
});

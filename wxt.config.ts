import tailwindcss from '@tailwindcss/vite';
import { defineConfig } from 'wxt';
import { inlineRouteTable } from './web/inline-route-table.ts';

/** docs/privacy.md gives the reason for each permission, and a test pins them. */
const PERMISSIONS = ['alarms', 'contextMenus', 'notifications', 'scripting', 'storage'];

/** A page's own entry must stay out of the chunk that both pages load, or each would render the other. */
const isShareable = (id: string) => !/entrypoints[\\/](?:popup|sidepanel)[\\/]/.test(id);

export default defineConfig({
  imports: false,
  manifestVersion: 3,
  modules: ['@wxt-dev/module-react'],
  vite: () => ({ plugins: [tailwindcss(), inlineRouteTable] }),
  hooks: {
    'vite:build:extendConfig'(entrypoints, config) {
      const output = config.build?.rollupOptions?.output;
      const builds = (wanted: string) => entrypoints.some(({ type }) => type === wanted);
      // Left as `const`, the content script's constants can be inlined by the minifier.
      if (output && builds('content-script')) Object.assign(output, { topLevelVar: false });
      if (!output || !builds('sidepanel')) return;
      // Each file is a request to the browser's process, so the panel starts sooner from one than from fifty.
      const codeSplitting = { groups: [{ name: 'startup', tags: ['$initial'], test: isShareable }] };
      Object.assign(output, { codeSplitting });
    },
  },
  manifest: ({ browser }) => ({
    name: 'Sereno',
    description: 'Qué podría cobrar el SII a cada cliente, por qué y qué hacer, mientras trabajas en sii.cl.',
    permissions: PERMISSIONS,
    host_permissions: ['https://*.sii.cl/*', 'http://127.0.0.1/*', 'http://localhost/*'],
    optional_host_permissions: ['https://*/*', 'http://*/*'],
    // Firefox's default policy would turn the local server's http into https.
    content_security_policy: { extension_pages: "script-src 'self'; object-src 'none'" },
    commands: {
      _execute_action: { suggested_key: { default: 'Alt+Shift+S' }, description: 'Abrir el lanzador de Sereno' },
      'open-panel': { suggested_key: { default: 'Alt+Shift+E' }, description: 'Abrir el panel de Sereno' },
    },
    ...(browser === 'firefox'
      ? {
          browser_specific_settings: {
            gecko: {
              id: '{6f1d5a0e-3c7b-4b52-9a44-5e2e0c8d71b3}',
              strict_min_version: '142.0',
              data_collection_permissions: {
                required: [
                  'authenticationInfo',
                  'personallyIdentifyingInfo',
                  'financialAndPaymentInfo',
                  'websiteContent',
                ],
              },
            },
          },
        }
      : { minimum_chrome_version: '120' }),
  }),
  zip: {
    // Firefox's reviewers rebuild from this archive, which needs nothing of the server.
    excludeSources: ['server/**', 'tests/**', 'bench/**', 'dist/**', 'test-results/**'],
  },
});

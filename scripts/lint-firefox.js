import { run } from './steps.js';

process.env.NO_UPDATE_NOTIFIER = '1';
run('npx wxt build -b firefox');
run('npx --yes web-ext@10.9.0 lint --no-config-discovery --source-dir .output/firefox-mv3');

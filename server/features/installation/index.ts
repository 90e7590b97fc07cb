export { keepBackups } from './daily-backups.ts';

export { keepBackups } from './daily-backups.ts';
export { installation } from './routes.ts';

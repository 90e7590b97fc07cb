export type { Codes, Line } from '../../engine/form.ts';

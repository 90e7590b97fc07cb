import type { Finding } from '../../../lib/contracts/finding.ts';

export const inPlainWords = ({ title }: Finding): string => `${title}.`;

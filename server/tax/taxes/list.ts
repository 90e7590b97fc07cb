import type { TaxModule } from '../engine/rules/tax-module.ts';
import { additional } from './additional/additional.ts';
import { filing } from './filing/filing.ts';
import { giros } from './giros/giros.ts';
import { iva } from './iva/iva.ts';
import { ppm } from './ppm/ppm.ts';
import { withholding } from './withholding/withholding.ts';

export const TAX_MODULES: readonly TaxModule[] = [filing, iva, additional, withholding, ppm, giros];

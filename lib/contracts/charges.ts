import { z } from 'zod';
import { pesos } from './scalars.ts';

export const charges = z.object({ tax: pesos, indexation: pesos, interest: pesos, fines: pesos, total: pesos });

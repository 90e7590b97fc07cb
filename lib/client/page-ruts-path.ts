import { PATHS } from './paths.ts';

/** The portfolio, with "En esta página" unfolded. */
export const PAGE_RUTS_PATH = `${PATHS.portfolio}?pagina`;

import type { RecordKind } from '../kind.ts';
import type { AnnotationsPart } from '../parts.ts';

/** They come in a Carpeta Tributaria, or from the SII's profile. */
export const annotations: RecordKind<AnnotationsPart, never> = { files: null, replaced: 'always', totals: () => ({}) };

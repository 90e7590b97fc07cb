import type { RiskLevel } from '../../../lib/domain/risk-level.ts';
import type { Tone } from '../../../lib/views/model.ts';

export const COLOR = {
  deep: '#272157',
  /** CSS's dark slate blue. */
  brand: '#483d8b',
  soft: '#b9b3dd',
  tint: '#f4f3fa',
  ink: '#1d1b2e',
  muted: '#615f75',
  rule: '#dcdae8',
  white: '#ffffff',
  green: '#1c7249',
  amber: '#96600a',
  amberTint: '#fdf4e0',
  orange: '#b5470f',
  red: '#ab1f2f',
  redTint: '#fbeaec',
} as const;

export const LEVEL_COLORS: Record<RiskLevel, string> = {
  low: COLOR.green,
  medium: COLOR.amber,
  high: COLOR.orange,
  critical: COLOR.red,
  unknown: COLOR.muted,
};

export const TONE_COLORS: Record<Tone, string> = {
  good: COLOR.green,
  warning: COLOR.amber,
  bad: COLOR.red,
  muted: COLOR.muted,
};

/** Letter, the size that Chilean offices print on, in points. */
export const PAGE = { width: 612, height: 792, side: 48, top: 62, bottom: 54 } as const;

export const CONTENT_WIDTH = PAGE.width - 2 * PAGE.side;

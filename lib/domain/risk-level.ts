export const RISK_LEVELS = ['low', 'medium', 'high', 'critical', 'unknown'] as const;

export type RiskLevel = (typeof RISK_LEVELS)[number];

export const LEVEL_LABELS: Record<RiskLevel, string> = {
  low: 'Bajo',
  medium: 'Medio',
  high: 'Alto',
  critical: 'Crítico',
  unknown: 'Sin determinar',
};

export const SCORE_DISCLAIMER =
  'El puntaje y el nivel son un método de Sereno: no son la clasificación de riesgo del SII.';

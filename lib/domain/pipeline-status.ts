export const PipelineStatus = {
  Initiated: 1,
  ExternalScrapper: 2,
  InternalScrapper: 3,
  RiskEngine: 4,
  Available: 5,
  Error: 6,
} as const;

export type PipelineStatus = (typeof PipelineStatus)[keyof typeof PipelineStatus];

export const STATUS_LABELS: Record<PipelineStatus, string> = {
  1: 'Iniciada',
  2: 'Fuentes públicas',
  3: 'Registros del contribuyente',
  4: 'Cálculo del riesgo',
  5: 'Disponible',
  6: 'Error',
};

export const isRunning = (status: PipelineStatus): boolean => status < PipelineStatus.Available;

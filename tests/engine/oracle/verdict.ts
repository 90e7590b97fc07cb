/** Findings and exposure in a form that two implementations can be compared by: pesos by class, rule and period. */
export function verdictOf({ findings, exposure = {} }) {
  const amounts: Record<string, number> = {};
  for (const finding of findings.filter((each) => each.class !== 'signal')) {
    const key = `${finding.period} ${finding.rule} ${finding.class}`;
    amounts[key] = (amounts[key] ?? 0) + finding.amount;
  }
  const { overall, overstatedCarryForward, provisional } = exposure;
  const iva = exposure.byTax ? exposure.byTax.find(({ tax }) => tax === 'iva') : exposure;
  const ofIva = (charges) => (charges?.total ? charges : null);
  const [determined, contingent] = [ofIva(iva?.determined), ofIva(iva?.contingent)];
  return { amounts, overall, determined, contingent, overstatedCarryForward, provisional };
}

/** Findings and exposure in a form that two implementations can be compared by: pesos by class, rule and period. */
export function verdictOf({ findings, exposure = {} }) {
  const amounts: Record<string, number> = {};
  for (const finding of findings.filter((each) => each.class !== 'signal')) {
    const key = `${finding.period} ${finding.rule} ${finding.class}`;
    amounts[key] = (amounts[key] ?? 0) + finding.amount;
  }
  const { overall, determined, contingent, audit, other, overstatedCarryForward, provisional } = exposure;
  return { amounts, overall, determined, contingent, audit, other, overstatedCarryForward, provisional };
}

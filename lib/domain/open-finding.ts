/** Neither prescribed nor explained, so that it counts in the exposure and the score. */
export const isOpen = ({ prescribed, explained }: { prescribed: boolean; explained: object | null }): boolean =>
  !prescribed && !explained;

const WIDTH = 100;

/** Control characters go too: a name from a file must not drive the terminal. */
export function wrap(text: string, indent = 0): string[] {
  const lines: string[] = [];
  for (const word of text.split(/[\s\p{Cc}]+/u).filter(Boolean)) {
    const last = lines.at(-1);
    if (last !== undefined && last.length + word.length < WIDTH) lines[lines.length - 1] = `${last} ${word}`;
    else lines.push(' '.repeat(indent) + word);
  }
  return lines;
}

/** The first column to the left, and the others to the right. */
export function aligned(rows: string[][]): string[] {
  const widthOf = (column: number) => Math.max(...rows.map((row) => row[column]?.length ?? 0));
  return rows.map((row) =>
    `  ${row.map((cell, column) => (column === 0 ? cell.padEnd(widthOf(0)) : cell.padStart(widthOf(column)))).join('   ')}`.trimEnd(),
  );
}

export const section = (title: string, lines: string[]): string[] =>
  lines.length > 0 ? ['', title.toUpperCase(), ...lines] : [];

export const bulleted = (items: readonly string[]): string[] => items.flatMap((item) => wrap(`- ${item}`, 2));

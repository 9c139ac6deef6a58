// Puts values in the holes {0} to {9} of a sentence.

export function fill(sentence: string, values: unknown[]): string {
  return sentence.replace(/\{(\d)\}/g, (_, hole: number) => String(values[hole] ?? ''));
}

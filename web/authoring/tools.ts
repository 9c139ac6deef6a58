// The dialect adapter. This first version passes GLSL ES 3.00 through as it is.
import type { Problem, Text } from '../engine/records.ts';

export interface Tools {
  adapt(source: string): { text: string; leadLines: number; diagnostics: Problem[] };
  explain(message: string): Text | undefined;
}

export async function loadTools(): Promise<Tools> {
  return { adapt: (text) => ({ text, leadLines: 0, diagnostics: [] }), explain: () => undefined };
}

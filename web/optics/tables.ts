export interface Table {
  width: number;
  height: number;
  texels: Float32Array;
  progress: number;
}

export function createTableFeed(
  _deliver: (table: Table) => void,
  fail: (error: unknown) => void,
): { request(kind: string, args: number[]): void; stop(): void } {
  return { request: () => fail(new Error('Not written yet.')), stop() {} };
}

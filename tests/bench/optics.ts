// The optics beside miepython with its JIT, and how soon the sky's table is usable.
import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { createInterface } from 'node:readline';
import { fileURLToPath } from 'node:url';
import createModule from '#wasm/optics';
import type { Optics } from '../../web/optics/optics.ts';

const range = <T>(count: number, value: (i: number) => T): T[] =>
  Array.from({ length: count }, (_, i) => value(i));
const median = (values: number[]): number =>
  values.toSorted((a, b) => a - b)[values.length >> 1] ?? Number.NaN;

function elapsedMs(work: () => unknown): number {
  const start = performance.now();
  work();
  return performance.now() - start;
}

function phaseJob(radiusUm: number, wavelengths: number, anglesDeg: number[]) {
  const spheres = range(wavelengths, (i) => {
    const along = (i + 0.5) / wavelengths;
    return { radiusUm, wavelengthNm: 380 + 400 * along, index: 1.345 - 0.016 * along };
  });
  return {
    name: `Mie phase, ${radiusUm} µm, ${wavelengths} × ${anglesDeg.length} angles`,
    spheres,
    anglesDeg,
  };
}

/** Median times. The two take turns, and each pair of results must agree. MIEPYTHON is the Python to run. */
export async function benchOptics(): Promise<{ name: string; ours: number; peer: number; unit: string }[]> {
  const optics: Optics = await (
    await import(new URL('../../dist/optics.js', import.meta.url).href)
  ).loadOptics();
  const python = spawn(
    process.env.MIEPYTHON ?? 'python3',
    [fileURLToPath(new URL('optics.py', import.meta.url))],
    {
      env: { ...process.env, MIEPYTHON_USE_JIT: '1' },
      stdio: ['pipe', 'pipe', 'inherit'],
    },
  );
  const replies = createInterface(python.stdout)[Symbol.asyncIterator]();
  const askPeer = async (job: object): Promise<{ ms: number; phases: number[][] }> => {
    python.stdin.write(`${JSON.stringify(job)}\n`);
    return JSON.parse((await replies.next()).value ?? assert.fail('miepython stopped'));
  };

  const irregular = (count: number): number[] => range(count, (i) => 180 * ((i * Math.SQRT2) % 1));
  const jobs = [
    ...[10, 30, 100, 300, 1000].map((radiusUm) => phaseJob(radiusUm, 32, irregular(1024))),
    phaseJob(100, 1, irregular(1024)),
    phaseJob(100, 32, irregular(8)),
  ];
  const rows = [];
  try {
    // Neither side's compiler is timed. V8 optimises a WebAssembly function only once it has run for a while.
    const warmUp = phaseJob(10, 32, irregular(1024));
    for (let i = 0; i < 200; i++) optics.phase(warmUp.spheres, warmUp.anglesDeg);
    await askPeer(warmUp);
    for (const job of jobs) {
      const run = (): Float64Array[] => optics.phase(job.spheres, job.anglesDeg);
      const found = run().flatMap((phase) => [...phase]);
      const ours: number[] = [];
      const peer: number[] = [];
      for (let round = 0; round < 3; round++) {
        const { ms, phases } = await askPeer(job);
        assert.ok(
          phases.flat().every((value, i) => Math.abs(Number(found[i]) / value - 1) < 1e-4),
          job.name,
        );
        peer.push(ms);
        ours.push(...range(15, () => elapsedMs(run)));
      }
      rows.push({ name: job.name, ours: median(ours), peer: median(peer), unit: 'ms' });
    }
  } finally {
    python.stdin.end();
  }
  return rows;
}

/** Over 5° to 60° of a bow table, the rms of the largest channel difference over the largest channel. */
function rmsError(texels: Float32Array, final: Float32Array): number {
  const errors = range(625, (i) => {
    const expected = final.subarray(4 * (i + 57), 4 * (i + 57) + 3);
    const differences = expected.map((value, k) => Math.abs(value - Number(texels[4 * (i + 57) + k])));
    return Math.max(...differences) / Math.max(...expected);
  });
  return Math.hypot(...errors) / Math.sqrt(errors.length);
}

/** The time to the bow table's first version, to the first that stays within 2% rms of the final one, and to that. */
export async function benchTables(): Promise<
  { name: string; firstMs: number; accurateMs: number; finalMs: number }[]
> {
  const wasm = await createModule();
  const measure = (radiusUm: number, spread: number) => {
    const table = wasm.startTable('bow', Float64Array.of(radiusUm, spread));
    if (typeof table === 'string') throw new RangeError(table);
    const versions: { ms: number; texels: Float32Array }[] = [];
    let finalMs = 0;
    while (table.progress() < 1) {
      finalMs += elapsedMs(() => table.refine());
      versions.push({ ms: finalMs, texels: table.texels() });
    }
    const final = table.texels();
    table.delete();
    const accurate = versions.findLastIndex(({ texels }) => rmsError(texels, final) > 0.02) + 1;
    const name = `Bow table, ${radiusUm} µm, spread ${spread}`;
    return { name, firstMs: Number(versions[0]?.ms), accurateMs: Number(versions[accurate]?.ms), finalMs };
  };
  measure(100, 0.1); // compiles
  return [3, 10, 50, 200, 1000].flatMap((radiusUm) =>
    [0, 0.1, 0.5].map((spread) => measure(radiusUm, spread)),
  );
}

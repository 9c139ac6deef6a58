// Reads a model together with the files that it names, for the page and for the command.
import type { Order } from '../assets/order.ts';
import type { Job, Made, Result } from './job.ts';

const MOST_MODEL_BYTES = 256 * 2 ** 20;

/** The name, relative to the shader, of a file that `model` names. */
export function besides(model: string, file: string): string {
  if (/^\w{2,}:/.test(file)) return file;
  // Exporters write Windows's separators, and sometimes the whole path on their own disk.
  const path = file.replace(/\\+/g, '/').replace(/^(.*\/)?[A-Za-z]:\/(.*\/)?/, '');
  return model.replace(/[?#].*/, '').replace(/[^/]*$/, '') + path;
}

/** `excuse` hears of a file that the model can do without. `run` is called early, so that it can load meanwhile. */
export async function gather(
  name: string,
  read: Order['read'],
  excuse: (error: unknown) => undefined,
  run: (job: Promise<Job>) => Promise<Result>,
): Promise<Made> {
  const job = read(name, MOST_MODEL_BYTES).then((file) => ({ name, file }));
  let result = await run(job);
  if (!('meshes' in result)) {
    const [names, optional] = 'needs' in result ? [result.needs, false] : [result.wants, true];
    const entries = names.map(async (each): Promise<[string, Blob]> => {
      const reading = read(besides(name, each), MOST_MODEL_BYTES);
      return [each, (await (optional ? reading.catch(excuse) : reading)) ?? new Blob()];
    });
    result = await run(
      Promise.all(entries).then(async (files) => ({ ...(await job), beside: new Map(files) })),
    );
  }
  return result as Made;
}

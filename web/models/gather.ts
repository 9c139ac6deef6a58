// Reads a model together with the files that it names, for the page and for the command.
import type { Order } from '../assets/order.ts';
import type { Job, Made, Result } from './job.ts';

const MOST_MODEL_BYTES = 256 * 2 ** 20;

/** The name, relative to the shader, of a file that `model` names. */
export function besides(model: string, file: string): string {
  if (/^\w{2,}:/.test(file)) return file;
  // Exporters write Windows's separators, and sometimes the whole path on their own disk.
  const path = file.replace(/\\+/g, '/').replace(/^(.*\/)?[A-Za-z]:\/(.*\/)?/, '');
  // glTF escapes its names, and a dropped file's is not escaped.
  return model.replace(/[?#].*/, '').replace(/[^/]*$/, '') + path.replace(/%20/g, ' ');
}

/** `excuse` hears of a file that the model can do without. */
export async function gather(
  name: string,
  read: Order['read'],
  excuse: (error: unknown) => undefined,
  run: (job: Job) => Promise<Result>,
): Promise<Made> {
  const file = await read(name, MOST_MODEL_BYTES);
  let result = await run({ name, file });
  if (!('meshes' in result)) {
    const [names, optional] = 'needs' in result ? [result.needs, false] : [result.wants, true];
    const entries = names.map(async (each): Promise<[string, Blob]> => {
      const reading = read(besides(name, each), MOST_MODEL_BYTES);
      return [each, (await (optional ? reading.catch(excuse) : reading)) ?? new Blob()];
    });
    result = await run({ name, file, beside: new Map(await Promise.all(entries)) });
  }
  return result as Made;
}

// The packed forms of the models that a built site's figures draw.
import type { AssetRequest } from '../engine/records.ts';
import { gather } from '../models/gather.ts';
import { pack } from '../models/pack.ts';
import { run } from '../models/read.ts';
import type { BuiltLesson } from '../session/script.ts';
import { isLocal, type SiteFiles } from './site.ts';

/** About what a page downloads to read a model's own file. */
const READER_BYTES = 180_000;

/** Nothing if it would be the larger download, as it is for many instances of one mesh. */
async function packedForm(
  files: SiteFiles,
  name: string,
  withTangents: boolean,
): Promise<Buffer | undefined> {
  let ownBytes = READER_BYTES;
  let isWhole = true;
  const read = async (each: string, mostBytes: number): Promise<Blob> => {
    const file = await files.read(each, mostBytes);
    ownBytes += file.size;
    return file;
  };
  // The page warns of a file that is missing, and may find one that is on another site.
  const excuse = (): undefined => {
    isWhole = false;
  };
  const packed = await pack(await gather(name, read, excuse, async (job) => run(await job)), withTangents);
  return isWhole && packed.size < ownBytes ? Buffer.from(await packed.arrayBuffer()) : undefined;
}

export class Packer {
  #names = new Map<string, string | undefined>();

  /** `save` writes a file beside the compiled forms, and gives its name. */
  constructor(readonly save: (bytes: Buffer) => string) {}

  /** Sets `packed` in each request for a model of the site's. The shader has been checked, so they can be read. */
  async pack({ lessons }: BuiltLesson, files: SiteFiles): Promise<void> {
    const withTangents = lessons.some(({ readsTangents }) => readsTangents);
    for (const request of lessons.flatMap(({ assets }) => assets))
      if (request.kind === 'model') request.packed = await this.#nameOf(request, files, withTangents);
  }

  async #nameOf(
    { urls: [name = ''] }: AssetRequest,
    files: SiteFiles,
    withTangents: boolean,
  ): Promise<string | undefined> {
    const url = files.locate(name) as string;
    const key = `${withTangents} ${url}`;
    if (isLocal(url) && !this.#names.has(key)) {
      const bytes = await packedForm(files, name, withTangents);
      this.#names.set(key, bytes && this.save(bytes));
    }
    return this.#names.get(key);
  }
}

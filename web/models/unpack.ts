// Reads what pack.ts wrote: its contents as one line of JSON, then the bytes that those point into.
import { MeshoptDecoder } from 'meshoptimizer/decoder';
import { nextTask } from '../base/tasks.ts';
import type { Made } from './job.ts';

/** Of a table, in each slice. It bounds both the decoder's memory and the time for which the page waits. */
export const SLICE_ROWS = 2 ** 16;

export type Slice = [start: number, end: number, type: string];

/** Of 32-bit words. */
interface Table {
  rows: number;
  columns: number;
  slices: Slice[];
}

export interface Contents {
  meshes: { material: number; vertices: Table; indices: Table }[];
  materials: (Slice | string | undefined)[][];
}

export async function unpack(file: Blob): Promise<Made> {
  const [buffer] = await Promise.all([file.arrayBuffer(), MeshoptDecoder.ready]);
  const bytes = new Uint8Array(buffer);
  const start = bytes.indexOf(10) + 1;
  const contents: Contents = JSON.parse(new TextDecoder().decode(bytes.subarray(0, start)));
  const body = bytes.subarray(start);

  const decode = async ({ rows, columns, slices }: Table, filter?: string): Promise<ArrayBuffer> => {
    const stride = 4 * columns;
    const table = new Uint8Array(rows * stride);
    for (const [i, [from, to]] of slices.entries()) {
      if (i) await nextTask();
      const target = table.subarray(i * SLICE_ROWS * stride, (i + 1) * SLICE_ROWS * stride);
      MeshoptDecoder.decodeVertexBuffer(
        target,
        target.length / stride,
        stride,
        body.subarray(from, to),
        filter,
      );
    }
    return table.buffer;
  };
  const meshes: Made['meshes'] = [];
  for (const { material, vertices, indices } of contents.meshes) {
    meshes.push({
      material,
      vertices: new Float32Array(await decode(vertices, 'EXPONENTIAL')),
      indices: new Uint32Array(await decode(indices)),
    });
  }

  // Materials that share an image share its blob, and so one texture.
  const images = new Map<number, Blob>();
  const image = ([from, to, type]: Slice): Blob | undefined =>
    images.get(from) ?? images.set(from, file.slice(start + from, start + to, type)).get(from);
  const materials = contents.materials.map((pictures) =>
    pictures.map((each) => (Array.isArray(each) ? image(each) : each)),
  );
  return { meshes, materials };
}

// Packs a model that has been read, so that a built page downloads a third as much and needs no reader.
import { MeshoptEncoder } from 'meshoptimizer/encoder';
import type { Made } from './job.ts';
import { type Contents, SLICE_ROWS, type Slice } from './unpack.ts';

/**
 * The bits after the point of each float in a Vertex of src/geometry/vertex.h: its position, normal, uv, colour, tangent
 * and bitangent. Positions, from -1 to 1, are finer than a depth buffer can tell.
 */
const BITS = [20, 20, 20, 14, 14, 14, 20, 20, 14, 14, 14, 14, 14, 14, 14, 14, 14, 14, 14];
const FIRST_TANGENT = 12;

/** As meshoptimizer's exponential filter reads it: an exponent of 8 bits, and a mantissa of 24. */
function rounded(number: number, bits: number): number {
  const exponent = Math.max(-bits, Math.ceil(Math.log2(Math.abs(number))) - 22);
  return (exponent << 24) | (Math.round(number * 2 ** -exponent) & 0xffffff);
}

/** Vertices and triangles keep their order. Tangents are most of a vertex, so they are left out unless wanted. */
export async function pack({ meshes, materials }: Made, withTangents: boolean): Promise<Blob> {
  await MeshoptEncoder.ready;
  const parts: Blob[] = [];
  let offset = 0;
  const add = (part: Blob): Slice => {
    parts.push(part);
    offset += part.size;
    return [offset - part.size, offset, part.type];
  };
  const encode = (words: Uint32Array, columns: number): Slice[] =>
    Array.from({ length: Math.ceil(words.length / columns / SLICE_ROWS) }, (_, i) => {
      const rows = words.slice(i * SLICE_ROWS * columns, (i + 1) * SLICE_ROWS * columns);
      const bytes = MeshoptEncoder.encodeVertexBufferLevel(
        new Uint8Array(rows.buffer),
        rows.length / columns,
        4 * columns,
        2,
        1,
      );
      return add(new Blob([bytes as BlobPart]));
    });

  const kept = withTangents ? BITS.length : FIRST_TANGENT;
  const images = new Map(
    [...new Set(materials.flat())].map((each) => [each, each instanceof Blob ? add(each) : each]),
  );
  const contents: Contents = {
    materials: Array.from(materials, (pictures = []) => pictures.map((each) => images.get(each))),
    meshes: meshes.map(({ material, vertices, indices }) => {
      const words = new Uint32Array(vertices.length);
      vertices.forEach((number, i) => {
        if (i % BITS.length < kept) words[i] = rounded(number, BITS[i % BITS.length] as number);
      });
      return {
        material,
        vertices: {
          rows: words.length / BITS.length,
          columns: BITS.length,
          slices: encode(words, BITS.length),
        },
        indices: { rows: indices.length / 3, columns: 3, slices: encode(indices, 3) },
      };
    }),
  };
  return new Blob([JSON.stringify(contents), '\n', ...parts]);
}

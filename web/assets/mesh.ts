// Meshes as assets.
import { type Asset, newAsset } from '../engine/asset.ts';

/** Where each field starts in a Vertex of src/geometry/vertex.h, in floats, and where the last ends. */
const STARTS = [0, 3, 6, 8, 12, 16, 19];
const FLOATS = 19;
/** The streams of src/figure/asset.h that follow the fields. */
const [TRIANGLES, EDGES] = [7, 8];

export interface Mesh {
  vertices: Float32Array;
  indices: Uint32Array;
  textures?: (Asset | undefined)[];
}

/** One field of every vertex, or of those in `order`. */
function fieldOf(vertices: Float32Array, stream: number, order?: Uint32Array): Float32Array {
  const [start, end] = STARTS.slice(stream - 1) as [number, number];
  const field = new Float32Array((end - start) * (order?.length ?? vertices.length / FLOATS));
  for (let i = 0, to = 0; to < field.length; i++) {
    const vertex = FLOATS * (order?.[i] ?? i);
    for (let from = start; from < end; from++) field[to++] = vertices[vertex + from] as number;
  }
  return field;
}

function edges(indices: Uint32Array): Uint32Array {
  const ends = [0, 1, 1, 2, 2, 0];
  return new Uint32Array(2 * indices.length).map(
    (_, i) => indices[3 * Math.floor(i / 6) + (ends[i % 6] as number)] as number,
  );
}

/** If `unshared`, each triangle has three vertices of its own, so that `gl_VertexID % 3` is the corner. */
export function modelAsset(meshes: Mesh[], unshared = false): Asset {
  return newAsset({
    parts: meshes.map(({ vertices, indices, textures }) => ({
      vertexCount: unshared ? indices.length : vertices.length / FLOATS,
      indexCount: indices.length,
      textures,
    })),
    upload(gl, stream, part) {
      const { vertices, indices } = meshes[part] as Mesh;
      if (stream < TRIANGLES) {
        gl.bufferData(
          gl.ARRAY_BUFFER,
          fieldOf(vertices, stream, unshared ? indices : undefined),
          gl.STATIC_DRAW,
        );
      } else {
        const corners = unshared ? indices.map((_, i) => i) : indices;
        gl.bufferData(gl.ELEMENT_ARRAY_BUFFER, stream === EDGES ? edges(corners) : corners, gl.STATIC_DRAW);
      }
    },
  });
}

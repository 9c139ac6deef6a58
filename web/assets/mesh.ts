// Meshes as assets.
import { type Asset, newAsset } from '../engine/asset.ts';

/** In a Vertex of src/geometry/vertex.h. */
const FLOATS = 19;

export interface Mesh {
  vertices: Float32Array;
  indices: Uint32Array;
  textures?: (Asset | undefined)[];
}

/** With three vertices of its own for each triangle, so that `gl_VertexID % 3` is the corner. */
function unshared({ vertices, indices, textures }: Mesh): Mesh {
  const own = new Float32Array(FLOATS * indices.length);
  indices.forEach((index, corner) => {
    for (let i = 0; i < FLOATS; i++) own[corner * FLOATS + i] = vertices[index * FLOATS + i] as number;
  });
  return { vertices: own, indices: indices.map((_, i) => i), textures };
}

function edges(indices: Uint32Array): Uint32Array {
  const ends = [0, 1, 1, 2, 2, 0];
  return new Uint32Array(2 * indices.length).map(
    (_, i) => indices[3 * Math.floor(i / 6) + (ends[i % 6] as number)] as number,
  );
}

export function modelAsset(given: Mesh[], sharesNoVertices = false): Asset {
  const meshes = sharesNoVertices ? given.map(unshared) : given;
  return newAsset({
    parts: meshes.map(({ vertices, indices, textures }) => ({
      vertexCount: vertices.length / FLOATS,
      indexCount: indices.length,
      textures,
    })),
    upload(gl, stream, part) {
      const { vertices, indices } = meshes[part] as Mesh;
      if (stream === 1) gl.bufferData(gl.ARRAY_BUFFER, vertices, gl.STATIC_DRAW);
      else gl.bufferData(gl.ELEMENT_ARRAY_BUFFER, stream === 2 ? indices : edges(indices), gl.STATIC_DRAW);
    },
  });
}

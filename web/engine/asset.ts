// An image or a model as the engine takes it (src/figure/asset.h). Its bytes stay here, outside the engine's memory.

export interface Part {
  vertexCount: number;
  indexCount: number;
  /** Base colours, then normals. */
  textures?: (Asset | undefined)[];
}

export interface Asset {
  serial: number;
  size?: number[];
  mipmapped?: boolean;
  parts?: Part[];
  /** Fills what is bound. `stream` is a Stream of that header's. */
  upload(gl: WebGL2RenderingContext, stream: number, part: number): void;
}

let serials = 0;

export const newAsset = (asset: Omit<Asset, 'serial'>): Asset => ({ ...asset, serial: ++serials });

/** Those that the engine holds, by serial. It takes each out when it lets go. */
export const assets = new Map<number, Asset>();

/** Adds it and its textures to `assets`, and gives the numbers that describe it to the engine. */
export function handOver(asset?: Asset): number[] {
  if (!asset) return [0];
  const { serial, size: [width = 0, height = 0] = [], mipmapped = false, parts = [] } = asset;
  assets.set(serial, asset);
  return [serial, width, height, Number(mipmapped), parts.length].concat(
    parts.flatMap(({ vertexCount, indexCount, textures = [] }) =>
      [vertexCount, indexCount].concat(handOver(textures[0]), handOver(textures[1])),
    ),
  );
}

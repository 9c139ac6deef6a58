// What the page and the reader of models say to each other.

export interface Job {
  name: string;
  file: Blob;
  /** The further files that it names, once they have been asked for. One that is missing is empty. */
  beside?: Map<string, Blob>;
}

/** An image inside the model, or the name of one beside it. */
export type Picture = Blob | string | undefined;

export interface Made {
  meshes: { material: number; vertices: Float32Array; indices: Uint32Array }[];
  /** For each material, its base colours and its normals. */
  materials: Picture[][];
}

/** A model cannot do without a file that it `needs`, and is only plainer without one that it `wants`. */
export type Result = Made | { needs: string[] } | { wants: string[] };

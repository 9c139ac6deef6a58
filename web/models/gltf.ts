// Hands the triangles of a glTF or GLB file to src/models.
import {
  type Accessor,
  type Document,
  Logger,
  MathUtils,
  type mat4,
  type Node,
  PlatformIO,
  type Primitive,
  type Texture,
} from '@gltf-transform/core';
import {
  EXTMeshGPUInstancing,
  EXTMeshoptCompression,
  EXTTextureAVIF,
  EXTTextureWebP,
  type InstancedMesh,
  KHRMaterialsPBRSpecularGlossiness,
  KHRMeshQuantization,
  KHRTextureTransform,
  type PBRSpecularGlossiness,
  type Transform,
} from '@gltf-transform/extensions';
import { MeshoptDecoder } from 'meshoptimizer/decoder';
import type { Model } from '#wasm/models';
import { failure, problem } from '../base/problem.ts';
import type { Job, Picture } from './job.ts';

const EXTENSIONS = [
  EXTMeshGPUInstancing,
  EXTMeshoptCompression,
  EXTTextureAVIF,
  EXTTextureWebP,
  KHRMaterialsPBRSpecularGlossiness,
  KHRMeshQuantization,
  KHRTextureTransform,
];
/** These change only how a model is shaded, which is the shader's business here. */
const IGNORABLE = /^KHR_(materials|lights|texture_basisu|animation|node|xmp)|^EXT_lights/;
const [TRIANGLES, STRIP, FAN] = [4, 5, 6];
/** Three for each of the most triangles. A file may claim any count for an accessor with no data. */
const MOST_ELEMENTS = 12_000_000;

/** Reads the one file, and notes the others that it names. */
class Reader extends PlatformIO {
  readonly named = new Set<string>();

  constructor(readonly file: Uint8Array) {
    super();
  }

  protected readURI(uri: string, type: 'view'): Promise<Uint8Array<ArrayBuffer>>;
  protected readURI(uri: string, type: 'text'): Promise<string>;
  protected async readURI(uri: string): Promise<Uint8Array | string> {
    if (uri) this.named.add(uri);
    return uri ? new Uint8Array() : this.file;
  }
  protected resolve = (_: string, path: string): string => path;
  protected dirname = (): string => '';
}

function floats(accessor?: Accessor | null): Float32Array | undefined {
  const array = accessor?.getArray();
  if (!accessor || !array) return undefined;
  if (!accessor.getNormalized()) return array instanceof Float32Array ? array : Float32Array.from(array);
  return Float32Array.from(array as ArrayLike<number>, (value) =>
    MathUtils.decodeNormalizedInt(value, accessor.getComponentType()),
  );
}

function triangles(primitive: Primitive, vertices: number): Uint32Array {
  const given = primitive.getIndices()?.getArray();
  const indices = given ? Uint32Array.from(given) : new Uint32Array(vertices).map((_, i) => i);
  if (primitive.getMode() === TRIANGLES) return indices;
  return new Uint32Array(3 * Math.max(indices.length - 2, 0)).map((_, i) => {
    const [n, corner] = [Math.floor(i / 3), i % 3];
    const order = primitive.getMode() === FAN ? [0, n + 1, n + 2] : [n, n + 1 + (n % 2), n + 2 - (n % 2)];
    return indices[order[corner] as number] as number;
  });
}

function transformed(given: Float32Array, transform: Transform): Float32Array {
  const [[x, y], [width, height], angle] = [
    transform.getOffset(),
    transform.getScale(),
    transform.getRotation(),
  ];
  const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
  return given.map((_, i) => {
    const [u, v] = [width * (given[i & ~1] as number), height * (given[i | 1] as number)];
    return i % 2 ? y - sin * u + cos * v : x + cos * u + sin * v;
  });
}

function baseOf(primitive: Primitive) {
  const material = primitive.getMaterial();
  const older = material?.getExtension<PBRSpecularGlossiness>('KHR_materials_pbrSpecularGlossiness');
  return older
    ? {
        color: older.getDiffuseFactor(),
        texture: older.getDiffuseTexture(),
        info: older.getDiffuseTextureInfo(),
      }
    : {
        color: material?.getBaseColorFactor() ?? [1, 1, 1, 1],
        texture: material?.getBaseColorTexture(),
        info: material?.getBaseColorTextureInfo(),
      };
}

/** The products of these matrices place each copy of a node's mesh. A skin is shown in the pose that it was bound in. */
function placesOf(node: Node): number[][] {
  const [joint] = node.getSkin()?.listJoints() ?? [];
  const bind = node
    .getSkin()
    ?.getInverseBindMatrices()
    ?.getElement(0, [] as number[]);
  if (joint) return [[...joint.getWorldMatrix(), ...(bind ?? [])]];
  const copies = node.getExtension<InstancedMesh>('EXT_mesh_gpu_instancing');
  const world = node.getWorldMatrix();
  if (!copies) return [world];
  return Array.from({ length: copies.listAttributes()[0]?.getCount() ?? 0 }, (_, i) => {
    const part = <T extends number[]>(name: string, fallback: T): T =>
      copies.getAttribute(name)?.getElement(i, fallback) ?? fallback;
    const own = MathUtils.compose(
      part('TRANSLATION', [0, 0, 0]),
      part('ROTATION', [0, 0, 0, 1]),
      part('SCALE', [1, 1, 1]),
      [] as unknown as mat4,
    );
    return [...world, ...own];
  });
}

function addScene(document: Document, model: Model, name: string, named: Set<string>): Picture[][] {
  const root = document.getRoot();
  const blobs = new Map<Texture, Picture>();
  const picture = (texture?: Texture | null): Picture => {
    if (!texture || named.has(texture.getURI())) return texture?.getURI();
    if (!blobs.has(texture))
      blobs.set(texture, new Blob([texture.getImage() as BlobPart], { type: texture.getMimeType() }));
    return blobs.get(texture);
  };
  const materials: Picture[][] = [];
  const indexOf = new Map(root.listMaterials().map((material, i) => [material, i]));

  const add = (node: Node): void => {
    for (const primitive of node.getMesh()?.listPrimitives() ?? []) {
      const positions = floats(primitive.getAttribute('POSITION'));
      if (!positions || ![TRIANGLES, STRIP, FAN].includes(primitive.getMode())) continue;
      const [own, { color, texture, info }] = [primitive.getMaterial(), baseOf(primitive)];
      const material = (own && indexOf.get(own)) ?? -1;
      if (own) materials[material] = [picture(texture), picture(own.getNormalTexture())];
      const transform = info?.getExtension<Transform>('KHR_texture_transform');
      const uvs = floats(
        primitive.getAttribute(`TEXCOORD_${transform?.getTexCoord() ?? info?.getTexCoord() ?? 0}`),
      );
      const record = {
        positions,
        normals: floats(primitive.getAttribute('NORMAL')),
        uvs: uvs && transform ? transformed(uvs, transform) : uvs,
        colors: floats(primitive.getAttribute('COLOR_0')),
        tangents: floats(primitive.getAttribute('TANGENT')),
        indices: triangles(primitive, positions.length / 3),
        color,
        material,
      };
      for (const places of placesOf(node)) {
        const refusal = model.add({ ...record, places });
        if (refusal) throw failure(problem(refusal, name));
      }
    }
  };
  const scene = root.getDefaultScene() ?? root.listScenes()[0];
  if (scene) scene.traverse(add);
  else root.listNodes().forEach(add);
  return materials;
}

/** Gives the materials, or the files that it needs first. */
export async function addGltf(
  model: Model,
  bytes: Uint8Array,
  { name, beside }: Job,
): Promise<Picture[][] | { needs: string[] }> {
  await MeshoptDecoder.ready;
  const reader = new Reader(bytes)
    .setLogger(new Logger(Logger.Verbosity.SILENT))
    .registerExtensions(EXTENSIONS)
    .registerDependencies({ 'meshopt.decoder': MeshoptDecoder });
  try {
    const { json, resources } = await reader.readAsJSON('');
    json.extensionsRequired = json.extensionsRequired?.filter((each) => !IGNORABLE.test(each));
    const unknown = json.extensionsRequired?.find(
      (each) => !EXTENSIONS.some((known) => known.EXTENSION_NAME === each),
    );
    if (unknown) throw failure(problem('model-extension', name, unknown));
    if (json.accessors?.some(({ count }) => count > MOST_ELEMENTS))
      throw failure(problem('model-too-large', name));
    const needs = (json.buffers ?? []).flatMap(({ uri }) => (uri && reader.named.has(uri) ? uri : []));
    if (needs.length && !beside) return { needs };
    for (const [uri, file] of beside ?? []) resources[uri] = new Uint8Array(await file.arrayBuffer());
    const short = json.buffers?.some(
      ({ uri = '@glb.bin', byteLength, extensions }) =>
        !extensions && (resources[uri]?.length ?? 0) < byteLength,
    );
    if (short) throw failure(problem('model-cut-off', name));
    return addScene(await reader.readJSON({ json, resources }), model, name, reader.named);
  } catch (error) {
    if (error instanceof WebAssembly.RuntimeError || 'problem' in (error as object)) throw error;
    throw failure(problem('model-unreadable', name, (error as Error).message));
  }
}

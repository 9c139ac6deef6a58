// Reads a model's file, in a worker or in the page.
import createModels, { type MainModule, type Model } from '#wasm/models';
import { failure, problem } from '../base/problem.ts';
import { addGltf } from './gltf.ts';
import type { Job, Picture, Result } from './job.ts';

/** Gives the materials, or the files that it wants first. */
async function addObj(
  tools: MainModule,
  model: Model,
  bytes: Uint8Array,
  { name, beside }: Job,
): Promise<Picture[][] | { wants: string[] }> {
  const wants: string[] = beside ? [] : tools.materialLibraries(bytes);
  if (wants.length) return { wants };
  const libraries = new Blob([...(beside?.values() ?? [])].flatMap((file) => [file, '\n']));
  const { refusal, detail, materials } = model.addObj(bytes, await libraries.arrayBuffer());
  if (refusal) throw failure(problem(refusal, name, detail.trim()));
  // A library names its images from its own folder.
  const folder = [...(beside?.keys() ?? [])][0]?.replace(/[^\\/]*$/, '') ?? '';
  return materials.map((files: string[]) => files.map((file) => (file ? folder + file : undefined)));
}

export async function run(job: Job): Promise<Result> {
  const tools = await createModels();
  const model = new tools.Model();
  const bytes = new Uint8Array(await job.file.arrayBuffer());
  const start = new TextDecoder().decode(bytes.subarray(0, 256));
  const isGlb = start.startsWith('glTF');
  if (isGlb && (bytes.length < 20 || new DataView(bytes.buffer).getUint32(8, true) > bytes.length))
    throw failure(problem('model-cut-off', job.name));
  const materials = await (isGlb || /^\s*\{/.test(start)
    ? addGltf(model, bytes, job)
    : addObj(tools, model, bytes, job));
  if (!Array.isArray(materials)) return materials;
  const meshes = model.finish();
  if (!meshes.length) throw failure(problem('model-empty', job.name));
  return { meshes, materials };
}

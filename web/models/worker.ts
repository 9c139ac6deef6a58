// Reads one model.
import { serve } from '../assets/offload.ts';
import { run } from './read.ts';

export { run };

serve(run, (result) =>
  'meshes' in result
    ? result.meshes.flatMap(({ vertices, indices }) => [vertices.buffer, indices.buffer])
    : [],
);

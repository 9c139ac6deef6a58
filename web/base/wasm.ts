// Starts one of Fogbow's WebAssembly modules.
import { failure, problem } from './problem.ts';

/** A module of one function that uses SIMD. */
const SIMD_SAMPLE = '\0asm\x01\0\0\0\x01\x05\x01`\0\x01{\x03\x02\x01\0\n\n\x01\b\0A\0\xfd\x0f\xfdb\v';

export async function instantiate<Module>(
  create: (options: { wasm: BufferSource }) => Promise<Module>,
  wasm: BufferSource,
  name: string,
): Promise<Module> {
  // Emscripten's glue would leave this failure unreported.
  await WebAssembly.compile(wasm).catch(() => {
    const hasSimd = WebAssembly.validate(Uint8Array.from(SIMD_SAMPLE, (byte) => byte.charCodeAt(0)));
    throw hasSimd ? failure(problem('not-webassembly', name), 'reload') : failure(problem('old-browser'));
  });
  return create({ wasm });
}

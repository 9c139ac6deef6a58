// Fetches and checks the binaries of Fogbow's WebAssembly modules, for the modules called `?bytes`.
import { failure, problem } from './problem.ts';

/** A module of one function that uses SIMD. */
const SIMD_SAMPLE = '\0asm\x01\0\0\0\x01\x05\x01`\0\x01{\x03\x02\x01\0\n\n\x01\b\0A\0\xfd\x0f\xfdb\v';

/** From a text with a byte in each character. `Uint8Array.from` takes many times as long. */
export function bytesOf(text: string): BufferSource {
  const bytes = new Uint8Array(text.length);
  for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i);
  return bytes;
}

/** Emscripten's glue would leave a binary that does not compile unreported. The browser keeps what it compiles here. */
export async function checked(binary: BufferSource, name: unknown): Promise<BufferSource> {
  if (!globalThis.WebAssembly?.validate(bytesOf(SIMD_SAMPLE))) throw failure(problem('old-browser'));
  await WebAssembly.compile(binary).catch(() => {
    throw failure(problem('not-webassembly', name), 'reload');
  });
  return binary;
}

/** Through `fetch`, so that a page can preload it. */
export async function fetchBinary(url: URL): Promise<BufferSource> {
  const response = await fetch(url);
  if (!response.ok) throw failure(problem('http-status', url, response.status), 'reload');
  return checked(await response.arrayBuffer(), url.pathname.split('/').pop());
}

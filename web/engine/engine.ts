// The one instance of the engine that all figures on a page share.
import createEngine, { type MainModule } from '#wasm/engine';
import { instantiate } from '../base/wasm.ts';
import type { Asset } from './asset.ts';

/** Those that the engine holds, by serial. It takes each out when it lets go. */
export const assets = new Map<number, Asset>();

export let engine: MainModule;

export async function loadEngine(binary: BufferSource): Promise<void> {
  // The outbox is the stack of src/bindings/engine/channel.h.
  engine ??= await instantiate(
    (wasm) => createEngine({ ...wasm, assets, outbox: [] }),
    binary,
    'engine.wasm',
  );
}

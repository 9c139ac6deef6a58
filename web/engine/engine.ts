// The one instance of the engine that all figures on a page share.
import createEngine, { type MainModule } from '#wasm/engine';
import { assets } from './asset.ts';

/** One of the engine's objects. Once it is deleted, any use of it throws, and so cannot touch another's memory. */
class Held {
  #address: number;

  constructor(address: number) {
    this.#address = address;
  }

  get at(): number {
    if (!this.#address) throw new TypeError('deleted');
    return this.#address;
  }

  isDeleted(): boolean {
    return !this.#address;
  }

  delete(): void {
    (this as Held as Held & { free(): void }).free();
    this.#address = 0;
  }
}

/** With a method for each function called `Name_…` (src/bindings/engine/methods.h). */
export type Bound<Name extends string> = Held & {
  [Key in keyof MainModule as Key extends `${Name}_${infer Method}`
    ? Method
    : never]: MainModule[Key] extends (self: number, ...rest: infer Rest) => infer Result
    ? (...rest: Rest) => Result
    : never;
};

function boundClass<Name extends string, Given>(
  module: MainModule,
  name: Name,
  create: (given: Given) => number,
) {
  class Class extends Held {
    constructor(given: Given) {
      super(create(given));
    }
  }
  for (const [key, call] of Object.entries(module)) {
    const [owner, method] = key.split('_');
    if (owner !== name || !method) continue;
    Reflect.set(Class.prototype, method, function (this: Held, ...rest: unknown[]) {
      return call(this.at, ...rest);
    });
  }
  return Class as unknown as new (
    given: Given,
  ) => Bound<Name>;
}

export let engine: {
  /** A new one, or a copy. */
  Figure: new (
    original?: Bound<'Figure'>,
  ) => Bound<'Figure'>;
  Stage: new (gl: WebGL2RenderingContext) => Bound<'Stage'>;
};

export async function loadEngine(wasm: BufferSource): Promise<void> {
  if (engine) return;
  // The outbox is the stack of src/bindings/engine/channel.h.
  const module = await createEngine({ wasm, assets, outbox: [] });
  engine ??= {
    Figure: boundClass(module, 'Figure', (original?: Held) => module.newFigure(original ?? { at: 0 })),
    Stage: boundClass(module, 'Stage', module.newStage),
  };
}

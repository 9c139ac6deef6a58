// The modules that scripts/tools/bundle.ts makes up.

declare module '*.css?text' {
  const minified: string;
  export default minified;
}

declare module '*?bytes' {
  /** Fetches a module's binary from beside the script, or decodes it from within the standalone one. */
  export default function bytes(): Promise<BufferSource>;
}

declare module '*?worker' {
  export default function start(): Worker;
  /** Gives what the worker's module exports, for a page whose policy forbids workers. */
  export function inPage<Exports>(): Promise<Exports>;
}

declare module 'fogbow:location' {
  export const embedUrl: string;
}

declare module 'fogbow:version' {
  /** Changes whenever the compiled C++ does, or the form of what `fogbow build` writes. */
  export const version: string;
}

declare module 'fogbow:words' {
  export type Sentences = Record<string, string>;
  export type Part = 'figure' | 'rest';
  /** By language. `loader` has what is said when nothing more can be loaded. */
  export const catalogues: Record<string, { loader: Sentences } & Record<Part, () => Promise<Sentences>>>;
}

declare module 'fogbow:lessons' {
  export interface LessonEntry {
    load(): Promise<import('./session/script.ts').BuiltLesson>;
    /** By step, with '' for the showpiece: how many controls and how many aids stand under the picture. */
    cells: Map<string, [controls: number, aids: number]>;
  }
  export const lessons: Map<string, LessonEntry>;
}

// Types for the part of gifenc that the export uses; the package ships none.
declare module 'gifenc/dist/gifenc.esm.js' {
  type Palette = [r: number, g: number, b: number][];

  interface FrameOptions {
    palette: Palette;
    first: boolean;
    delay: number;
    transparent: boolean;
    transparentIndex: number;
    dispose: number;
  }

  export function quantize(rgba: Uint8Array, maxColors: number): Palette;
  export function GIFEncoder(options: { auto: false }): {
    writeHeader(): void;
    writeFrame(indices: Uint8Array, width: number, height: number, options: FrameOptions): void;
    bytesView(): Uint8Array<ArrayBuffer>;
  };
}

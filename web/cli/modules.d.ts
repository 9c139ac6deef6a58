// The module that scripts/tools/command.ts makes up.

declare module 'fogbow:runtime' {
  /** The package's version. */
  export const release: string;
  /** Every sentence, by language and phrase. */
  export const catalogues: Record<string, Record<string, string>>;
  /** By the name of a part of the element: its file, and all that it imports or fetches at once. */
  export const chunks: Record<string, string[]>;
  /** studio-page.ts, bundled. */
  export const studioScript: string;
}

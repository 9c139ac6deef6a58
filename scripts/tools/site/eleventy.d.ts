// Types for the part of Eleventy that the site uses; the package ships none.
declare module '@11ty/eleventy' {
  interface Page {
    data: { chapter?: number };
  }

  interface Config {
    ignores: Set<string>;
    addTemplate(path: string, content: string, data: object): void;
    setTemplateFormats(formats: string[]): void;
    setIncludesDirectory(folder: string): void;
    setLibrary(format: string, library: unknown): void;
    addGlobalData(name: string, value: unknown): void;
    addFilter(name: string, filter: (value: never) => string): void;
    addTransform(name: string, transform: (html: string) => string): void;
    addCollection(name: string, select: (pages: { getFilteredByGlob(glob: string): Page[] }) => Page[]): void;
  }

  export default class Eleventy {
    constructor(
      input: string,
      output: string,
      options: { quietMode: boolean; configPath: false; config(config: Config): void },
    );
    write(): Promise<unknown>;
  }
}

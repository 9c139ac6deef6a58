// What `fogbow build` made of a shader, so that readers need not download the compiler.
import { version } from 'fogbow:version';
import type { BuiltLesson } from '../session/script.ts';

export interface Compiled extends BuiltLesson {
  /** Of the compiler and the engine, which have to agree. */
  version: string;
  /** The element's text, if that holds the shader and it names no file. While it is the same, nothing need be read. */
  children?: string;
}

/** By URL, so that figures share one copy and one program. */
const fetched = new Map<string, Promise<Compiled | undefined>>();

/** Nothing if there is none that this version can draw: the figure then opens from its source. */
export function fetchCompiled(element: Element): Promise<Compiled | undefined> | undefined {
  const url = element.getAttribute('compiled');
  if (url && !fetched.has(url)) {
    const read = async (): Promise<Compiled> => {
      const response = await fetch(url);
      // Packed models lie beside it.
      return JSON.parse(await response.text(), (key, value) =>
        key === 'packed' ? new URL(value, response.url).href : value,
      );
    };
    fetched.set(
      url,
      read()
        .then((found) => (found.version === version ? found : undefined))
        .catch(() => undefined),
    );
  }
  return fetched.get(url ?? '');
}

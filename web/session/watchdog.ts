// Tells a shader that hung the GPU from a context that was lost for some other reason.
import type { Script } from './script.ts';

export class Watchdog {
  /** The last script that the GPU was seen to finish drawing. */
  proven?: Script;
  /** The context that is drawing a frame which has yet to finish. */
  #onTrial?: object;
  #losses = 0;

  /** An author's source might hang the GPU, at once or at some value, so each frame that follows a change is watched. */
  async watch(
    script: Script | undefined,
    context: object,
    finished: () => Promise<boolean>,
    isAuthors = false,
  ): Promise<void> {
    if (this.#onTrial) return;
    if (isAuthors || !script?.isBuilt) {
      this.#onTrial = context;
      if (!(await finished())) return;
      this.#onTrial = undefined;
    }
    this.proven = script;
    this.#losses = 0;
  }

  /** Contexts are lost for other reasons too, so only a new edit has no second chance. */
  blames(context: object, isNewEdit: boolean): boolean {
    if (context !== this.#onTrial) return false;
    this.#onTrial = undefined;
    return isNewEdit || ++this.#losses >= 2;
  }
}

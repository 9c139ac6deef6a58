// All that a panel may know of its figure, and do to it.
import type { Problem } from '../base/problem.ts';
import type { Frame } from '../element/frame.ts';
import type { Figure } from '../engine/figure.ts';
import type { Picture } from '../picture/picture.ts';
import type { Snapshot } from '../picture/snapshot.ts';
import type { Turn } from '../session/queue.ts';
import type { Session } from '../session/session.ts';
import type { Keeper } from '../store/keeper.ts';
import type { Words } from '../words/words.ts';

/** What the figure shows. */
export type Shown = Readonly<
  Pick<
    Session,
    | 'original'
    | 'files'
    | 'edited'
    | 'text'
    | 'listing'
    | 'running'
    | 'lesson'
    | 'steps'
    | 'step'
    | 'paused'
    | 'loading'
    | 'loads'
    | 'compiling'
    | 'waiting'
  >
> & {
  readonly values: Readonly<Pick<Session['values'], 'state' | 'undone'>>;
  readonly keeper?: Readonly<Pick<Keeper, 'offer' | 'failed'>>;
};

export interface Host {
  /** For its attributes. */
  readonly element: HTMLElement;
  readonly frame: Frame;
  readonly picture: Picture;
  readonly words: Words;
  readonly session: Shown;
  readonly problems: Problem[];
  /** Something that the reader asks for, in its turn. It is dropped if by then the figure shows another source. */
  command(run: (session: Session, turn: Turn) => void | Promise<void>): void;
  /** The reader's text, after every keystroke. */
  type(text: string): void;
  /** A gesture on the values of the picture that is on show. */
  change(act: (figure: Figure) => unknown): void;
  /** Work that `settled` waits for. If it fails, the figure says so and tries again. */
  errand(origin: string, work: () => Promise<unknown>): void;
  /** Tries again whatever could not be loaded. */
  retry(): void;
  /** A copy of the figure as it stands, if it has a picture. */
  snapshot(): Snapshot | undefined;
}

/** What opens under a figure on request. */
export interface Tool {
  /** `drawn` is true after a draw, and false for any other change. */
  update(drawn: boolean): void;
  close(): void;
  /** Goes to a line of the source, if it shows them. */
  showLine?(line: number): void;
}

/** Fills `box`, which is in the figure's shadow root. */
export type OpenTool = (host: Host, box: HTMLElement) => Tool;

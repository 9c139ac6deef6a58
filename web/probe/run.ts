// Replays a fragment or a vertex, and holds what it did.
import { fill } from '../words/fill.ts';
import type { Invocation } from './capture.ts';
import { type Moment, programOf, standIns } from './moment.ts';
import type { Instrumented, Watched } from './rewrites.ts';
import type { Band, Contents, Site, Trace } from './tools.ts';

const INDICES = 3;

/** A value is named by its index in `contents`. Call `delete` afterwards. */
export class Run {
  readonly contents: Contents;

  constructor(
    readonly invocation: Invocation,
    readonly code: Instrumented,
    readonly trace: Trace,
  ) {
    this.contents = trace.contents();
  }

  site(value: number): Site {
    return this.code.sites[this.contents.sites[value] as number] as Site;
  }

  name(value: number): string {
    const { name, indexed } = this.site(value);
    const start = this.contents.starts[value] as number;
    return indexed ? fill(name, [...this.contents.numbers.subarray(start, start + INDICES)]) : name;
  }

  components(value: number): number[] {
    const { indexed, components } = this.site(value);
    const start = (this.contents.starts[value] as number) + (indexed ? INDICES : 0);
    const found: number[] = [];
    for (let i = start; i < start + components; i++) found.push(this.contents.numbers[i] as number);
    return found;
  }

  /** A site's value at a turn from 1, or with 0 its last. -1 if it has none. */
  valueAt(site: number, turn: number): number {
    const found = turn ? this.trace.findTurn(site, turn) : this.contents.end;
    return found < this.contents.end ? found : this.trace.valuesSoFar(found)[site];
  }

  delete(): void {
    this.trace.delete();
  }
}

export async function replay(
  moment: Moment,
  invocation: Invocation,
  purpose: 'probe' | 'watch' | 'trace',
  watched?: Watched,
): Promise<Run> {
  const { stage, draw, part, lane, words } = invocation;
  const { rewrites } = moment;
  const program = programOf(moment, draw);
  const code = rewrites.instrumented(program, stage, purpose, watched);
  const programs = standIns(
    moment,
    () => ({ vertex: rewrites.tools.screenStage(), fragment: code.shader }),
    draw,
  );
  const data = words.subarray(0, 4 * rewrites.capture(program, stage).slots);
  const reader = code.program.reader(lane, purpose === 'probe');
  try {
    for (let band: Band = reader.next(); band.height; band = reader.next()) {
      const { slot, width, height } = band;
      reader.add(
        await moment.run({
          programs,
          area: [0, 0, width, height],
          slots: [slot],
          assembly: 'screen',
          draw,
          part,
          data,
        }),
      );
    }
    return new Run(invocation, code, reader.finish());
  } finally {
    reader.delete();
  }
}

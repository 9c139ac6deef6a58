// One thing for every pixel of a pass, as a picture: a value, the first NaN or infinity, or the work done.
import { h } from '../base/dom.ts';
import { resultOf } from '../base/tasks.ts';
import { showPixels } from '../engine/pixels.ts';
import { type Moment, standIns } from './moment.ts';
import type { PixelField, Site, Summary } from './tools.ts';

// A picture is read back in bands of this many pixels, at 16 or 32 bytes each.
const BAND_PIXELS = 2 ** 17;

const LAST_TURN = 2 ** 32 - 1;

export type Question =
  | { purpose: 'fault' | 'work' }
  /** `site` is an index among those of that program's trace. A `turn` of 0 is the last. */
  | { purpose: 'value'; program: number; site: number; turn: number };

/** The caller deletes `field`. */
export interface FalseColor {
  question: Question;
  field: PixelField;
  components: number;
  summary: Summary;
  picture: HTMLCanvasElement;
  ramp: HTMLCanvasElement;
}

function painted(bytes: Uint8Array<ArrayBuffer>, width = bytes.length / 4): HTMLCanvasElement {
  const canvas = h('canvas');
  showPixels(canvas, new ImageData(new Uint8ClampedArray(bytes.buffer), width));
  return canvas;
}

function plan({ rewrites, size: [width] }: Moment, question: Question) {
  if (question.purpose !== 'value') {
    const field =
      question.purpose === 'fault' ? rewrites.tools.faultField(width) : rewrites.tools.workField(width);
    return { field, components: 1, slots: [0], turn: 0 };
  }
  const code = rewrites.instrumented(question.program, 'fragment', 'value');
  const { record, indexed, rows } = code.sites[question.site] as Site;
  const first = record + Number(indexed);
  return {
    field: code.program.field(question.site, width),
    components: rows,
    slots: rows === 4 ? [first, first + 1] : [first],
    turn: question.turn || LAST_TURN,
  };
}

export async function readFalseColor(moment: Moment, question: Question): Promise<FalseColor> {
  const [width, height] = moment.size;
  const programs = standIns(moment, (program) => {
    // Other objects have no such value, but may hide it.
    const isOther = question.purpose === 'value' && program !== question.program;
    return {
      fragment: moment.rewrites.instrumented(program, 'fragment', isOther ? 'blank' : question.purpose)
        .shader,
    };
  });
  const { field, components, slots, turn } = plan(moment, question);
  const rows = Math.ceil(BAND_PIXELS / width);
  try {
    for (let y = 0; y < height; y += rows)
      field.addRows(
        await moment.run({
          programs,
          area: [0, y, width, Math.min(rows, height - y)],
          slots,
          data: [turn, 0, 0, 0],
        }),
      );
  } catch (error) {
    field.delete();
    throw error;
  }
  const picture = painted(await resultOf<Uint8Array<ArrayBuffer>>(field.picture()), width);
  picture.className = `false-color ${question.purpose}-map`;
  const summary: Summary = field.summary();
  return { question, field, components, summary, picture, ramp: painted(summary.legend) };
}

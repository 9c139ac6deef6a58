// Encodes one large PNG. In Firefox before 105 this fails to start, which leaves the work to the page.
import { serve } from '../../assets/offload.ts';
import { encodePng, type Pixels } from './encode.ts';

const canvas = new OffscreenCanvas(1, 1);

serve(
  (pixels: Pixels) => encodePng(canvas, pixels),
  () => [],
);

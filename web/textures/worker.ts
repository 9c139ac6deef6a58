// Makes one large texture.
import { serve } from '../assets/offload.ts';
import { run } from './make.ts';

serve(run, ({ bytes }) => [bytes.buffer]);

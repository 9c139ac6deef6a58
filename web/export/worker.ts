// Encodes GIF frames off the main thread. The first message is a Format; each later one is a picture.
import { Encoder, type Format } from './encoder.ts';

let encoder: Encoder | undefined;

addEventListener('message', ({ data }: MessageEvent<Format | ArrayBuffer>) => {
  if (!(data instanceof ArrayBuffer)) {
    encoder = new Encoder(data);
    postMessage('ready');
    return;
  }
  const work = encoder?.add(data);
  let slice = work?.next();
  while (slice && !slice.done) slice = work?.next();
  postMessage(slice?.value);
});

// Encodes GIF frames off the main thread. The first message is a Format; each later one is a picture.
import { createEncoder, type Encode, type Format } from './encoder.ts';

let encode: Encode;

async function answer(message: Format | ArrayBuffer): Promise<unknown> {
  if (message instanceof ArrayBuffer) return encode(message);
  encode = await createEncoder(message);
  return 'ready';
}

self.onmessage = ({ data }) => answer(data).then((result) => self.postMessage(result), reportError);

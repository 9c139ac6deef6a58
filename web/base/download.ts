// Downloads a file that an author names.
import { failure, problem } from './problem.ts';

/** For a server that neither answers nor hangs up. */
const SILENCE_MS = 30_000;

/** Rejects with a `failure` that names the URL and the cause. */
export function download(url: URL, mostBytes = Number.POSITIVE_INFINITY): Promise<Blob> {
  // XMLHttpRequest reports progress, so a file that is too large is refused early and a slow one is waited for.
  const request = new XMLHttpRequest();
  let silence: ReturnType<typeof setTimeout>;
  const listen = (): void => {
    clearTimeout(silence);
    silence = setTimeout(() => request.abort(), SILENCE_MS);
  };
  return new Promise<Blob>((resolve, reject) => {
    request.open('GET', url);
    // A request for a blob would not use what the page has preloaded.
    request.responseType = 'arraybuffer';
    request.onprogress = ({ loaded, total }) => {
      listen();
      if (Math.max(loaded, total) <= mostBytes) return;
      reject(failure(problem('file-too-large', url, mostBytes / 2 ** 20)));
      request.abort();
    };
    request.onloadend = () => {
      const { status, response } = request;
      // A browser does not say whether another site refused or could not be reached.
      const foreign = url.origin !== location.origin && navigator.onLine;
      if (status === 200)
        resolve(new Blob([response], { type: request.getResponseHeader('content-type')?.split(';')[0] }));
      else if (status) reject(failure(problem('http-status', url, status), status < 429 ? 'retry' : 'wait'));
      else if (url.protocol === 'file:') reject(failure(problem('on-disk', url)));
      else reject(failure(problem(foreign ? 'no-cors' : 'no-connection', url), 'wait'));
    };
    listen();
    request.send();
  }).finally(() => clearTimeout(silence));
}

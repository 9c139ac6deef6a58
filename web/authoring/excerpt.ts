// A blog's home page repeats its posts, whose relative names then lead nowhere. `fogbow build` mends that ahead of time.

/** The first file that a shader names. */
const NAMED = /(?:#\s*include\s*|\/\/!\s*(?:texture|cubemap|scene|object)\[[^\]"]*)"([^"]+)"/;

/** What the figure's `src`, or else the names in its `text`, are relative to: its post's page, if they are found there. */
export async function pageFor(element: Element, src: string | null, text = ''): Promise<string> {
  const name = src ?? NAMED.exec(text)?.[1];
  const title = element
    .closest('article')
    ?.querySelector('h1, h2, h3')
    ?.querySelector<HTMLAnchorElement>('a[href]');
  const isElsewhere = title?.origin === location.origin && title.pathname !== location.pathname;
  if (!isElsewhere || !name || /^(\w+:|[/\\])/.test(name) || element.matches('[base],[compiled]'))
    return document.baseURI;
  const answer = await fetch(new URL(name, title.href), { method: 'HEAD' }).catch(() => undefined);
  // Many hosts answer a missing file with their front page.
  return answer?.ok && !answer.headers.get('content-type')?.includes('html') ? title.href : document.baseURI;
}

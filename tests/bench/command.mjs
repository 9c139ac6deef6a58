// The `fogbow` command on made-up blogs, from its start to its end.
import { execFileSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { DIST, pageHtml } from '../browser/harness.mjs';

const PARAGRAPHS =
  '<p>Light <em>scatters</em> in <a href="../">fog</a>, and less of it arrives.</p>\n'.repeat(30);

const shader = (seed) => `uniform float radius; //! slider[0, 0.3, 1]
uniform vec3 tint; //! color[0.6, 0.8, 1.0]
float ring(vec2 p) { return 1.0 - smoothstep(0.0, 0.05, abs(length(p) - radius)); }
void mainImage(out vec4 color, vec2 at) {
  vec2 p = (at - 0.5 * iResolution.xy) / iResolution.y;
  color = vec4(tint * ring(p) * sin(${seed}.0 * p.x), 1.0);
}`;

/** Each post has five figures that no other has: a lesson, two files and two listings. All are in a feed. */
export function writeBlog(root, posts) {
  const write = (path, text) => {
    mkdirSync(dirname(join(root, path)), { recursive: true });
    writeFileSync(join(root, path), text);
  };
  const items = Array.from({ length: posts }, (_, post) => {
    for (const i of [0, 1]) write(`${post}/${i}.frag`, shader(4 * post + i));
    const body = [
      `<fogbow-figure lesson="rainbow" values="radius=${0.3 + post / 10_000}">`,
      ...[0, 1].map((i) => `<fogbow-figure src="${i}.frag">`),
      ...[2, 3].map((i) => `<fogbow-figure><pre><code>${shader(4 * post + i)}</code></pre>`),
    ]
      .map((figure) => `${PARAGRAPHS}${figure}</fogbow-figure>`)
      .join('');
    write(`${post}/index.html`, pageHtml(body, { head: '' }));
    return `<item><link>https://example.com/${post}/</link><description><![CDATA[${body}]]></description></item>`;
  });
  write('feed.xml', `<rss><channel>${items.slice(0, 20).join('')}</channel></rss>`);
}

/** Rows with the same number of posts share a blog. */
const CASES = [
  [1, '--version'],
  [1, 'check 0/0.frag'],
  [1, 'render 0/0.frag -o out/a.png'],
  [1, 'render rainbow -o out/a.gif --sweep radius'],
  [1, 'flatten 0/index.html -o out'],
  [10, 'build .'],
  [10, 'build .', 'again'],
  ...[200, 2000].flatMap((posts) => [
    [posts, 'check .'],
    [posts, 'build . --no-posters'],
    [posts, 'build . --no-posters', 'again'],
  ]),
];

export function benchCommand(_, only = '') {
  const root = mkdtempSync(join(tmpdir(), 'fogbow-'));
  const written = new Set();
  try {
    return CASES.flatMap(([posts, line, ...remarks]) => {
      const name = [line, ...(posts > 1 ? [`${posts} posts`] : []), ...remarks].join(', ');
      if (!name.includes(only)) return [];
      const cwd = join(root, String(posts));
      if (!written.has(posts)) writeBlog(cwd, posts);
      written.add(posts);
      const start = performance.now();
      execFileSync(`${DIST}command/fogbow.js`, line.split(' '), { cwd, stdio: 'pipe' });
      return { '': name, seconds: (performance.now() - start) / 1000 };
    });
  } finally {
    rmSync(root, { recursive: true });
  }
}

// The lines that a `listing` attribute picks.

/** `ranges` is such as `12-20` or `3, 8-10`, and counts from 1. With none, all but the blank lines at the ends. */
export function pickLines(source: string, ranges: string): { line: number; text: string }[] {
  const all = source.split(/\r\n?|\n/).map((text, i) => ({ line: i + 1, text: text.trimEnd() }));
  const spans = [...ranges.matchAll(/(\d+)(?:\s*[-–]\s*(\d+))?/g)].map(([, first, last = first]) => [
    Number(first),
    Number(last),
  ]);
  const picked = all.filter(
    ({ line }) => !spans.length || spans.some(([first = 0, last = 0]) => line >= first && line <= last),
  );
  const written = picked.filter(({ text }) => text);
  const indent = written.reduce(
    (least, { text }) => Math.min(least, text.search(/\S/)),
    Number.POSITIVE_INFINITY,
  );
  const [first, last] = [written[0]?.line ?? 1, written[written.length - 1]?.line ?? 0];
  return picked
    .filter(({ line }) => line >= first && line <= last)
    .map(({ line, text }) => ({ line, text: text.slice(indent) }));
}

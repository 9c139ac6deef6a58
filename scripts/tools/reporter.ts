// A reporter for node:test: a line a test, the failures in full, and the totals last.
import type { TestEvent } from 'node:test/reporters';
import { inspect } from 'node:util';

export default async function* report(events: AsyncIterable<TestEvent>): AsyncGenerator<string> {
  const failures: string[] = [];
  let passed = 0;
  let skipped = 0;
  for await (const event of events) {
    if (event.type === 'test:stdout' || event.type === 'test:stderr') yield event.data.message;
    if (event.type !== 'test:pass' && event.type !== 'test:fail') continue;
    const { name, details, skip } = event.data;
    if (event.type === 'test:fail')
      failures.push(
        `\nFAILED ${name}\n${inspect(event.data.details.error.cause ?? event.data.details.error)}\n`,
      );
    else if (skip) skipped++;
    else if (details.type !== 'suite') passed++;
    const verdict = event.type === 'test:fail' ? 'FAIL' : skip ? 'skip' : 'ok  ';
    yield `${verdict} ${name} (${skip || `${(details.duration_ms / 1000).toFixed(1)} s`})\n`;
  }
  yield* failures;
  if (skipped) yield `\n${skipped} skipped`;
  yield `\n${passed} passed, ${failures.length} failed\n`;
}

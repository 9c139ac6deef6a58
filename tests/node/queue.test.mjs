// The queue of commands, driven by the thousand with no page.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { setImmediate as tick } from 'node:timers/promises';
import { Queue } from '../../web/session/queue.ts';
import { chooser, SEED } from '../random.mjs';

test('however slow its loads, a reader sees what it would if each command ended before the next came', async () => {
  const { share, pick } = chooser(SEED);
  for (let round = 0; round < 300; round++) {
    const queue = new Queue();
    const [state, model] = [0, 1].map(() => ({ file: 0, edits: [] }));
    const [seen, expected, arrivals] = [[], [], []];
    const arrival = () => new Promise((resolve) => arrivals.push(resolve));
    const opensAt = pick([0, 0, 10, 39]);
    for (let i = 0; i < 40; i++) {
      if (i === opensAt) queue.open(state);
      const kind = pick(['load', 'edit', 'slow edit', 'look']);
      if (kind === 'load') {
        Object.assign(model, { file: i, edits: [] });
        queue.push({
          replaces: () => true,
          async run(target, turn) {
            await turn.wait(arrival);
            Object.assign(target, { file: i, edits: [] });
          },
        });
      } else if (kind === 'look') {
        expected.push(structuredClone(model));
        queue.push({ observes: true, run: (target) => void seen.push(structuredClone(target)) });
      } else {
        model.edits.push(i);
        const edit = (target) => void target.edits.push(i);
        const run = kind === 'edit' ? edit : (target, turn) => turn.wait(arrival).then(() => edit(target));
        queue.push({ key: 'edit', value: i, run });
        if (queue.busy) assert.equal(queue.pending('edit').value, i);
      }
      // Files arrive in any order, also those that nobody waits for any more.
      while (arrivals.length && share() < 0.4) {
        arrivals.splice(share() * arrivals.length, 1)[0]();
        await tick();
      }
    }
    while (arrivals.length || queue.busy) {
      arrivals.pop()?.();
      await tick();
    }
    assert.deepEqual([state, seen], [model, expected], `round ${round}`);
  }
});

test('a file that never arrives holds nothing up once another is asked for', () => {
  const queue = new Queue();
  const done = [];
  queue.open(done);
  queue.push({ run: (_, turn) => turn.wait(() => new Promise(() => {})) });
  queue.push({ run: () => void done.push('between') });
  assert.deepEqual(done, []);
  queue.push({ replaces: () => true, run: () => void done.push('last') });
  assert.deepEqual([done, queue.busy], [['between', 'last'], false]);
});

test('a command that a command pushes comes after it, and ends a lull', async () => {
  const queue = new Queue();
  const done = [];
  queue.open(done);
  queue.push({
    run() {
      queue.push({ run: () => void done.push('inner') });
      done.push('outer');
    },
  });
  queue.push({ run: (_, turn) => turn.lull(2000).then(() => void done.push('typed')) });
  queue.push({ run: () => void done.push('next') });
  await tick();
  assert.deepEqual(done, ['outer', 'inner', 'typed', 'next']);
});

// Makes the README's pictures in docs/media/ with the product itself, for scripts/generate.
import { execFileSync } from 'node:child_process';

const SWEEP =
  'sky --sweep radius --from 400 --to 10 --seconds 3.2 --frames 32 --width 532 --height 228 --lang en';
execFileSync('dist/command/fogbow.js', `render ${SWEEP} -o docs/media/rainbow-to-fogbow.gif`.split(' '), {
  stdio: 'inherit',
});

await import('./gallery.ts');

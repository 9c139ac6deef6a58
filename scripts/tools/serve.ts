// Serves the built site, with the rest of dist/ behind it, and runs scripts/build when a source file changes.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { watch } from 'chokidar';
import sirv from 'sirv';

const site = sirv('dist/site', { dev: true });
const dist = sirv('dist', { dev: true });

let building = Promise.resolve();
let queued = false;

watch(['CMakeLists.txt', 'src', 'shaders', 'web'], { ignoreInitial: true }).on('all', (_event, path) => {
  if (queued) return;
  queued = true;
  building = building.then(async () => {
    queued = false;
    console.log(`${path} changed`);
    const [code] = await once(spawn('bash', ['scripts/build'], { stdio: 'inherit' }), 'exit');
    console.log(code === 0 ? 'Rebuilt: reload the page.' : 'The build failed.');
  });
});

// A request waits for a build, so that a reload never gets half of one.
const server = createServer((request, response) =>
  building.then(() => site(request, response, () => dist(request, response))),
);
const listen = (port: number): Promise<unknown> => once(server.listen(port, '127.0.0.1'), 'listening');
await (process.env.PORT ? listen(Number(process.env.PORT)) : listen(8042).catch(() => listen(0)));
console.log(`\nFogbow is at http://127.0.0.1:${(server.address() as AddressInfo).port}/\n`);

// Packs dist/ into the folder that it is given: the npm tarball, and a zip of the runtime.
import { execFileSync } from 'node:child_process';
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { zipSync } from 'fflate';

const [folder = '.'] = process.argv.slice(2);
const { name, version } = JSON.parse(readFileSync('package.json', 'utf8'));
mkdirSync(folder, { recursive: true });

execFileSync('npm', ['pack', '--ignore-scripts', '--silent', '--pack-destination', folder]);

const files = readdirSync('dist', { withFileTypes: true }).filter((entry) => entry.isFile());
const entries = files.map((file) => [`fogbow/${file.name}`, readFileSync(`dist/${file.name}`)]);
writeFileSync(`${folder}/${name}-${version}.zip`, zipSync(Object.fromEntries(entries)));
for (const type of ['tgz', 'zip']) console.log(`${folder}/${name}-${version}.${type}`);

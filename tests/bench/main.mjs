// Runs the parts of the benchmark that the command line names, or all, and prints a Markdown table for each.
import { cpus } from 'node:os';
import { benchDrag, benchElement } from './element.mjs';
import { FEATURES } from './features.mjs';
import { benchModels } from './models.mjs';
import { benchMotion, benchSimulations } from './motion.mjs';
import { benchOptics, benchTables } from './optics.ts';
import { benchPages } from './pages.mjs';
import { benchPeers } from './peers.mjs';
import { startRig } from './rig.mjs';
import { benchBaseline, benchPasses } from './sliders.mjs';

const PARTS = {
  peers: benchPeers,
  baseline: benchBaseline,
  passes: benchPasses,
  models: benchModels,
  motion: benchMotion,
  simulations: benchSimulations,
  optics: async () =>
    (await benchOptics()).map(({ name, ours, peer }) => ({
      '': name,
      'Fogbow, ms': ours,
      'miepython, ms': peer,
      ratio: peer / ours,
    })),
  tables: async () =>
    (await benchTables()).map(({ name, firstMs, accurateMs, finalMs }) => ({
      '': name,
      'first, ms': firstMs,
      'within 2%, ms': accurateMs,
      'final, ms': finalMs,
    })),
  element: benchElement,
  drag: benchDrag,
  pages: benchPages,
  ...FEATURES,
};

function printTable(rows) {
  const columns = Object.keys(rows[0]);
  const spell = (cell = '') => String(typeof cell === 'number' ? Number(cell.toPrecision(3)) : cell);
  const lines = [columns, ...rows.map((row) => columns.map((column) => spell(row[column])))];
  const widths = columns.map((_, i) => Math.max(...lines.map((line) => line[i].length)));
  lines.splice(
    1,
    0,
    widths.map((width) => '-'.repeat(width)),
  );
  for (const line of lines) console.log(`| ${line.map((cell, i) => cell.padEnd(widths[i])).join(' | ')} |`);
}

// `element:probe` keeps to the rows with that word.
const asked = (process.argv.length > 2 ? process.argv.slice(2) : Object.keys(PARTS)).map((each) =>
  each.split(':'),
);
if (asked.some(([part]) => !(part in PARTS))) {
  console.error(`The parts are: ${Object.keys(PARTS).join(', ')}`);
  process.exit(2);
}

const rig = await startRig();
console.log(
  `${cpus().length} × ${cpus()[0].model}; Chromium ${rig.version}, drawing in software; Node ${process.versions.node}`,
);
console.log('A ratio over 1 is in favour of Fogbow.');
try {
  for (const [part, only] of asked) {
    console.log(`\n${part}\n`);
    printTable(await PARTS[part](rig, only));
  }
} finally {
  await rig.close();
}

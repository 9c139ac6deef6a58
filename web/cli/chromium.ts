// Starts the Chrome or Chromium that is already installed, with WebGL2 in software so that every machine draws alike.
import { spawn } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { delimiter, join } from 'node:path';
import { failure, problem } from '../base/problem.ts';
import { isFile } from './disk.ts';

const NAMES = ['chromium', 'chromium-browser', 'google-chrome', 'google-chrome-stable'];
const FLAGS = [
  '--headless',
  '--use-angle=swiftshader',
  '--enable-unsafe-swiftshader',
  '--disable-gpu-compositing',
  '--disable-dev-shm-usage',
  '--no-first-run',
  '--disable-background-networking',
  '--disable-component-update',
  '--disable-sync',
  '--disable-extensions',
  '--password-store=basic',
  '--use-mock-keychain',
  // It stays for as long as this pipe is open, and so never outlives the command.
  '--remote-debugging-pipe',
  // Chromium refuses to start as root without this.
  ...(process.getuid?.() === 0 ? ['--no-sandbox'] : []),
];

function findChromium(): string {
  const { CHROMIUM, PATH = '', PROGRAMFILES = '', LOCALAPPDATA = '' } = process.env;
  const onPath = (name: string): string[] => PATH.split(delimiter).map((folder) => join(folder, name));
  const places = CHROMIUM
    ? [CHROMIUM, ...onPath(CHROMIUM)]
    : [
        ...NAMES.flatMap(onPath),
        ...['Google Chrome', 'Chromium'].map((name) => `/Applications/${name}.app/Contents/MacOS/${name}`),
        ...[PROGRAMFILES, LOCALAPPDATA].map((folder) => join(folder, 'Google/Chrome/Application/chrome.exe')),
      ];
  const found = places.find(isFile);
  if (!found) throw failure(CHROMIUM ? problem('bad-chromium', CHROMIUM) : problem('no-chromium'));
  return found;
}

export interface Chromium {
  /** Rejects with a `failure` when it has ended. */
  ended: Promise<never>;
  close(): Promise<void>;
}

export function openChromium(url: string): Chromium {
  const program = findChromium();
  const profile = mkdtempSync(join(tmpdir(), 'fogbow-'));
  const child = spawn(program, [...FLAGS, `--user-data-dir=${profile}`, url], {
    stdio: ['ignore', 'ignore', 'pipe', 'pipe', 'pipe'],
  });
  let log = '';
  child.stderr?.on('data', (text) => {
    log = (log + text).slice(-600);
  });
  const ended = new Promise<never>((_, reject) => {
    child.on('error', ({ message }) => reject(failure(problem('chromium-ended', program, message))));
    child.on('close', () => reject(failure(problem('chromium-ended', program, log.trim()))));
  });
  const gone = ended.catch(() => rmSync(profile, { recursive: true, force: true, maxRetries: 5 }));
  return {
    ended,
    close() {
      child.kill();
      return gone;
    },
  };
}

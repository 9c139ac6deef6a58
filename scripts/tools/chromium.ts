// Starts the Chromium that scripts/lib/toolchain.sh found, with WebGL2 in software so that every machine draws alike.
import { type Browser, chromium } from 'playwright-core';

const FLAGS = [
  '--use-angle=swiftshader',
  '--enable-unsafe-swiftshader',
  '--disable-quic',
  '--no-first-run',
  '--disable-background-networking',
  '--disable-component-update',
  '--disable-sync',
];

export function launchChromium(extraFlags: string[] = []): Promise<Browser> {
  return chromium.launch({ executablePath: process.env.CHROMIUM, args: [...FLAGS, ...extraFlags] });
}

// The look that the editor and the inspector share: coloured code under the figure, with the picture kept in view.
import { adoptStyle } from '../base/styles.ts';
import type { Host } from '../panel/host.ts';
import syntaxCss from './syntax.css?text';
import toolCss from './tool.css?text';

export function dressTool({ frame }: Host, box: HTMLElement, css: string): void {
  for (const sheet of [toolCss, syntaxCss, css]) adoptStyle(frame.root, sheet);
  box.classList.add('tool');
}

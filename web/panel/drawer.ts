// The panels that open under a figure. Each is loaded when it is first opened.
import { h } from '../base/dom.ts';
import type { Host, OpenTool, Tool } from './host.ts';

const TOOLS = {
  editor: () => import('../editor/editor.ts'),
  inspector: () => import('../probe/inspector.ts'),
  share: () => import('../share/share.ts'),
  export: () => import('../export/form.ts'),
} satisfies Record<string, () => Promise<{ open: OpenTool }>>;

export type ToolName = keyof typeof TOOLS;
export const TOOL_NAMES = Object.keys(TOOLS) as ToolName[];

interface Slot {
  box: HTMLElement;
  tool?: Tool;
  /** What is to be done once the tool is there. */
  opened?: (tool: Tool) => void;
}

export class Drawer {
  #slots = new Map<ToolName, Slot>();
  /** Open, but taken down while the figure is out of the page. */
  #suspended?: Set<ToolName> = new Set();

  constructor(
    readonly host: Host,
    readonly changed: () => void,
  ) {}

  /** With no name, whether any is. */
  isOpen(name?: ToolName): boolean {
    return name ? this.#slots.has(name) : this.#slots.size > 0;
  }

  toggle(name: ToolName, open: boolean): void {
    const slot = this.#slots.get(name);
    if (this.#suspended) this.#suspended[open ? 'add' : 'delete'](name);
    else if (open && !slot) this.#open(name);
    else if (!open && slot) {
      this.#slots.delete(name);
      slot.tool?.close();
      slot.box.remove();
    }
    this.changed();
  }

  /** For the reader, whose button may be at the foot of the window. */
  reveal(name: ToolName, line?: number): void {
    this.toggle(name, true);
    const slot = this.#slots.get(name);
    if (!slot) return;
    slot.opened = (tool) => {
      requestAnimationFrame(() => slot.box.scrollIntoView({ block: 'nearest' }));
      if (line) tool.showLine?.(line);
    };
    if (slot.tool) slot.opened(slot.tool);
  }

  update(drawn: boolean): void {
    for (const { tool } of this.#slots.values()) tool?.update(drawn);
  }

  /** An editor listens to the window, and would keep its figure in memory. */
  suspend(): void {
    const open = new Set([...(this.#suspended ?? []), ...this.#slots.keys()]);
    for (const name of open) this.toggle(name, false);
    this.#suspended = open;
  }

  resume(): void {
    const open = this.#suspended ?? [];
    this.#suspended = undefined;
    for (const name of open) this.toggle(name, true);
  }

  #open(name: ToolName): void {
    const { host } = this;
    const slot: Slot = { box: host.frame.drawer.appendChild(h('div', { part: name })) };
    this.#slots.set(name, slot);
    host.errand(name, async () => {
      if (this.#slots.get(name) !== slot) return;
      const [{ open }] = await Promise.all([TOOLS[name](), host.words.load('rest')]);
      if (this.#slots.get(name) !== slot) return;
      slot.tool = open(host, slot.box);
      slot.tool.update(false);
      slot.opened?.(slot.tool);
    });
  }
}

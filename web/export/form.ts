// The Export panel: a small form in front of `toBlob`.
import { brief, h } from '../base/dom.ts';
import { adoptStyle } from '../base/styles.ts';
import type { BlobOptions } from '../element/types.ts';
import { LARGEST_SIDE } from '../engine/pixels.ts';
import type { Host, OpenTool } from '../panel/host.ts';
import { exportBlob } from './export.ts';
import css from './form.css?text';
import { DEFAULT_SECONDS, FRAMES_PER_SECOND, MOST_FRAMES } from './plan.ts';

const CAPTIONS = {
  kind: 'export-kind',
  width: 'export-width',
  height: 'export-height',
  seconds: 'export-seconds',
  aids: 'export-aids',
};

const SWEEP = 'sweep ';

function kindsOf({ session: { lesson }, words }: Host): [value: string, label: string][] {
  const kinds: [string, string][] = [['png', words.say('export-png')]];
  if (lesson?.animated) kinds.push(['animation', words.say('export-animation')]);
  for (const { kind, name, label } of lesson?.parameters ?? []) {
    if (kind === 'number') kinds.push([SWEEP + name, words.say('export-sweep', words.pick(label))]);
  }
  return kinds;
}

function fileName(host: Host, blob: Blob): string {
  const { element, session } = host;
  const file = element.getAttribute('src')?.match(/([^/:]+)\.\w+$/)?.[1];
  const parts = [element.getAttribute('lesson') ?? file ?? (element.id || 'figure'), session.lesson?.step];
  return `${parts.filter(Boolean).join('-')}.${blob.type.slice('image/'.length)}`;
}

function createForm() {
  const side = () => h('input', { type: 'number', min: 1, max: LARGEST_SIDE });
  const inputs = {
    kind: h('select'),
    width: side(),
    height: side(),
    seconds: h('input', { type: 'number', min: 0.1, max: MOST_FRAMES / FRAMES_PER_SECOND, step: 'any' }),
    aids: h('input', { type: 'checkbox', checked: true }),
  };
  const fields = (['kind', 'width', 'height', 'seconds', 'aids'] as const).map((name) => {
    const caption = h('span');
    return { name, caption, label: h('label', { class: `export-${name}` }, caption, inputs[name]) };
  });
  const submit = h('button', { type: 'submit' });
  const progress = h('progress');
  const hint = h('p');
  const result = h('p', { role: 'status' });
  const form = h(
    'form',
    { class: 'export', novalidate: true },
    ...fields.map(({ label }) => label),
    submit,
    progress,
    hint,
    result,
  );
  return { form, inputs, fields, submit, progress, hint, result };
}

function optionsFrom({
  kind,
  width,
  height,
  seconds,
  aids,
}: ReturnType<typeof createForm>['inputs']): BlobOptions {
  const number = (input: HTMLInputElement) => (input.value ? input.valueAsNumber : undefined);
  return {
    type: kind.value === 'png' ? 'image/png' : 'image/gif',
    width: number(width),
    height: number(height),
    seconds: number(seconds),
    aids: aids.checked,
    sweep: kind.value.startsWith(SWEEP) ? kind.value.slice(SWEEP.length) : undefined,
  };
}

export const open: OpenTool = (host, box) => {
  adoptStyle(host.frame.root, css);
  const { form, inputs, fields, submit, progress, hint, result } = createForm();
  let running: AbortController | undefined;
  let offered = '';
  let url = '';

  const update = (frame = false): void => {
    if (frame) return;
    const { words } = host;
    const kinds = kindsOf(host);
    if (String(kinds) !== offered) {
      const chosen = inputs.kind.value;
      inputs.kind.replaceChildren(
        ...kinds.map(([value, text]) => h('option', { value, selected: value === chosen }, text)),
      );
      offered = String(kinds);
    }
    const still = inputs.kind.value === 'png';
    const explains =
      inputs.kind.value.startsWith(SWEEP) ||
      host.session.lesson?.aids.some(({ kind }) => kind === 'plot' || kind === 'label');
    for (const { name, caption, label } of fields) {
      caption.textContent = words.say(CAPTIONS[name]);
      label.hidden = name === 'seconds' ? still : name === 'aids' && !explains;
      inputs[name].disabled = label.hidden || Boolean(running);
    }
    inputs.width.placeholder = inputs.height.placeholder = words.say('automatic');
    inputs.seconds.placeholder = brief(
      (inputs.kind.value === 'animation' && host.session.lesson?.period) || DEFAULT_SECONDS,
    );
    submit.textContent = words.say(running ? 'cancel' : 'save');
    progress.setAttribute('aria-label', words.say('progress'));
    progress.hidden = !running;
    hint.textContent = still || running || result.firstChild ? '' : words.say('gif-fits');
  };

  const save = async (signal: AbortSignal): Promise<void> => {
    // In its turn, after what the reader has just typed.
    const snapshot = await new Promise<ReturnType<Host['snapshot']>>((resolve) =>
      host.command(() => resolve(host.snapshot())),
    );
    if (!snapshot) throw new Error(host.words.say('not-running'));
    const caption = (option: string): string =>
      fields.find(({ name }) => name === option)?.caption.textContent ?? option;
    const onProgress = (fraction: number) => {
      progress.value = fraction;
    };
    const blob = await exportBlob(
      snapshot,
      { ...optionsFrom(inputs), signal, onProgress },
      host.words,
      caption,
    );
    URL.revokeObjectURL(url);
    url = URL.createObjectURL(blob);
    const name = fileName(host, blob);
    const link = h('a', { href: url, download: name }, name);
    result.replaceChildren(link, ` · ${brief(blob.size / 1e6, 2)} MB`);
    link.click();
  };

  form.onsubmit = async (event) => {
    event.preventDefault();
    if (running) return running.abort();
    running = new AbortController();
    const { signal } = running;
    progress.removeAttribute('value');
    result.replaceChildren();
    update();
    await save(signal).catch((error: Error) => {
      if (!signal.aborted) result.textContent = host.words.say('export-failed', error.message);
    });
    running = undefined;
    update();
  };
  // The second click of a double one would cancel what the first began.
  submit.onclick = ({ detail }) => detail < 2;
  inputs.kind.onchange = () => update();

  box.append(form);
  return {
    update,
    close() {
      running?.abort();
      URL.revokeObjectURL(url);
    },
  };
};

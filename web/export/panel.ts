// The Export panel: a small form in front of `toBlob`.
import { adoptStyle, brief, h } from '../element/dom.ts';
import type { OpenFeature } from '../element/features.ts';
import type { BlobOptions } from '../element/types.ts';
import type { View } from '../element/view.ts';
import { LARGEST_SIDE } from '../engine/pixels.ts';
import { exportBlob } from './export.ts';
import css from './panel.css?text';
import { DEFAULT_SECONDS, FRAMES_PER_SECOND, MOST_FRAMES } from './plan.ts';

const WORDS = {
  en: {
    kind: 'Export',
    png: 'PNG picture',
    animation: 'GIF of the animation',
    sweep: 'GIF that sweeps: ',
    width: 'Width',
    height: 'Height',
    seconds: 'Seconds',
    auto: 'auto',
    save: 'Save',
    cancel: 'Cancel',
    progress: 'Progress',
    fits: 'With no size given, the GIF is kept under 5 MB.',
    failed: 'The export failed: ',
  },
  zh: {
    kind: '导出',
    png: 'PNG 图片',
    animation: 'GIF 动画',
    sweep: 'GIF（参数往返）：',
    width: '宽度',
    height: '高度',
    seconds: '时长（秒）',
    auto: '自动',
    save: '保存',
    cancel: '取消',
    progress: '进度',
    fits: '不填尺寸时，GIF 会控制在 5 MB 以内。',
    failed: '导出失败：',
  },
};

const SWEEP = 'sweep ';

function kindsOf({ lesson, language }: View): [value: string, label: string][] {
  const words = WORDS[language];
  const kinds: [string, string][] = [['png', words.png]];
  if (lesson?.animated) kinds.push(['animation', words.animation]);
  for (const { kind, name, label } of lesson?.parameters ?? []) {
    if (kind === 'number') kinds.push([SWEEP + name, words.sweep + label[language]]);
  }
  return kinds;
}

function fileName(view: View, blob: Blob): string {
  const parts = [view.element.getAttribute('lesson') ?? 'figure', view.lesson?.step];
  return `${parts.filter(Boolean).join('-')}.${blob.type.slice('image/'.length)}`;
}

function createForm() {
  const side = () => h('input', { type: 'number', min: 1, max: LARGEST_SIDE });
  const inputs = {
    kind: h('select'),
    width: side(),
    height: side(),
    seconds: h('input', { type: 'number', min: 0.1, max: MOST_FRAMES / FRAMES_PER_SECOND, step: 'any' }),
  };
  const fields = (['kind', 'width', 'height', 'seconds'] as const).map((name) => {
    const caption = h('span');
    return { name, caption, label: h('label', { class: `export-${name}` }, caption, inputs[name]) };
  });
  const submit = h('button', { type: 'submit' });
  const progress = h('progress');
  const hint = h('p');
  const result = h('p', { role: 'status' });
  const form = h(
    'form',
    { class: 'export' },
    ...fields.map(({ label }) => label),
    submit,
    progress,
    hint,
    result,
  );
  return { form, inputs, fields, submit, progress, hint, result };
}

function optionsFrom({ kind, width, height, seconds }: ReturnType<typeof createForm>['inputs']): BlobOptions {
  const number = (input: HTMLInputElement) => (input.value ? input.valueAsNumber : undefined);
  return {
    type: kind.value === 'png' ? 'image/png' : 'image/gif',
    width: number(width),
    height: number(height),
    seconds: number(seconds),
    sweep: kind.value.startsWith(SWEEP) ? kind.value.slice(SWEEP.length) : undefined,
  };
}

export const open: OpenFeature = (view, box) => {
  adoptStyle(view.frame.root, css);
  const { form, inputs, fields, submit, progress, hint, result } = createForm();
  let running: AbortController | undefined;
  let offered = '';
  let url = '';

  const update = (frame = false): void => {
    if (frame) return;
    const words = WORDS[view.language];
    const kinds = kindsOf(view);
    if (String(kinds) !== offered) {
      const chosen = inputs.kind.value;
      inputs.kind.replaceChildren(
        ...kinds.map(([value, text]) => h('option', { value, selected: value === chosen }, text)),
      );
      offered = String(kinds);
    }
    const still = inputs.kind.value === 'png';
    for (const { name, caption, label } of fields) {
      caption.textContent = words[name];
      label.hidden = name === 'seconds' && still;
      inputs[name].disabled = label.hidden || Boolean(running);
    }
    inputs.width.placeholder = inputs.height.placeholder = words.auto;
    inputs.seconds.placeholder = brief(
      (inputs.kind.value === 'animation' && view.lesson?.period) || DEFAULT_SECONDS,
    );
    submit.textContent = running ? words.cancel : words.save;
    progress.ariaLabel = words.progress;
    progress.hidden = !running;
    hint.textContent = still || running || result.firstChild ? '' : words.fits;
  };

  const save = async (signal: AbortSignal): Promise<void> => {
    await view.settled();
    const onProgress = (fraction: number) => {
      progress.value = fraction;
    };
    const blob = await exportBlob(view, { ...optionsFrom(inputs), signal, onProgress });
    URL.revokeObjectURL(url);
    url = URL.createObjectURL(blob);
    const name = fileName(view, blob);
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
      if (!signal.aborted) result.textContent = WORDS[view.language].failed + error.message;
    });
    running = undefined;
    update();
  };
  inputs.kind.onchange = () => update();

  box.append(form);
  update();
  view.listeners.add(update);
  return () => {
    view.listeners.delete(update);
    running?.abort();
    URL.revokeObjectURL(url);
  };
};

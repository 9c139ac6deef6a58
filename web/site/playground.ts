// The playground: ties its buttons to the drafts. Whatever the reader asks for is done in the order of asking.
import type { FogbowFigure } from '../element/fogbow.ts';
import { Desk } from '../playground/desk.ts';
import { type DraftActions, showDrafts } from '../playground/draft-list.ts';
import { watchDrops } from '../playground/dropping.ts';
import { blank, example } from '../playground/examples.ts';
import { type FileActions, showFiles } from '../playground/file-list.ts';
import { type NewDraft, readAll, sortOut } from '../playground/intake.ts';
import { clearNews, complain, part, remark, say, tell, watchMenus } from '../playground/page.ts';
import { savePage, saveShader } from '../playground/saving.ts';
import { earlierTexts, forgetEarlierTexts, openDraft, rememberOpen } from '../playground/tab.ts';
import { use } from '../playground/use.ts';
import { Drafts, type FileChanges } from '../store/drafts.ts';

/** The lists follow the typing this far behind, by when the figure has saved it. */
const REST_MS = 400;

const figure = document.querySelector('fogbow-figure') as FogbowFigure;
const nameField = part<HTMLInputElement>('name');
const examples = [...document.querySelectorAll<HTMLElement>('[data-example]')];
const drafts = new Drafts(() => enqueue(followOtherTab));
const desk = new Desk(figure, drafts);

let queue: Promise<unknown> = customElements.whenDefined('fogbow-figure');
let restTimer: ReturnType<typeof setTimeout>;

function enqueue(work: () => unknown): void {
  part('desk').setAttribute('aria-busy', 'true');
  const last = queue.then(work).catch(complain).then(update).catch(complain);
  last.then(() => queue === last && part('desk').removeAttribute('aria-busy'));
  queue = last;
}

/** News of what the reader did before gives way. */
function ask(work: () => unknown): void {
  enqueue(() => {
    clearNews();
    return work();
  });
}

async function update(): Promise<void> {
  const { draft, source, files, refused } = desk;
  if (!draft) return;
  rememberOpen(draft.id);
  if (nameField.defaultValue !== draft.name || document.activeElement !== nameField)
    nameField.value = nameField.defaultValue = draft.name;
  const warning = refused.length ? say('notKept', listOf(refused.map(({ name }) => name))) : '';
  if (part('warning').textContent !== warning) part('warning').textContent = warning;
  showDrafts(desk, draftActions);
  await showFiles(source, files, fileActions);
}

const listOf = (names: Iterable<string>): string => [...names].join(say('comma'));

async function begin(draft: NewDraft): Promise<void> {
  await desk.open(await desk.create(draft));
}

/** A file that is replaced or removed can be had back. */
async function changeFiles(changes: FileChanges): Promise<void> {
  if (!changes.size) return;
  const back = await desk.changeFiles(changes);
  const id = desk.draft?.id;
  const undo = (): void => ask(() => desk.draft?.id === id && desk.changeFiles(back));
  const lost = [...back.keys()].filter((name) => back.get(name));
  if (lost[0]) tell(say(changes.get(lost[0]) ? 'replaced' : 'removed', listOf(lost)), undo);
  else remark(say('added', listOf(changes.keys())));
}

/** Files that no new shader names go with the draft that is then open. */
async function openFiles(given: File[]): Promise<void> {
  const sorted = await sortOut(await readAll(given), desk);
  const made = [];
  for (const draft of sorted.drafts) made.push(await desk.create(draft));
  if (made[0]) await desk.open(made[0]);
  if (made.length > 1) remark(say('opened', listOf(made.map(({ name }) => name))));
  await changeFiles(sorted.loose);
}

async function followOtherTab(): Promise<void> {
  const deleted = await desk.refresh(blank);
  if (deleted) tell(say('deletedElsewhere', deleted.draft.name), () => draftActions.restore(deleted));
}

const draftActions: DraftActions = {
  open: (draft) => ask(() => desk.open(drafts.get(draft.id) ?? draft)),
  delete: (draft) => ask(() => desk.delete(draft, blank)),
  restore: (deleted) => ask(() => desk.deleted.includes(deleted) && desk.restore(deleted)),
};

const fileActions: FileActions = {
  remove: (name) => ask(() => changeFiles(new Map([[name, undefined]]))),
  use: (name) =>
    ask(() => {
      const { source, unread } = use(desk.source, name);
      figure.source = source;
      if (unread) tell(say('sample', name, unread));
    }),
};

async function start(): Promise<void> {
  await drafts.refresh();
  let draft = drafts.get(openDraft()) ?? desk.listed[0];
  for (const original of earlierTexts())
    draft = await desk.create({ name: say('recovered'), original, files: new Map() });
  if (!drafts.unsaved.length) forgetEarlierTexts();
  // The poster is of the first example.
  if (draft) figure.querySelector('img')?.remove();
  if (draft) await desk.open(draft).catch(complain);
  if (!desk.draft) await begin(await example(examples[0] as HTMLElement).catch(blank));
}

function pick(id: string, take: (files: File[]) => unknown): void {
  const picker = part<HTMLInputElement>(id);
  picker.onchange = () => {
    const files = [...(picker.files ?? [])];
    picker.value = '';
    ask(() => take(files));
  };
}

// What was typed before a draft is open would belong to none.
figure.inert = true;
enqueue(() => start().finally(() => figure.removeAttribute('inert')));

watchMenus();
watchDrops((files) => ask(async () => openFiles(await files())));
pick('open', openFiles);
pick('add', async (files) => changeFiles(await readAll(files)));
for (const choice of examples) choice.onclick = () => ask(async () => begin(await example(choice)));
part('blank').onclick = () => ask(async () => begin(await blank()));
part('save-shader').onclick = () => ask(() => saveShader(desk));
part('save-page').onclick = () => ask(() => savePage(desk));
nameField.onchange = () => {
  const name = nameField.value.trim();
  enqueue(() => desk.rename(name));
};
nameField.onkeydown = ({ key, isComposing }) => {
  if (key === 'Escape') nameField.value = nameField.defaultValue;
  if ((key === 'Enter' || key === 'Escape') && !isComposing) nameField.blur();
};
for (const type of ['input', 'keyup', 'click']) {
  figure.addEventListener(type, () => {
    clearTimeout(restTimer);
    restTimer = setTimeout(enqueue, REST_MS, () => {});
  });
}
addEventListener('pageshow', ({ persisted }) => persisted && enqueue(followOtherTab));
addEventListener('beforeunload', (event) => {
  if (!desk.atRisk) return;
  event.preventDefault();
  // Chrome before 119 asks only for this.
  event.returnValue = true;
});

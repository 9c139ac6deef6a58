// The menu of drafts.
import { button, h, svg } from '../base/dom.ts';
import { type Draft, workOn } from '../store/drafts.ts';
import type { Deleted, Desk } from './desk.ts';
import { part, replaceRows, say } from './page.ts';

const BIN = 'M3 5h12M7 5V3h4v2M4.5 5l.7 10h7.6l.7-10M7.5 8v4m3-4v4';

export interface DraftActions {
  open(draft: Draft): void;
  delete(draft: Draft): void;
  restore(deleted: Deleted): void;
}

function timeOf(draft: Draft): string {
  const date = new Date(Math.max(draft.openedAt, workOn(draft)?.savedAt ?? 0));
  return date.toLocaleString(document.documentElement.lang, { dateStyle: 'medium', timeStyle: 'short' });
}

export function showDrafts({ listed, deleted, draft: open }: Desk, act: DraftActions): void {
  const kept = listed.map((draft) => {
    const choice = { class: 'draft', 'data-choice': '', 'aria-current': draft.id === open?.id };
    const bin = svg('svg', { viewBox: '0 0 18 18', 'aria-hidden': true }, svg('path', { d: BIN }));
    const label = say('delete', draft.name);
    const cells = [
      button(choice, () => act.open(draft), h('b', {}, draft.name), h('time', {}, timeOf(draft))),
      button({ class: 'icon', title: label, 'aria-label': label }, () => act.delete(draft), bin),
    ];
    return { draft, cells };
  });
  const gone = deleted.map((each) => ({
    draft: each.draft,
    cells: [h('span', {}, say('deleted', each.draft.name)), button({}, () => act.restore(each), say('undo'))],
  }));
  // A deleted draft keeps its place, so that its Undo appears under the pointer.
  const rows = [...kept, ...gone].sort((a, b) => b.draft.openedAt - a.draft.openedAt);
  part('count').textContent = String(listed.length);
  replaceRows(
    part('drafts'),
    rows.map(({ draft, cells }) => h('li', { 'data-key': draft.id }, ...cells)),
  );
}

// Figures of one `sync` group share the parameters that have the same name.
import type { Value } from '../element/types.ts';
import type { Host } from '../panel/host.ts';

interface Group {
  /** The latest change to each name, for figures that load later or move to a step that has it. */
  changes: Map<string, { value: Value }>;
  members: Set<() => void>;
}

const groups = new Map<string, Group>();

/** While a figure takes a value that it has to clamp, the others keep theirs. */
let following = false;

function groupOf(element: Element): Group | undefined {
  const name = element.getAttribute('sync');
  if (!name || !element.isConnected) return undefined;
  // A router may give the next post the same names.
  const key = `${location.pathname} ${name}`;
  if (!groups.has(key)) groups.set(key, { changes: new Map(), members: new Set() });
  return groups.get(key);
}

/** Gives what to call after each change to the figure. */
export function joinGroups(host: Host): () => void {
  const { element, session } = host;
  let group: Group | undefined;
  let joined = '';
  const taken = new Set<{ value: Value }>();

  const follow = (): void => {
    for (const { name } of session.lesson?.parameters ?? []) {
      const change = group?.changes.get(name);
      if (!change || taken.has(change) || session.loading) continue;
      taken.add(change);
      const before = following;
      following = true;
      host.change((figure) => figure.set(name, String(change.value)));
      following = before;
    }
    for (const change of taken)
      if (![...(group?.changes.values() ?? [])].includes(change)) taken.delete(change);
  };
  const publish = (name: string, value: Value): void => {
    const change = { value };
    taken.add(change);
    group?.changes.set(name, change);
    for (const member of [...(group?.members ?? [])]) member();
  };
  element.addEventListener('fogbow-change', ({ detail }) => following || publish(detail.name, detail.value));

  return () => {
    const wanted = `${element.isConnected} ${session.loads} ${Boolean(session.lesson)} ${element.getAttribute('sync')}`;
    if (wanted !== joined) {
      joined = wanted;
      group?.members.delete(follow);
      group = groupOf(element);
      group?.members.add(follow);
      taken.clear();
      // What was changed before it joined.
      const { changes, values } = session.values.state;
      session.lesson?.parameters.forEach(({ name }, i) => {
        if (!group?.changes.has(name) && changes.some((each) => each.name === name))
          publish(name, values[i] as Value);
      });
    }
    follow();
  };
}

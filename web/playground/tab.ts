// What this tab remembers by itself: which draft it has open, and texts from before there were drafts.

const OPEN_KEY = 'fogbow.draft';
/** The first playground's texts, the latest last, and its figure's edit. */
const EARLIER_KEY = /^fogbow-playground$|^fogbow \S*playground\S* figure-1 /;

/** Storage throws when it is full or switched off, and then a reload opens the latest draft. */
function withStorage<T>(act: (storage: Storage) => T): T | undefined {
  try {
    return act(sessionStorage);
  } catch {
    return undefined;
  }
}

export const openDraft = (): string => withStorage((storage) => storage.getItem(OPEN_KEY)) ?? '';

export const rememberOpen = (id: string): void => withStorage((storage) => storage.setItem(OPEN_KEY, id));

const earlierKeys = (): string[] => withStorage(Object.keys)?.filter((key) => EARLIER_KEY.test(key)) ?? [];

export function earlierTexts(): string[] {
  const texts = earlierKeys().flatMap((key) => {
    const stored = withStorage((storage) => JSON.parse(storage[key]));
    return stored?.text ?? stored;
  });
  return [...new Set(texts.filter((text) => typeof text === 'string' && text.trim()))];
}

export function forgetEarlierTexts(): void {
  for (const key of earlierKeys()) sessionStorage.removeItem(key);
}

// Takes files and folders that are dropped anywhere on the page.
import { part, Refusal } from './page.ts';

const MOST_FILES = 200;

async function collect(entry: FileSystemEntry, files: File[]): Promise<void> {
  if (files.length > MOST_FILES || entry.name.startsWith('.')) return;
  if (entry.isFile) {
    files.push(await new Promise((resolve, reject) => (entry as FileSystemFileEntry).file(resolve, reject)));
    return;
  }
  const reader = (entry as FileSystemDirectoryEntry).createReader();
  const next = () => new Promise<FileSystemEntry[]>((resolve, reject) => reader.readEntries(resolve, reject));
  for (let batch = await next(); batch.length; batch = await next())
    for (const each of batch) await collect(each, files);
}

/** A transfer is emptied when its event ends, so it is read now and its folders later. */
function filesIn({ items }: DataTransfer): () => Promise<File[]> {
  const found = [...items].map((item) => ({ entry: item.webkitGetAsEntry(), file: item.getAsFile() }));
  return async () => {
    const files: File[] = [];
    for (const { entry, file } of found) {
      if (entry?.isDirectory) await collect(entry, files);
      else if (file) files.push(file);
    }
    if (files.length > MOST_FILES) throw new Refusal('many', MOST_FILES);
    return files;
  };
}

export function watchDrops(take: (files: () => Promise<File[]>) => void): void {
  const target = part('target');
  // Capturing, because the editor would otherwise insert the file's text at the pointer.
  const listen = (type: 'dragover' | 'drop', act: (transfer: DataTransfer) => void): void => {
    const listener = (event: DragEvent): void => {
      if (!event.dataTransfer?.types.includes('Files')) return;
      event.preventDefault();
      event.stopPropagation();
      target.hidden = type === 'drop';
      act(event.dataTransfer);
    };
    addEventListener(type, listener, { capture: true });
  };
  listen('dragover', () => {});
  listen('drop', (transfer) => take(filesIn(transfer)));
  target.addEventListener('dragleave', () => {
    target.hidden = true;
  });
  // No pointer moves during a drag, so this one was given up.
  target.addEventListener('pointermove', () => {
    target.hidden = true;
  });
}

// Changes to a post's text, which leave every other byte of it as it was.
import { escaped } from '../base/markup.ts';
import { placeOf, type Tag } from './tags.ts';

/** Puts `text` in place of what lies between two offsets. */
export type Edit = [start: number, end: number, text: string];

export const replacement = (tag: Tag, text = ''): Edit => [
  placeOf(tag).startOffset,
  placeOf(tag).endOffset,
  text,
];

/** Gives an attribute a value, or with none removes it. */
export function attributeEdit(tag: Tag, name: string, value?: string): Edit {
  const { attrs, startOffset } = placeOf(tag);
  const afterName = startOffset + 1 + tag.tagName.length;
  const written = value === undefined ? '' : ` ${name}="${escaped(value)}"`;
  const place = attrs?.[name];
  if (!place) return [afterName, afterName, written];
  return [place.startOffset, place.endOffset, written.trim()];
}

/** An edit within another is left out. */
export function applyEdits(text: string, edits: Edit[]): string {
  let [result, position] = ['', 0];
  for (const [start, end, inserted] of edits.toSorted((a, b) => a[0] - b[0] || a[1] - b[1])) {
    if (start < position) continue;
    result += text.slice(position, start) + inserted;
    position = end;
  }
  return result + text.slice(position);
}

// The elements of a parsed post, and their places in its text.
import type { DefaultTreeAdapterTypes as Tree } from 'parse5';

export type Tag = Tree.Element;
export type Attributes = Record<string, string | undefined>;

export const attributesOf = (tag: Tag): Attributes =>
  Object.fromEntries(tag.attrs.map(({ name, value }) => [name, value]));

/** Only for a tag that is written in the text. */
export const placeOf = (tag: Tag) => tag.sourceCodeLocation as NonNullable<Tag['sourceCodeLocation']>;

export function tagsIn(parent: Tree.ParentNode, found: Tag[] = []): Tag[] {
  for (const child of parent.childNodes) {
    if (!('tagName' in child)) continue;
    if (child.sourceCodeLocation) found.push(child);
    tagsIn(child, found);
  }
  return found;
}

export const textIn = (node: Tree.Node): string =>
  'value' in node ? node.value : 'childNodes' in node ? node.childNodes.map(textIn).join('') : '';

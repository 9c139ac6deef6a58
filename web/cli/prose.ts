// The words in a post that take part in its figures.
import { type Problem, problem } from '../base/problem.ts';
import { knows, refusal } from '../session/names.ts';
import { at, type Figure } from './figures.ts';
import type { Post } from './post.ts';
import { attributesOf, placeOf, type Tag } from './tags.ts';

/** As web/prose/words.ts finds it: by `for`, or else the figure before it, or else the first. */
export function figureFor(tag: Tag, figures: Figure[]): Figure | undefined {
  const { for: id } = attributesOf(tag);
  if (id) return figures.find(({ attributes }) => attributes.id === id);
  return figures.findLast((each) => placeOf(each.tag).startOffset < placeOf(tag).startOffset) ?? figures[0];
}

/** A home page's excerpt may end before the figure, so words that find none are only a warning. */
export function checkProse(post: Post, figures: Figure[]): Problem[] {
  return [...post.named('fogbow-set'), ...post.named('fogbow-value')].flatMap((tag) => {
    const { values, name, for: id = '' } = attributesOf(tag);
    const figure = figureFor(tag, figures);
    if (!figure) return at(post, tag, { ...problem('no-such-figure', id), severity: 'warning' });
    const { lesson } = figure;
    const names = tag.tagName === 'fogbow-set' ? [...new URLSearchParams(values).keys()] : [name ?? ''];
    return names
      .filter((each) => lesson && !knows(lesson, each.trim()))
      .map((each) => at(post, tag, refusal(lesson, each)));
  });
}

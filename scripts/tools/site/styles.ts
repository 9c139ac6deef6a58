// KaTeX and Shiki write `style` attributes, which a strict content security policy ignores. This moves them
// into a stylesheet.
export class InlineStyles {
  readonly #numbers = new Map<string, number>();

  extract(html: string): string {
    return html.replace(/(<[a-z][^<>]*?) style="([^"]*)"/g, (_, tag: string, style: string) => {
      if (!this.#numbers.has(style)) this.#numbers.set(style, this.#numbers.size);
      return `${tag} data-s="${this.#numbers.get(style)}"`;
    });
  }

  /** The id in each selector outranks the libraries' own rules, as the attribute did. */
  stylesheet(): string {
    return [...this.#numbers].map(([style, number]) => `#text [data-s="${number}"]{${style}}`).join('');
  }
}

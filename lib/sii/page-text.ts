import { DomUtils, Parser, parseDocument } from 'htmlparser2';

const INLINE = new Set(['b', 'i', 'u', 'a', 'em', 'strong', 'span', 'font']);

const oneLine = (text: string): string => text.replace(/[\s\0]+/g, ' ').trim();

function textOf(html: string, skipped: readonly string[]): string {
  let text = '';
  let skipping = false;
  const passTag = (opens: boolean) => (name: string) => {
    if (skipped.includes(name)) skipping = opens;
    if (!INLINE.has(name)) text += ' ';
  };
  new Parser({
    onopentagname: passTag(true),
    onclosetag: passTag(false),
    ontext(piece) {
      if (!skipping) text += piece;
    },
  }).end(html);
  return oneLine(text);
}

/** HTML as one line of plain text, that of its scripts included. The SII cuts some short, in the middle of a tag. */
export const plainText = (html: string): string => textOf(html, []);

/** What a person would read on a page. */
export const visibleText = (html: string): string => textOf(html, ['script', 'style']);

const CAPTCHA_SERVICE = /recaptcha\/(api|enterprise)|hcaptcha\.com|\/turnstile\//i;
const NOT_WIDGETS = ['a', 'link', 'meta', 'style', 'html', 'body', 'form'];

/** A widget, a field, or the script of a captcha service, which needs neither. A mention is not one. */
export const hasCaptcha = (html: string): boolean =>
  DomUtils.existsOne(({ name, attribs }) => {
    if (name === 'script') return CAPTCHA_SERVICE.test(attribs.src ?? '');
    const naming = [name, attribs.id, attribs.class, attribs.name, attribs.src].join();
    return 'data-sitekey' in attribs || (!NOT_WIDGETS.includes(name) && /captcha/i.test(naming));
  }, parseDocument(html).children);

/** The text of each cell, for every row of every table. */
export const tableRows = (html: string): string[][] =>
  DomUtils.getElementsByTagName('tr', parseDocument(html)).map(({ children }) =>
    DomUtils.findAll(({ name }) => name === 'td' || name === 'th', children).map((cell) =>
      oneLine(DomUtils.innerText(cell)),
    ),
  );

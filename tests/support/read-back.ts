import readExcelFile from 'read-excel-file/node';
import { extractText, getDocumentProxy } from 'unpdf';

/** Each page's text on one line. */
export async function pdfPages(bytes: Uint8Array): Promise<string[]> {
  const { text } = await extractText(new Uint8Array(bytes));
  return text.map((page) => page.replace(/\s+/g, ' '));
}

export const pdfText = async (bytes: Uint8Array) => (await pdfPages(bytes)).join(' ');

/** Each run of text on a page, with its edges in points from the bottom left. */
export async function pdfRuns(bytes: Uint8Array, pageNumber: number) {
  const page = await (await getDocumentProxy(new Uint8Array(bytes))).getPage(pageNumber);
  const { items } = await page.getTextContent();
  return items
    .filter((item) => item.str.trim())
    .map(({ str, transform, width }) => ({
      text: str,
      left: transform[4],
      right: transform[4] + width,
      y: transform[5],
    }));
}

/** By sheet name: its cells, and its rows as objects by the first row's titles. */
export async function spreadsheet(bytes: Uint8Array) {
  const sheets = await readExcelFile(Buffer.from(bytes));
  return Object.fromEntries(
    sheets.map(({ sheet, data }) => [
      sheet,
      {
        cells: data,
        rows: data.slice(1).map((row) => Object.fromEntries(data[0].map((title, column) => [title, row[column]]))),
      },
    ]),
  );
}

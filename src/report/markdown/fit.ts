// Cuts a report to a size, by leaving out the parts that matter least.
import { groupBy } from '../../group-by.js';
import { plural } from '../format.js';
import { paragraphs } from './syntax.js';

const CUT_NOTICE_BYTES = 200;

/** A part of the report that is kept or left out as a whole. */
export interface Block {
  text: string;
  /** Where the report is too large, blocks of a lower rank are left out first. */
  rank: number;
  /** The tags of the fold that the block shares with its neighbours. */
  fold?: [opening: string, closing: string];
}

function sizeOf(...texts: string[]): number {
  return Buffer.byteLength(`${texts.join('\n\n')}\n\n`);
}

export function within(mostBytes: number, all: readonly Block[]): string {
  const blocks = all.filter(({ text }) => text !== '');
  const [kept, folds] = [new Set<Block>(), new Set<Block['fold']>()];
  let bytes = CUT_NOTICE_BYTES;
  for (const block of blocks.toSorted((a, b) => b.rank - a.rank)) {
    const size = sizeOf(block.text, ...(folds.has(block.fold) ? [] : (block.fold ?? [])));
    if (bytes + size > mostBytes) continue;
    kept.add(block);
    folds.add(block.fold);
    bytes += size;
  }
  const shown = blocks.filter((block) => kept.has(block));
  const parts = groupBy(shown, (block) => block.fold?.[0] ?? String(shown.indexOf(block))).flatMap(
    (group) => {
      const [opening = '', closing = ''] = group[0].fold ?? [];
      return [opening, ...group.map(({ text }) => text), closing];
    },
  );
  const cut = blocks.length - kept.size;
  const notice = `*To fit GitHub's limit, this leaves out ${plural(cut, 'part')}. report.html has them all.*`;
  return `${paragraphs(...parts, cut > 0 ? notice : '')}\n`;
}

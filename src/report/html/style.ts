// The page's style. It is written for a phone, and the rules at the end lay it out in columns on a wider screen.

const COLOURS = `
:root { color-scheme: light dark; --ground: #fff; --card: #f6f8fa; --ink: #1f2328; --quiet: #57606a; --rule: #d8dee4;
  --link: #0757ba; --own: #2f88c2; --peer: #e69f00; --good: #116329; --doubt: #7d4e00; --bad: #b3202a;
  --keyword: #8a1c7c; --literal: #0550ae; --added: #dafbe1; --removed: #ffebe9; }
@media screen and (prefers-color-scheme: dark) {
  :root { --ground: #0d1117; --card: #161b22; --ink: #e6edf3; --quiet: #a2acb7; --rule: #30363d;
    --link: #79b8ff; --own: #3d93cf; --peer: #c98a1b; --good: #56d364; --doubt: #e3b341; --bad: #ff8a80;
    --keyword: #e2a8ff; --literal: #a5d6ff; --added: #12301d; --removed: #3a1a1c; }
  img { filter: invert(.93) hue-rotate(180deg); }
}
.quiet, figcaption, dt, thead, .titles, .idea { color: var(--quiet); }
.good { color: var(--good); }
.doubt { color: var(--doubt); }
.bad { color: var(--bad); }`;

const PAGE = `
* { box-sizing: border-box; }
body { margin: 0; background: var(--ground); color: var(--ink); font: .875rem/1.4 system-ui, sans-serif;
  overflow-wrap: break-word; -webkit-text-size-adjust: 100%; }
main, nav div { max-width: 78rem; margin: 0 auto; padding: 0 .75rem; }
main { padding-bottom: 3rem; }
nav { position: sticky; top: 0; z-index: 2; background: var(--card); border-bottom: 1px solid var(--rule); }
nav div { display: flex; padding-left: 0; overflow-x: auto; scrollbar-width: thin; white-space: nowrap; }
nav a { padding: .6rem .55rem; text-decoration: none; }
nav a:first-child { position: sticky; left: 0; padding-left: .75rem; background: var(--card); color: inherit; font-weight: 700; }
html { scroll-padding-top: 3.5rem; }
.content[id], article[id] { scroll-margin-top: 7.5rem; }
:focus-visible { outline: 2px solid var(--link); outline-offset: -2px; }
h1 { margin: .75rem 0 .25rem; font-size: 1.1em; line-height: 1.3; }
h2 { margin: 2rem 0 .25rem; font-size: 1.45em; }
h3 { margin: 1.5rem 0 .25rem; font-size: 1.15em; }
h4 { margin: 0; font-size: 1em; }
p, figure { margin: .4rem 0; }
a { color: var(--link); text-underline-offset: .15em; }
h2 a, h4 a { color: inherit; text-decoration: none; }
h2 a:hover, h4 a:hover, nav a:hover { text-decoration: underline; }
.small, figcaption, .notes, .titles, .idea, .remarks, .flags, .places { font-size: .88em; }
.whole, .factor { white-space: nowrap; }
.notes { margin: .4rem 0; padding-left: 1.1rem; }
summary { cursor: pointer; }
summary:hover { background: var(--card); }
.more > summary { padding: .4rem 0; }
.more > .content { padding-bottom: .75rem; }
img { display: block; width: 100%; max-width: 70rem; margin-top: .75rem; }`;

const OPENING = `
.outcomes, .concerns { margin: .5rem 0; padding: 0; list-style: none; }
.outcomes > li { padding: .3rem 0; border-top: 1px solid var(--rule); font-size: .93em; line-height: 1.35; }
.outcomes > li:last-child { border-bottom: 1px solid var(--rule); }
.outcomes > .titles { display: none; }
.outcomes .name { font-weight: 700; }
.flags { float: right; }
.flags > span { display: inline-block; margin-left: .4rem; }
.lead::before { content: ''; display: block; }
.lead:has(+ .claims > *)::after { content: ':'; }
.claims > span + span::before { content: '; '; }
.claims .factor { font-weight: 700; }
header h2 { margin-top: 1.25rem; font-size: 1.1em; }
.concerns > li { margin: .5rem 0; padding-left: .6rem; border-left: 3px solid var(--doubt); }
.concerns > li:has(> .bad) { border-color: var(--bad); }
.places { display: block; }`;

const LADDER = `
.ladder { margin: .5rem 0; }
.ladder .titles { padding-bottom: .25rem; border-bottom: 1px solid var(--rule); }
.ladder .titles > :not(:nth-child(2)) { display: none; }
.stage { border-bottom: 1px solid var(--rule); }
.stage > summary { position: relative; display: grid; grid-template: 'name total' 'track track' 'idea idea' 'remarks remarks' / minmax(0, 1fr) fit-content(60%);
  gap: 0 .6rem; padding: .3rem 0 .3rem 1rem; line-height: 1.3; }
.stage > summary::-webkit-details-marker { display: none; }
.stage > summary::before { content: '▸'; position: absolute; left: 0; top: .3rem; color: var(--quiet); }
.stage[open] > summary::before { content: '▾'; }
.stage .name { grid-area: name; font-weight: 700; }
.stage .track { grid-area: track; }
.idea { grid-area: idea; }
.total { grid-area: total; text-align: right; }
.remarks { grid-area: remarks; }
.remarks > span { display: inline-block; max-width: 100%; margin-right: .3rem; }
.tag { padding: 0 .4em; border: 1px solid var(--peer); border-radius: 1em; font-size: .8em; font-weight: 400; }
.track { position: relative; display: block; height: .6rem; margin: .15rem 0; }
.track:empty { display: none; }
.track i { position: absolute; inset-block: 0; print-color-adjust: exact; }
.bar { background: var(--own); }
.bar.peer { background: var(--peer); }
.bar.pale { opacity: .35; }
.bar.in-good { background: #2da44e; }
.bar.in-bad { background: #e5534b; }
.bar.in-doubt, .bar.in-plain { background: #8c959f; }
.track .base { inset-block: -.2rem; border-left: 1px solid var(--quiet); }
.track .whisker { inset-block: 25%; border-inline: 1px solid var(--ink);
  background: linear-gradient(var(--ink), var(--ink)) center / 100% 1px no-repeat; }
.time-row { display: grid; grid-template: 'name time' 'track track' / auto auto; gap: 0 .6rem; margin: .2rem 0; font-size: .93em; }
.time-row .track { grid-area: track; }
.time-row > :last-child { grid-area: time; text-align: right; }
.time-row > :first-child { overflow-wrap: anywhere; }`;

const DETAIL = `
.cards { display: grid; grid-template-columns: repeat(auto-fill, minmax(min(100%, 22rem), 1fr)); gap: .6rem; margin: .25rem 0; align-items: start; }
article { min-width: 0; padding: .6rem .75rem .3rem; border: 1px solid var(--rule); border-radius: .4rem; background: var(--card); }
article:target { outline: 2px solid var(--link); }
.figure { display: block; font-size: 1.1em; }
dl { display: grid; grid-template-columns: max-content minmax(0, 1fr); gap: 0 .75rem; margin: .25rem 0; font-size: .88em; }
dd { margin: 0; }
.scroll { overflow-x: auto; margin: .5rem 0; }
table { border-collapse: collapse; font-size: .85em; font-variant-numeric: tabular-nums; }
th, td { padding: .25rem .4rem; border-bottom: 1px solid var(--rule); text-align: left; }
thead th { font-weight: 400; }
tbody th { font-weight: 400; white-space: nowrap; }
.number { text-align: right; }
.more > .content > h4:not(:first-child), .flame { margin-top: 1rem; }
.flame { position: relative; }
.flame span { position: absolute; height: 1.4rem; overflow: hidden; white-space: nowrap; text-overflow: ellipsis; text-indent: .25rem;
  font-size: .8rem; line-height: 1.3rem; color: #1f2328; background: #f3b263; box-shadow: inset -1px -1px var(--ground);
  print-color-adjust: exact; }
.flame span:focus { outline: 2px solid #1f2328; outline-offset: -2px; }
.flame span:focus::after { content: attr(title); position: fixed; inset: auto 0 0; z-index: 3; padding: .6rem .75rem; white-space: normal;
  text-indent: 0; font: .875rem/1.4 system-ui, sans-serif; color: var(--ground); background: var(--ink); }
.flame .built-in { background: #c9d1d9; font-style: italic; }`;

const SOURCE = `
.source { border: 1px solid var(--rule); font: .75rem/1.45 ui-monospace, monospace; tab-size: 2; }
.source :is(code, del, ins) { display: block; min-height: 1.45em; padding: 0 .4ch 0 10.4ch; font: inherit; text-indent: -10ch;
  text-decoration: none; white-space: pre-wrap; overflow-wrap: anywhere; }
.source :is(code, del, ins)::before { content: attr(data-n) '  '; display: inline-block; width: 6ch; text-align: right; text-indent: 0;
  white-space: pre; color: var(--quiet); }
.source :is([data-n=''], :not([data-n]))::before { width: auto; }
.source b { font-weight: inherit; }
.source .c { color: var(--quiet); }
.source .k { color: var(--keyword); }
.source :is(.s, .n) { color: var(--literal); }
.source + .source { margin-top: .5rem; }
.diff del, .edit del { background: var(--removed); }
.diff del::before { content: attr(data-n) '− '; }
.diff ins, .edit ins { background: var(--added); }
.diff ins::before { content: attr(data-n) '+ '; }
.diff .names { font-weight: 700; border-bottom: 1px solid var(--rule); }
.source .copy { display: none; }
.source .more > summary { padding-left: 2ch; background: var(--card); color: var(--quiet); }
.source .file > summary { position: sticky; top: 2.4rem; color: inherit; font-weight: 700; }
.source .more > .content { padding: 0; }`;

/** Turns each row of these tables into a paragraph, in which every figure follows its column's title. */
function stacked(table: string): string {
  return `
${table}, ${table} :is(tbody, tr, th) { display: block; }
${table} thead { display: none; }
${table} tr { padding: .35rem 0; border-bottom: 1px solid var(--rule); }
${table} :is(th, td) { padding: 0; border: 0; text-align: left; }
${table} tbody th { font-weight: 700; white-space: normal; }
${table} td { display: inline-block; max-width: calc(100% - .9rem); margin-right: .9rem; }
${table} td:empty { display: none; }
${table} td::before { content: attr(data-title) ' '; color: var(--quiet); }`;
}

const BY_WIDTH = `${stacked('.stack-always')}
@media (max-width: 75rem) {${stacked('.stack-on-tablet')} }
@media (max-width: 44rem) {${stacked('.stack-on-phone')} }
@media (min-width: 56rem) {
  body { font-size: .9375rem; }
  main { padding-inline: 1.25rem; }
  nav a:first-child { padding-left: 1.25rem; }
  h1 { margin-top: 1.25rem; font-size: 1.5em; }
  h2 { margin-top: 3rem; }
  .outcomes > li, .outcomes > .titles { display: grid; grid-template-columns: minmax(0, 3fr) minmax(0, 5fr) minmax(0, 12fr) minmax(0, 4fr);
    gap: 1rem; padding: .4rem 0; font-size: 1em; }
  .outcomes > .titles { border: 0; font-size: .88em; }
  .flags { order: 1; text-align: right; }
  .lead::before, .lead:has(+ .claims > *)::after, .claims > span + span::before { content: none; }
  .claims > span { display: block; }
  .stage > summary, .ladder .titles { display: grid; gap: 0 1rem; padding-left: 1.1rem;
    grid-template: 'name track total remarks' auto 'idea track total remarks' 1fr / minmax(0, 9fr) minmax(0, 6fr) 12rem minmax(0, 6fr); }
  .ladder .titles > :not(:nth-child(2)) { display: block; }
  .ladder .titles > :nth-child(2) { grid-column: span 2; }
  .stage > .content { padding-left: 1.1rem; }
  .track, .total, .remarks { align-self: center; }
  .track { height: 1.1rem; }
  .remarks > :is(.quiet, .bad) { display: block; }
  .findings > b { display: block; }
  .time-row { grid-template: 'name track time' / 16rem minmax(0, 1fr) 22rem; }
  .time-row > :last-child { text-align: left; }
  .hunk { display: grid; grid-template-columns: repeat(2, minmax(0, 1fr)); grid-auto-flow: dense; }
  .hunk > * { grid-column: 1; border-right: 1px solid var(--rule); }
  .source .hunk > .copy { display: block; }
  .hunk > :is(ins, .kept) { grid-column: 2; border: 0; }
  .diff { background: linear-gradient(var(--rule), var(--rule)) calc(50% - .5px) / 1px 100% no-repeat; }
  .diff .names { position: sticky; top: 2.55rem; }
}`;

export const STYLE = [COLOURS, PAGE, OPENING, LADDER, DETAIL, SOURCE, BY_WIDTH].join('');
